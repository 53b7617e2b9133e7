"""`ui.rank` and `ui.table_select`, whose answers are the ids of rows."""

from collections.abc import Iterable
from typing import Any

from askforms.authoring.builders.cards import Places, one_line_cards
from askforms.authoring.builders.choices import several
from askforms.authoring.builders.row_ids import LISTED, default_ids, identified_rows
from askforms.authoring.builders.rows import OPAQUE_ROWS, Rows, as_frame
from askforms.authoring.builders.tables import Column, table_of
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import id_text
from askforms.core import scalar_text, v1

__all__ = ["rank", "table_select"]

_ID = {"type": "string"}


@recorded
def rank(
    field: str,
    rows: Iterable[Any],
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Iterable[Any] | None = None,
    id_key: str | None = "id",
    title_key: str | None = None,
    meta_key: str | None = None,
    columns: Iterable[str] | None = None,
) -> Item:
    """Put `rows` in order. The answer lists their ids, and a string is its own id.

    >>> rank("order", ["speed", "cost", "quality"])
    ui.rank("order")
    """
    call = Call("rank", field, label, help, when, required)
    table = identified_rows(call, rows, id_key, LISTED)
    return rank_item(call, table, default, Places(title_key, None, meta_key, columns))


def rank_item(call: Call, rows: Rows, default: object, places: Places) -> Item:
    schema = {"type": "array", "items": _ID, "default": default_ids(call, rows, default)}
    shown = Bound(one_line_cards(call, rows, places), OPAQUE_ROWS)
    return call.item(schema, bound={"bind": shown}, long_ids=rows.long_ids)


@recorded
def table_select(
    field: str,
    rows: Iterable[Any],
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    many: bool = False,
    columns: Iterable[Column] | None = None,
    id_key: str | None = "id",
    min_items: int | None = None,
    max_items: int | None = None,
) -> Item:
    """Pick a row of a table, or with `many=True` several. The answer is the id, or a list of ids.

    `columns` are as for `table`.

    >>> table_select("run", [{"id": "a1", "loss": 0.31}, {"id": "b7", "loss": 0.28}])
    ui.table_select("run")
    """
    call = Call("table-select", field, label, help, when, required)
    table = identified_rows(call, as_frame(rows), id_key, LISTED if many else None)
    return table_item(call, table, picks(call, table, many, default, min_items, max_items), columns)


def table_item(
    call: Call, rows: Rows, schema: dict[str, Any], columns: Iterable[Column] | None
) -> Item:
    data, shown = table_of(call, rows, columns)
    text = id_text if v1.active() else scalar_text
    if any(text(row["id"]) != id for row, id in zip(data, rows.ids, strict=True) if "id" in row):
        # An `id` column that is not the rows' id is shown all the same, under another key.
        for column in shown or ():
            if column["key"] == "id":
                key = foreign.distinct([*rows.columns(), "id"])[-1]
                column.update(key=key, label=column.get("label", "id"))
                for row in data:
                    row[key] = row.get("id")
    for row, id in zip(data, rows.ids, strict=True):
        row["id"] = id
    bound = {"bind": Bound(data, OPAQUE_ROWS)}
    return call.item(schema, bound=bound, long_ids=rows.long_ids, columns=shown)


def picks(
    call: Call, rows: Rows, many: bool, default: object, low: int | None, high: int | None
) -> dict[str, Any]:
    """The schema of a pick of one row, or of several."""
    if many:
        return several(call, _ID, low, high, default_ids(call, rows, default))
    if low is not None or high is not None:
        raise call.error("min_items and max_items need many=True")
    chosen = None if default is None else default_ids(call, rows, [default])
    return {**_ID, "default": chosen and chosen[0]}

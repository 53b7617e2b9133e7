"""The `ui` functions whose answers are the ids of rows."""

from collections.abc import Iterable, Mapping
from typing import Any

from askforms.authoring.builders.choices import ByChoice, ChoiceList, Tone, read_choices, several
from askforms.authoring.builders.rows import (
    OPAQUE_ROWS,
    Column,
    Rows,
    as_frame,
    cards,
    read_rows,
    table_of,
)
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import id_text, is_missing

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
) -> Item:
    """Put `rows` in order. The answer lists their ids, and a string is its own id.

    >>> rank("order", ["speed", "cost", "quality"])
    ui.rank("order")
    """
    call = Call("rank", field, label, help, when, required)
    return rank_item(call, read_rows(call, rows, id_key), default, title_key, meta_key)


def rank_item(
    call: Call, rows: Rows, default: object, title_key: str | None, meta_key: str | None
) -> Item:
    # A rank shows no body, so what would be the body goes beside the title.
    shown = cards(call, rows, title_key, meta_key, None)
    for card in shown:
        if body := card.pop("body", None):
            card.setdefault("meta", body)
    schema = {"type": "array", "items": _ID, "default": _ids(call, rows, default)}
    return call.item(schema, bound={"bind": Bound(shown, OPAQUE_ROWS)})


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
    table = read_rows(call, as_frame(rows), id_key)
    return table_item(call, table, picks(call, table, many, default, min_items, max_items), columns)


def table_item(
    call: Call, rows: Rows, schema: dict[str, Any], columns: Iterable[Column] | None
) -> Item:
    data, shown = table_of(call, rows, columns)
    if any(id_text(row.get("id", id)) != id for row, id in zip(data, rows.ids, strict=True)):
        # An `id` column that is not the rows' id is shown all the same, under another key.
        for column in shown or ():
            if column["key"] == "id":
                key = foreign.distinct([*rows.columns(), "id"])[-1]
                column.update(key=key, label=column.get("label", "id"))
                data = [{**row, key: row.get("id")} for row in data]
    data = [{**row, "id": id} for row, id in zip(data, rows.ids, strict=True)]
    return call.item(schema, bound={"bind": Bound(data, OPAQUE_ROWS)}, columns=shown)


@recorded
def review_list(
    field: str,
    rows: Iterable[Any],
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    notes: bool = True,
    id_key: str | None = "id",
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    labels: ByChoice | None = None,
    tones: Mapping[Any, Tone] | None = None,
    note_placeholder: str | None = None,
) -> Item:
    """A verdict for each row. The answer is a list of `{id, verdict}`, with any `note`.

    A row shows its `title`, `body` and `meta`; with no body it shows its other columns. `default`
    is one verdict for all, an `{id: verdict}` mapping, a verdict per row, or an earlier answer.

    >>> review_list("calls", ["rm -r build", "git push"], verdicts=["allow", "deny"])
    ui.review_list("calls")
    """
    call = Call("review-list", field, label, help, when, required)
    table = read_rows(call, as_frame(rows), id_key)
    options = read_choices(call, verdicts, "verdicts").as_text()
    return call.item(
        verdict_schema(call, table, options, default, notes),
        bound={"bind": Bound(cards(call, table, title_key, body_key, meta_key), OPAQUE_ROWS)},
        stands_for=options.stands_for,
        note_placeholder=note_placeholder,
        **options.keys(
            call, labels=labels, tones=options.usual_tones() if tones is None else tones
        ),
    )


def verdict_schema(
    call: Call, rows: Rows, options: ChoiceList, default: Any, notes: bool
) -> dict[str, Any]:
    verdict, start = options.schema(), None
    if isinstance(default, Mapping):
        start = [{"id": id, "verdict": value} for id, value in default.items()]
    elif isinstance(default, list | tuple) or foreign.is_array(default):
        start = call.listed("default", default)
        if not all(isinstance(entry, Mapping) for entry in start):
            if len(start) != len(rows.ids):
                raise call.error(f"default has {len(start)} verdicts for {len(rows.ids)} rows")
            start = [{"id": id, "verdict": v} for id, v in zip(rows.ids, start, strict=True)]
    elif default is not None:
        verdict["default"] = options.default(call, default)
    if start is not None:
        start = [entry for entry in start if not is_missing(entry.get("verdict"))]
        ids = _ids(call, rows, [entry.get("id") for entry in start]) or []
        start = [
            {"id": id, "verdict": options.default(call, entry["verdict"])}
            | ({"note": entry["note"]} if notes and entry.get("note") else {})
            for id, entry in zip(ids, start, strict=True)
        ]
    properties = {"id": _ID, "verdict": verdict} | ({"note": {"type": "string"}} if notes else {})
    items = {"type": "object", "required": ["id", "verdict"], "properties": properties}
    return {"type": "array", "items": items, "default": start or None}


def picks(
    call: Call, rows: Rows, many: bool, default: object, low: int | None, high: int | None
) -> dict[str, Any]:
    """The schema of a pick of one row, or of several."""
    if many:
        return several(call, _ID, low, high, _ids(call, rows, default))
    if low is not None or high is not None:
        raise call.error("min_items and max_items need many=True")
    chosen = None if default is None else _ids(call, rows, [default])
    return {**_ID, "default": chosen and chosen[0]}


def _ids(call: Call, rows: Rows, keys: object) -> list[str] | None:
    if keys is None:
        return None
    ids, known = [id_text(key) for key in call.listed("default", keys)], set(rows.ids)
    for id in ids:
        if id not in known:
            some = ", ".join(map(repr, rows.ids[:5])) + (", …" if len(known) > 5 else "")
            raise call.error(f"default has {id!r}, which is not among the rows' ids: {some}")
    return ids

"""Rows as the data and the columns of a table."""

from collections.abc import Iterable, Mapping
from typing import Any

from askforms.authoring.builders.rows import Rows, cells_as_data
from askforms.authoring.items import Call
from askforms.authoring.values import foreign
from askforms.authoring.values.cells import sort_ranks
from askforms.core import v1

#: A column's key, or `{"key", "label", "unit", "align", "mono", "format", "tones"}`.
Column = str | Mapping[str, Any]
Objects = list[dict[str, Any]]


def table_of(
    call: Call, rows: Rows, columns: Iterable[Column] | None
) -> tuple[Objects, Objects | None]:
    """The rows of a table as data, and its columns. Columns of numbers are set to the right."""
    wanted = column_list(call, rows.columns() if columns is None else columns)
    if columns is not None:
        rows.require(call, "columns", *(column.get("key") for column in wanted))
    if v1.active():
        return _table_v1(call, rows, wanted), wanted or None
    rows.require_room(call, len(wanted))
    keys = {column["key"] for column in wanted}
    data = [
        row.copy() if keys.issuperset(row) else {k: v for k, v in row.items() if k in keys}
        for row in rows.cells
    ]
    for column in wanted:
        key = column["key"]
        values = rows.column(key)
        cells = cells_as_data(call, key, values)
        ranks = rows.orders.get(key)
        if cells is not values:
            _put(data, key, cells)
            ranks = sort_ranks(values, cells) if ranks is None else ranks
        if ranks is not None:
            column["sortKey"] = foreign.distinct([*keys, f"{key} order"])[-1]
            keys.add(column["sortKey"])
            _put(data, column["sortKey"], ranks)
        # Infinity is a number, though it travels as text.
        _align(column, [v if type(v) is float else c for v, c in zip(values[:100], cells)])  # noqa: B905
    return data, wanted or None


def column_list(call: Call, columns: Iterable[Column]) -> Objects:
    if isinstance(columns, Mapping):
        return [{"key": str(key), "label": label} for key, label in columns.items()]
    listed = call.listed("columns", columns)
    return [dict(c) if isinstance(c, Mapping) else {"key": str(c)} for c in listed]


def _put(data: Objects, key: str, cells: list[Any]) -> None:
    for row, cell in zip(data, cells, strict=True):
        if cell is not None or key in row:
            row[key] = cell


def _align(column: dict[str, Any], sample: list[Any]) -> None:
    if (kinds := set(map(type, sample)) - {type(None)}) and kinds <= {int, float}:
        column.setdefault("align", "right")


def _table_v1(call: Call, rows: Rows, wanted: Objects) -> Objects:
    data = rows.data_v1(call, [column["key"] for column in wanted])
    rows.note_hidden_v1([column["key"] for column in wanted], with_ids=call.field is not None)
    for column in wanted:
        _align(column, [row.get(column["key"]) for row in data[:100]])
    return data

"""The values of an editable table."""

from typing import Any

from askforms.authoring.tables.editing import Editing
from askforms.core.schema.paths import Schema
from askforms.core.values.text import json_text
from askforms.core.widgets.editing.changes import KEYS
from askforms.core.widgets.editing.column import Column
from askforms.core.widgets.kinds.table import TableChanges
from askforms.core.widgets.rows import rows_of
from askforms.handover.schema.dialect import Note, also, closed, standard

#: By type of column, that of JSON, and the types of the values that it stands for.
_PLAIN: dict[str, tuple[str, set[type]]] = {
    "text": ("string", {str}),
    "boolean": ("boolean", {bool}),
    "integer": ("integer", {int}),
    "number": ("number", {int, float}),
}


def table_schema(entry: TableChanges, editing: Editing | None, note: Note) -> Schema:
    """`editing` is the caller's own table, whose rows are then the answer."""
    if editing is None and not entry.is_list:
        note("it holds changes that can be made to the table")
        return closed({key: {} for key in sorted(KEYS)}, [])
    sheet = entry.sheet
    if frozen := [column.key for column in sheet.columns if column.readonly]:
        note(f"in the rows that it starts with, {json_text(frozen)} stay as they are")
    if not (sheet.add and sheet.delete):
        note(f"no row is {'deleted' if sheet.add else 'added'}, other than as was proposed")
    written = _declared(entry, note) if editing is None else _own(editing, note)
    if not sheet.add:
        written = also(written, {"maxItems": sheet.count + len(sheet.gone)})
    if not sheet.delete:
        written = also(written, {"minItems": sheet.count - len(sheet.fresh)})
    return written


def _declared(entry: TableChanges, note: Note) -> Schema:
    written = standard(entry.schema, note)
    row = written["items"]
    if "properties" not in row:
        note("each row has the table's columns, and a changed cell has its column's type")
        return written
    start = [one for key in ("bind", "before") for one in rows_of(entry.item.get(key), entry.data)]
    for key, cell in row["properties"].items():
        empty: list[Any] = [None] * any(one.get(key, ...) is None for one in start)
        empty += [""] * (cell["type"] == "string" or any(one.get(key) == "" for one in start))
        if empty and key not in row.get("required", ()):
            row["properties"][key] = {"anyOf": [cell, {"enum": empty}]}
            note("an optional cell is null or empty text only where the table allows that")
    return written


def _own(editing: Editing, note: Note) -> Schema:
    note("a changed cell fits its column, and is empty only where the column allows that")
    if editing.schema is not None:
        note("each row passes the table's schema")
    cells = {column.key: _cell(column, editing) for column in editing.sheet.columns}
    return {"type": "array", "items": closed(cells, [])}


def _cell(column: Column, editing: Editing) -> Schema:
    """A cell that nobody changed comes back as it was, whatever its column takes."""
    if column.type not in _PLAIN:
        return {}
    name, held = _PLAIN[column.type]
    tables = [one for one in (editing.table, editing.before) if one and column.key in one.keys]
    found = {type(value) for one in tables for value in one.values(column.key)}
    return {"type": [name, "null"]} if found <= held | {type(None)} else {}

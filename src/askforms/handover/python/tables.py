"""The arguments of an editable table."""

from typing import Any

from askforms.authoring.tables.editing import Editing
from askforms.authoring.tables.table import DictTable, Table
from askforms.authoring.values.plain import is_missing, scalar_of
from askforms.core.widgets.kinds.table import TableChanges
from askforms.handover.python.drafts import Draft
from askforms.handover.python.source import is_writable


def read_table(entry: TableChanges, draft: Draft) -> None:
    rows, before = draft.take("bind"), draft.take("before")
    row = draft.rules.pop("items", {})
    if (editing := draft.scope.terms.tables.get(entry.field)) is not None:
        _own(editing, draft)
        draft.give(readonly=[one.key for one in entry.sheet.columns if one.readonly] or None)
        return
    if isinstance(rows, dict):  # A form file that `ui` wrote has them by column, as text.
        cells, count = entry.sheet.cells, entry.sheet.count
        rows = [{key: texts[n] for key, texts in cells.items()} for n in range(count)]
        draft.comments.append("Its cells are written as the text that they show.")
    if not entry.is_list:
        draft.comments.append("This answers with the rows, where the form gave only the changes.")
    else:
        draft.comments.append(
            "An empty cell is None here, where the form had no key or empty text."
        )
    if any("default" in node for node in row.get("properties", {}).values()):
        draft.comments.append("A column with a default can no longer be left empty.")
    draft.arguments["rows"] = rows or []
    draft.give(before=before, schema=row if "properties" in row else None)
    if not entry.required:
        draft.left_out("that it is optional")
    declared = row.get("properties")
    if declared is not None and (extra := [k for k in entry.sheet.by_key if k not in declared]):
        draft.left_out("that these columns are only shown", extra)


def _own(editing: Editing, draft: Draft) -> None:
    draft.arguments["rows"] = _rows(editing.table, draft)
    draft.give(before=editing.before and _rows(editing.before, draft))
    if not isinstance(editing.table, DictTable):
        draft.comments.append("The rows were a DataFrame. Give that, to keep its columns' types.")
    if editing.schema is not None and isinstance(editing.schema.source, dict):
        draft.give(schema=editing.schema.source)
    elif editing.schema is not None:
        draft.comments.append(f"Placeholder: add schema={editing.schema.source.__name__}.")


def _rows(table: Table, draft: Draft) -> list[dict[Any, Any]]:
    def cell(value: Any) -> Any:
        if is_missing(value) and not isinstance(value, str):
            return None
        if is_writable(value):
            return value
        if (scalar := scalar_of(value)) is not None:
            return scalar
        draft.comments.append(f"Cells of the type {type(value).__name__} are written as text.")
        return str(value)

    return [{cell(key): cell(value) for key, value in row.items()} for row in table.dicts()]

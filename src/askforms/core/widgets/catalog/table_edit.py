"""The `table-edit` widget."""

import json
from collections.abc import Mapping
from typing import Any

from askforms.core.messages.locales import Locale
from askforms.core.messages.message import say
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget
from askforms.core.widgets.editing.cells import Unfit, value_of
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import Column
from askforms.core.widgets.editing.local_cells import shown_cell, shown_cells, typed_cell
from askforms.core.widgets.editing.plans import said_of
from askforms.core.widgets.editing.sheet import Sheet
from askforms.core.widgets.editing.summary import table_rows
from askforms.core.widgets.keys import Key
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.kinds.table import TableChanges, TableRows
from askforms.core.widgets.rows import listed

_TEXT_ROWS = 10
#: A table of more cells is drawn from its first rows. The page then asks for the rest, in parts.
_CELLS_AT_ONCE = 20_000
_FIRST_ROWS = 100
_CELLS_IN_A_PART = 200_000
#: How many cells decide a column's width.
_SAMPLE = 100


def _entry(context: Context) -> TableChanges:
    assert isinstance(context.input, TableChanges)
    return context.input


def _view(context: Context) -> View:
    entry = _entry(context)
    sheet = entry.sheet
    numbers = {column.key: number for number, column in enumerate(sheet.columns)}
    return {
        "required": True,  # It always answers, if only with the table as it was.
        "columns": [_column(sheet, column, entry.locale) for column in sheet.columns],
        "count": sheet.count,
        "fresh": sorted(map(int, sheet.fresh)),
        "gone": {
            row: {
                "place": gone.place,
                "cells": [
                    shown_cell(c, gone.cells.get(c.key), entry.locale) for c in sheet.columns
                ],
            }
            for row, gone in sheet.gone.items()
        },
        "dropped": sheet.dropped,
        "flags": [[row, numbers.get(key or "", -1), text] for row, key, text in entry.flags()],
        "add": sheet.add,
        "delete": sheet.delete,
    }


def _column(sheet: Sheet, column: Column, locale: Locale) -> View:
    cells, is_large = sheet.cells[column.key], sheet.count * len(sheet.columns) > _CELLS_AT_ONCE
    sample = cells[:: 1 + sheet.count // _SAMPLE]
    is_date = column.rules.get("format") == "date"
    was = sheet.was.get(column.key, {})
    extras = {
        "was": {row: shown_cell(column, text, locale) for row, text in was.items()},
        "options": shown_cells(column, column.options, locale),
        "default": shown_cell(column, column.default, locale),
        **{name: getattr(column, name) for name in ("free", "readonly", "index", "restores")},
        **{name: getattr(column, name) for name in ("blank", "days")},
        # Whether Python need be asked if it can hold what is typed.
        "strict": column.type != "text"
        or bool(column.required or column.rules or (column.options and not column.free)),
    }
    return {
        "key": column.key,
        "label": column.name,
        "type": "date" if is_date else column.type,
        "cells": shown_cells(column, cells[: _FIRST_ROWS if is_large else None], locale),
        "longest": max((len(text or "") for text in sample), default=0),
    } | {name: extra for name, extra in extras.items() if extra}


def _rows(context: Context, arguments: Mapping[str, Any]) -> bytes:
    """By column, the cells of some rows from `start` on."""
    sheet, start = _entry(context).sheet, arguments.get("start")
    if type(start) is not int or not 0 <= start < sheet.count or not sheet.columns:
        raise ValueError("The table has no such row.")
    end = start + _CELLS_IN_A_PART // len(sheet.columns) + 1
    locale = context.input.locale
    part = [shown_cells(c, sheet.cells[c.key][start:end], locale) for c in sheet.columns]
    return json.dumps(part, separators=(",", ":")).encode()


def _later_rows(context: Context) -> list[tuple[str, dict[str, Any]]]:
    sheet = _entry(context).sheet
    if sheet.count * len(sheet.columns) <= _CELLS_AT_ONCE:
        return []
    starts = range(_FIRST_ROWS, sheet.count, _CELLS_IN_A_PART // len(sheet.columns) + 1)
    return [("rows", {"start": start}) for start in starts]


def _check(context: Context, arguments: Mapping[str, Any]) -> bytes:
    """For each of `texts`, why the column of that number cannot hold it, or `""`."""
    columns, number = _entry(context).sheet.columns, arguments.get("column")
    if type(number) is not int or not 0 <= number < len(columns):
        raise ValueError("The table has no such column.")

    def refusal(text: object) -> str:
        try:
            value_of(columns[number], typed_cell(columns[number], text, context.input.locale))
        except Unfit as unfit:
            return said_of(columns[number].name, unfit.wording).text()
        return ""

    return json.dumps(list(map(refusal, listed(arguments.get("texts"))))).encode()


def _text(context: Context) -> Text:
    """The first rows, or of a longer table the first that the proposal changed."""
    sheet, changes = _entry(context).sheet, Changes()
    marked = {*sheet.fresh, *sheet.gone}.union(*sheet.was.values())
    shown = changes.shown(sheet) if marked else list(map(str, range(min(sheet.count, _TEXT_ROWS))))
    total = sheet.count + len(sheet.gone)
    numbered = [(row, number) for number, row in enumerate(shown, 1)]
    if marked and total > _TEXT_ROWS:
        numbered = [(row, number) for row, number in numbered if row in marked]
    rows = dict(numbered[:_TEXT_ROWS])
    lines = list(map(" | ".join, table_rows(sheet, changes, rows)))
    if total > len(rows):
        lines.append(say("table.more-rows", count=total - len(rows)).text())
    return Text(lines)


WIDGET = Widget(
    name="table-edit",
    since=2,
    description="A table to correct, as in a spreadsheet.",
    manual="""
A table to correct, as in a spreadsheet: see [Correcting](guides/correcting.md). The answer is the
rows as the person left them. Each property of the field's `items` is a column that can be edited,
under its own rules. Other keys of the rows are shown, and are no part of the answer. With no
`properties`, every key can be edited. A field of the type `object` gets only the changes.
""",
    keys={
        "before": Key("path", "The path of the rows as they were. What differs is marked."),
        "readonly": Key("strings", "The columns that can be typed only in added rows."),
        "add": Key("boolean", "Whether rows can be added.", True),
        "delete": Key("boolean", "Whether rows can be deleted.", True),
    },
    aliases=("data-editor", "grid", "spreadsheet"),
    binds="table",
    answers=(
        Pairing(
            TableRows,
            '"array" of objects',
            lambda node: node.get("items", {}).get("type") == "object",
        ),
        Pairing(
            TableChanges,
            '"object" with no properties, for only the changes',
            lambda node: node["type"] == "object" and "properties" not in node,
        ),
    ),
    view=_view,
    requests={"check": _check, "rows": _rows},
    foreseen=_later_rows,
    text=_text,
)

"""The columns of a table, from rows of the data or from a CSV file, for the page and as text."""

import itertools
from typing import Any

from askforms.core.files.copying import content_of
from askforms.core.limits import MAX_TABLE_CELLS, MAX_TABLE_COLUMNS
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.values.display import GAP, column_cells, column_texts
from askforms.core.values.text import cut, prose, scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View
from askforms.core.widgets.keys import tones_of
from askforms.core.widgets.rows import LayoutItem, Row, setting
from askforms.core.widgets.units import with_unit

_TEXT_ROWS = 10
#: A browser holds no larger integer exactly, so one beyond this travels as text.
_EXACT = 2**53
_NUMERIC = ({int}, {float}, {int, float})


def columns_of(item: LayoutItem, rows: list[Row]) -> tuple[list[View], str]:
    """The declared columns, or else one for each key; and a notice if some are left out."""
    if "columns" in item:
        return item["columns"], ""
    keys = list(dict.fromkeys(itertools.chain.from_iterable(rows)))
    # Rows that each have keys of their own would make a table of rows² cells.
    most = min(MAX_TABLE_COLUMNS, MAX_TABLE_CELLS // max(1, len(rows)))
    notice = say("csv.first-columns", shown=most, total=len(keys)).text() * (len(keys) > most)
    return [{"key": key} for key in keys[:most]], notice


def table_of_rows(item: LayoutItem, rows: list[Row]) -> View:
    declared, notice = columns_of(item, rows)
    columns = []
    for column in declared:
        values = [row.get(column["key"]) for row in rows]
        kinds, cells = set(map(type, values)), column_cells(values)
        drawn = _column(column, _exact(cells), numeric=kinds - {type(None)} in _NUMERIC)
        if isinstance(key := column.get("sortKey"), str):
            drawn["order"] = _exact(column_cells([row.get(key) for row in rows]))
        columns.append(drawn)
    return {"columns": columns, "count": len(rows)} | ({"notice": notice} if notice else {})


def rows_in(value: object) -> list[Row]:
    """Entries that are not objects get columns too: a list by position, a scalar as `value`.

    A value that is not a list is one row.
    """
    entries = value if isinstance(value, list) else [] if value is None else [value]
    return [_as_row(entry) for entry in entries]


def heading_of(column: View) -> str:
    return setting(column, "label", column["key"]) or say("csv.no-name").text()


def texts_of(column: View, rows: list[Row]) -> list[str]:
    """The cells of a column as text, each with its unit."""
    values = [row.get(column["key"]) for row in rows]
    texts = column_texts(values)
    if (notation := spoken().notation).decimal != ".":
        pairs = zip(values, texts, strict=True)
        texts = [notation.written(text) if type(one) is float else text for one, text in pairs]
    if not (unit := column.get("unit")):
        return texts
    return [t if v is None else with_unit(t, unit) for v, t in zip(values, texts, strict=True)]


def table_lines(item: LayoutItem, rows: list[Row], most: int) -> list[str]:
    """The headings and the first rows, for a terminal or a receipt."""
    return [" | ".join(cells) for cells in table_cells(item, rows, most)]


def table_cells(item: LayoutItem, rows: list[Row], most: int) -> list[tuple[str, ...]]:
    columns = [[heading_of(c), *texts_of(c, rows[:most])] for c in columns_of(item, rows[:most])[0]]
    return list(zip(*columns, strict=True))


def table_of_file(context: Context) -> View:
    """A file that cannot be shown gives no columns, and a `notice` that says why."""
    from askforms.core.render.csv_tables import Unreadable, read_csv

    ask, item, rel = context.ask, context.item, context.value
    file = ask.file_for(rel)
    try:
        if file is None:
            raise Unreadable(say("csv.preview").text())
        if not file.mime.startswith("text/"):
            raise Unreadable(say("csv.other", content=content_of(file.mime, file.bytes)).text())
        decoded = ask.read_decoded(file.index)
        table = read_csv(decoded.text)
    except (Unreadable, OSError) as cause:
        notice = say("csv.unread", file=scalar_text(rel), reason=str(cause).rstrip(".")).text()
        return {"columns": [], "count": 0, "notice": notice}

    count = len(table.columns[0])
    exact = dict(zip(table.headings, table.columns, strict=True))
    loose = {heading.casefold(): cells for heading, cells in reversed(exact.items())}
    declared = item.get("columns") or [{"key": heading} for heading in exact]
    chosen = [exact.get(c["key"], loose.get(c["key"].strip().casefold())) for c in declared]
    absent = [f'"{c["key"]}"' for c, cells in zip(declared, chosen, strict=True) if cells is None]
    columns, doubts = _file_columns(declared, [cells or [""] * count for cells in chosen])
    notices = [*filter(None, [decoded.notice]), *table.doubts, *doubts]
    view: View = {"columns": columns, "count": count}
    if table.above:
        view["caption"] = "\n".join(table.above)
    if absent:
        found = cut(", ".join(exact), 200)
        notices.append(say("csv.absent", file=file.name, absent=tuple(absent), found=found).text())
    return view | ({"notice": " ".join(notices)} if notices else {})


def table_text(context: Context) -> Text | None:
    """The first rows, in the columns that the item declares, as the projection has them."""
    written = context.item.get("columns")
    written = written if isinstance(written, list) else []
    columns = [c for c in written if isinstance(c, dict) and isinstance(c.get("key"), str)]
    if not columns:
        return None
    rows = context.rows
    lines = [" | ".join(setting(column, "label", column["key"]) for column in columns)]
    lines += [
        " | ".join(_cell_text(row, column) for column in columns) for row in rows[:_TEXT_ROWS]
    ]
    if len(rows) > _TEXT_ROWS:
        lines.append(say("rows.more.plain", count=len(rows) - _TEXT_ROWS).text())
    return Text(lines)


def _cell_text(row: Row, column: dict[str, Any]) -> str:
    value = row.get(column["key"])
    return (prose(value) or GAP) + (setting(column, "unit", "") if scalar_text(value) else "")


def _as_row(entry: object) -> Row:
    if isinstance(entry, list):
        return {str(place): cell for place, cell in enumerate(entry, 1)}
    return entry if isinstance(entry, dict) else {"value": entry}


def _exact(cells: list[Any]) -> list[Any]:
    if int not in set(map(type, cells)):
        return cells
    return [scalar_text(c) if type(c) is int and abs(c) >= _EXACT else c for c in cells]


def _file_columns(declared: list[View], texts: list[list[str]]) -> tuple[list[View], list[str]]:
    """Columns that sort by value if they hold numbers or dates, and each doubt about that."""
    from askforms.core.render.csv_order import orders_of

    columns, in_doubt = [], dict[str, list[str]]()
    for one, written, order in zip(declared, texts, orders_of(texts), strict=True):
        cells = [text or None for text in written]
        column = _column(one, cells, numeric=order is not None and order.is_numeric)
        columns.append(column | ({"order": order.keys} if order and order.keys != cells else {}))
        if order and order.doubt:
            in_doubt.setdefault(order.doubt, []).append(f'"{column["label"]}"')
    return columns, [
        say("csv.sorting", columns=cut(", ".join(labels), 200), doubt=doubt).text()
        for doubt, labels in in_doubt.items()
    ]


def _column(declared: View, cells: list[Any], *, numeric: bool) -> View:
    style = declared.get("format")
    extras = {
        "unit": declared.get("unit"),
        "right": declared.get("align", "right" if numeric and style != "pill" else "") == "right",
        "mono": declared.get("mono") is True,
        "format": style if style in ("delta", "pill") else None,
        "tones": tones_of(declared),
    }
    given = {key: extra for key, extra in extras.items() if extra}
    return {"label": heading_of(declared), "cells": cells} | given

"""The columns of a table, from rows of the data or from a CSV file."""

import itertools
from typing import Any

from askforms.core import TONES, Ask, resolve_path, scalar_text
from askforms.core.render.csv_numbers import numbers_in
from askforms.core.render.csv_tables import MOST_CELLS, MOST_COLUMNS, Unreadable, read_csv
from askforms.core.values.text import cut, is_scalar
from askforms.core.widgets.rows import Row, setting

Json = dict[str, Any]

#: A browser holds no larger integer exactly, so one beyond this travels as text.
_EXACT = 2**53
_AS_IS = frozenset({str, float, bool, type(None)})
_NUMERIC = ({int}, {float}, {int, float})


def table_of_rows(item: Json, rows: list[Row]) -> Json:
    """With no columns declared, there is one for each key that holds a scalar in some row."""
    declared, notice = item.get("columns"), {}
    if declared is None:
        keys = list(dict.fromkeys(itertools.chain.from_iterable(rows)))
        # Rows that each have keys of their own would make a table of rows² cells.
        if len(keys) > (most := min(MOST_COLUMNS, MOST_CELLS // max(1, len(rows)))):
            notice = {"notice": f"Only the first {most:,} of {len(keys):,} columns are shown."}
            keys = keys[:most]
        keys = [key for key in keys if any(is_scalar(row.get(key)) for row in rows)]
        declared = [{"key": key} for key in keys]
    columns = []
    for column in declared:
        values = [row.get(column["key"]) for row in rows]
        kinds = set(map(type, values))
        cells = values if kinds <= _AS_IS else list(map(_cell, values))
        if str in kinds:
            cells = [None if cell == "" else cell for cell in cells]
        columns.append(_column(column, cells, numeric=kinds - {type(None)} in _NUMERIC))
    return {"columns": columns, "count": len(rows)} | notice


def table_of_list(item: Json, value: object) -> Json:
    """Entries that are not objects get columns too: a list by position, a scalar as `value`.

    A value that is not a list is one row.
    """
    entries = value if isinstance(value, list) else [] if value is None else [value]
    return table_of_rows(item, [_as_row(entry) for entry in entries])


def table_of_file(item: Json, ask: Ask) -> Json:
    """A file that cannot be shown gives no columns, and a `notice` that says why."""
    rel = resolve_path(item.get("bind"), ask.data)
    file = ask.file_for(rel)
    try:
        if file is None:
            raise Unreadable("a preview has no files")
        if not file.mime.startswith("text/"):
            raise Unreadable(f"it is not CSV but {file.mime}")
        table = read_csv(ask.read_text(file.index))
    except (Unreadable, OSError) as cause:
        notice = f"{scalar_text(rel)} cannot be shown as a table: {str(cause).rstrip('.')}."
        return {"columns": [], "count": 0, "notice": notice}

    count = len(table.columns[0])
    exact = dict(zip(table.headings, table.columns, strict=True))
    loose = {heading.casefold(): cells for heading, cells in reversed(exact.items())}
    columns, absent = [], []
    for column in item.get("columns") or [{"key": heading} for heading in exact]:
        cells = exact.get(column["key"], loose.get(column["key"].strip().casefold()))
        if cells is None:
            absent.append(f'"{column["key"]}"')
        columns.append(_file_column(column, cells or [""] * count))
    view: Json = {"columns": columns, "count": count}
    if table.above:
        view["caption"] = "\n".join(table.above)
    if absent:
        found = cut(", ".join(exact), 200)
        view["notice"] = f"{file.name} has no column {' or '.join(absent)}. It has {found}."
    return view


def tones_of(item: Json) -> dict[str, str]:
    """The item's `tones`, less any that is not a tone. Gate 1 does not check those of a column."""
    tones = item.get("tones")
    known = tones.items() if isinstance(tones, dict) else ()
    return {value: tone for value, tone in known if isinstance(tone, str) and tone in TONES}


def _as_row(entry: object) -> Row:
    if isinstance(entry, list):
        return {str(place): cell for place, cell in enumerate(entry, 1)}
    return entry if isinstance(entry, dict) else {"value": entry}


def _cell(value: object) -> object:
    if isinstance(value, int) and abs(value) >= _EXACT:
        return scalar_text(value)
    return None if isinstance(value, list | dict) else value


def _file_column(declared: Json, texts: list[str]) -> Json:
    cells, numbers = [text or None for text in texts], numbers_in(texts)
    column = _column(declared, cells, numeric=numbers is not None)
    return column if numbers in (None, cells) else column | {"order": numbers}


def _column(declared: Json, cells: list[Any], *, numeric: bool) -> Json:
    style = declared.get("format")
    extras = {
        "unit": declared.get("unit"),
        "right": declared.get("align", "right" if numeric and style != "pill" else "") == "right",
        "mono": declared.get("mono") is True,
        "format": style if style in ("delta", "pill") else None,
        "tones": tones_of(declared),
    }
    label = setting(declared, "label", declared["key"]) or "(no name)"
    return {"label": label, "cells": cells} | {key: extra for key, extra in extras.items() if extra}

"""An answer that lists every row, as a script does, as the changes that would give it."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from askforms.core.widgets.editing.alignment import (
    Line,
    Pairs,
    aligned,
    by_key,
    fits_in_place,
    in_order,
    shared,
)
from askforms.core.widgets.editing.cells import is_of_type, text_of
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.sheet import Sheet

#: A value's text. That of a value of the wrong type is in a tuple, which gate 3 then refuses.
Written = CellText | tuple[CellText]
Writer = Callable[[Column, Any], Written]


def written(column: Column, value: Any) -> Written:
    """The `Writer` for JSON values."""
    text = text_of(column, value)
    return text if is_of_type(column, value) else (text,)


def changes_giving(
    sheet: Sheet,
    rows: Sequence[Mapping[str, Any]],
    write: Writer,
    start: Mapping[str, Sequence[Written]],
) -> Changes:
    """The changes that turn the sheet into `rows`. `start` is what `write` makes of its cells.

    An index or a read-only column that no row names stays as it is. Other cells left out are empty.
    """
    named = set().union(*rows)
    columns = [c for c in sheet.columns if c.key in named or not (c.index or c.readonly)]
    new: list[tuple[Any, ...]] = [
        tuple(write(column, row.get(column.key)) for column in columns) for row in rows
    ]
    wanted = set(new) if sheet.gone else set()
    lines: dict[str, Line] = {
        row: line
        for row, gone in sheet.gone.items()
        if (line := tuple(gone.cells.get(column.key) for column in columns)) in wanted
    }
    cells = zip(*(start[column.key] for column in columns), strict=True)
    own = {str(n): line for n, line in enumerate(cells if columns else [()] * sheet.count)}
    present = set(own.values()) if lines else set()
    lines = {row: line for row, line in lines.items() if line not in present} | own
    ids = [row for row in Changes().shown(sheet) if row in lines]
    pairs = _pairs(sheet, columns, [lines[row] for row in ids], new)

    kept = {ids[old] for old in pairs.values()}
    changes = Changes(deleted=own.keys() - kept, restored=kept - own.keys())
    places = [sheet.gone[row].place if row in sheet.gone else int(row) for row in ids]
    anchors = [(n, places[old]) for n, old in pairs.items()]
    for (i, low), (j, high) in pairwise([(-1, -1.0), *anchors, (len(new), math.inf)]):
        low = max([low, *places]) if high == math.inf else low
        step = 1 if high == math.inf else (high - low) / (j - i)
        changes.added |= {f"n{n}": low + step * (n - i) for n in range(i + 1, j)}
    for n, (row, written) in enumerate(zip(rows, new, strict=True)):
        id = ids[pairs[n]] if n in pairs else f"n{n}"
        old = lines.get(id, [None] * len(columns))
        changed = {
            c.key: text for c, text, was in zip(columns, written, old, strict=True) if text != was
        }
        if changed := changed | dict.fromkeys(row.keys() - sheet.cells.keys()):
            changes.cells[id] = changed
    return changes


def _pairs(sheet: Sheet, columns: list[Column], old: list[Line], new: list[Line]) -> Pairs:
    if levels := [n for n, column in enumerate(columns) if column.index]:
        was, now = ([tuple(line[n] for n in levels) for line in side] for side in (old, new))
        if len(set(was)) == len(was) and sheet.add and sheet.delete:
            return in_order(by_key(was, now))
    pairs, in_place = aligned(old, new, moves=False), {n: n for n in range(len(new))}
    fixed = [n for n, column in enumerate(columns) if column.readonly or column.type == "opaque"]

    def is_locked(one: Line, other: Line) -> bool:
        return any(one[n] != other[n] for n in fixed)

    if len(old) == len(new):
        if not (sheet.add and sheet.delete):
            return in_place
        if not any(map(is_locked, old, new)) and fits_in_place(old, new, pairs):
            return in_place
    # A row that differs in every cell, a read-only one too, has taken the other's place.
    return {
        n: k for n, k in pairs.items() if shared(new[n], old[k]) or not is_locked(new[n], old[k])
    }

"""Mark where a table differs from the table that it was before."""

import dataclasses
from collections.abc import Mapping, Sequence
from itertools import compress
from operator import ne

from askforms.core.widgets.editing.alignment import Pairs, aligned, fits_in_place, in_order
from askforms.core.widgets.editing.cells import Unfit, value_of
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.sheet import Gone, Sheet

Texts = Mapping[str, Sequence[CellText]]


def paired(sheet: Sheet, before: Texts, count: int) -> Pairs:
    """By row of the sheet, which of the `count` rows of `before` it was, going by the cells."""
    if not (keys := [key for key in sheet.cells if key in before]):
        return {n: n for n in range(min(count, sheet.count))}
    old, new = (list(zip(*(side[k] for k in keys), strict=True)) for side in (before, sheet.cells))
    pairs = aligned(old, new, moves=True)
    return {n: n for n in range(count)} if fits_in_place(old, new, pairs) else pairs


def with_proposal(sheet: Sheet, before: Texts, count: int, pairs: Pairs) -> Sheet:
    """The sheet, with the cells, rows and columns in which it differs from `before`."""
    rows, was = list(pairs), {}
    for column in sheet.columns:
        now, then = sheet.cells[column.key][:], before.get(column.key, [None] * count)[:]
        differ = map(ne, map(now.__getitem__, rows), map(then.__getitem__, pairs.values()))
        changed = {
            str(row): then[pairs[row]]
            for row in compress(rows, differ)
            if not _same_value(column, now[row], then[pairs[row]])
        }
        if changed:
            was[column.key] = changed
    kept, follows = set(pairs.values()), {old: new for new, old in in_order(pairs).items()}
    gone, place = {}, -1
    for old in range(count):
        place = follows.get(old, place)
        if old not in kept:
            cells = {key: before[key][old] for key in sheet.cells if key in before}
            gone[f"b{old}"] = Gone(place + (old + 1) / (count + 1), cells)
    return dataclasses.replace(
        sheet,
        was=was,
        fresh=frozenset(str(row) for row in range(sheet.count) if row not in pairs),
        gone=gone,
        dropped=[key for key in before if key not in sheet.cells],
    )


def _same_value(column: Column, now: CellText, then: CellText) -> bool:
    """Such as 5 and 5.0, where the proposal changed the column's type."""
    if (column.restores and column.type != "datetime") or not now or not then:
        return False
    try:
        return bool(value_of(column, now) == value_of(column, then))
    except Unfit:
        return False

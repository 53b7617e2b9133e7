"""A sheet and its changes as lines of text, for the projection, a terminal and a receipt."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from askforms.core.messages.locales import spoken
from askforms.core.messages.message import Message, say
from askforms.core.values.display import GAP
from askforms.core.values.text import cut, json_text
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.local_cells import shown_cell
from askforms.core.widgets.editing.sheet import Sheet

_MOST_LINES = 2000
_LONGEST_CELL = 80
_CELLS_OF_A_ROW = 6


class Difference(NamedTuple):
    """A cell that has changed, or with no `key` a row."""

    #: `cell`, `added` or `deleted`.
    what: str
    #: `own`, `reverted` or `proposed`.
    whose: str
    row: str
    key: str = ""
    old: CellText = None
    new: CellText = None


def cell_text(text: CellText, longest: int = _LONGEST_CELL) -> str:
    """On one line, and in quotes where that shows a space or a line break."""
    if text is None:
        return GAP
    is_plain = text and text != GAP and text == " ".join(text.split())
    return cut(text if is_plain else json_text(text), longest)


def written(column: Column, text: Any, longest: int = _LONGEST_CELL) -> str:
    """`cell_text`, for a cell of that column in the locale that is being spoken."""
    return cell_text(shown_cell(column, text, spoken()), longest)


def differences(sheet: Sheet, changes: Changes) -> Iterator[Difference]:
    """What the person changed and what stands of the proposal, in the order of the rows."""
    marked = {*changes.cells, *changes.added, *changes.deleted, *sheet.fresh, *sheet.gone}
    marked.update(*sheet.was.values())
    for row in filter(marked.__contains__, changes.shown(sheet)):
        if not changes.keeps(row):
            whose = "proposed" if row in sheet.gone else "reverted" if row in sheet.fresh else "own"
            yield Difference("deleted", whose, row)
        elif row in changes.added:
            yield Difference("added", "own", row)
        else:
            if row in sheet.fresh or row in sheet.gone:
                yield Difference("added", "proposed" if row in sheet.fresh else "reverted", row)
            yield from _cell_differences(sheet, changes, row)


def _cell_differences(sheet: Sheet, changes: Changes, row: str) -> Iterator[Difference]:
    for key in sheet.cells:
        start, now = sheet.text(row, key), changes.text(sheet, row, key)
        was = sheet.was.get(key, {}).get(row, start)
        if now != start:
            yield Difference("cell", "reverted" if now == was else "own", row, key, start, now)
        elif was != start:
            yield Difference("cell", "proposed", row, key, was, start)


def described(sheet: Sheet, changes: Changes) -> list[str]:
    """A line that counts the changes, then a line for each. The person's own come first."""
    found = sorted(differences(sheet, changes), key=lambda one: one.whose == "proposed")
    shown = changes.shown(sheet)
    numbers = {row: number for number, row in enumerate(shown, 1)}
    tally = Counter(one.what if one.whose == "own" else one.whose for one in found)
    counts = [
        say("table.rows", count=sum(map(changes.keeps, shown))),
        *(
            say(f"table.tally.{name}", count=tally[name])
            for name in ("cell", "added", "deleted", "reverted", "proposed")
            if tally[name]
        ),
        *([] if found else [say("table.tally.none")]),
    ]
    lines = [_line(sheet, changes, one, numbers[one.row]) for one in found[:_MOST_LINES]]
    if len(found) > _MOST_LINES:
        lines.append(say("more", count=len(found) - _MOST_LINES))
    return [" · ".join(part.text() for part in counts), *(line.text() for line in lines)]


def _line(sheet: Sheet, changes: Changes, one: Difference, number: int) -> Message:
    row = say("table.row", number=number)
    if one.what == "cell":
        first = next(iter(sheet.cells))
        if one.key != first and (name := changes.text(sheet, one.row, first)):
            row = say("table.row.named", number=number, name=written(sheet.by_key[first], name, 30))
        column = sheet.by_key[one.key]
        old, new = written(column, one.old), written(column, one.new)
        line = say("table.line.cell", row=row, column=cell_text(column.name), old=old, new=new)
    else:
        keys = islice(sheet.cells, _CELLS_OF_A_ROW)
        cells = [written(sheet.by_key[key], changes.text(sheet, one.row, key), 30) for key in keys]
        more = ["…"] * (len(sheet.cells) > _CELLS_OF_A_ROW)
        line = say(f"table.line.{one.what}", row=row, cells=" | ".join(cells + more))
    return line if one.whose == "own" else say(f"table.line.{one.whose}", line=line)


def table_rows(sheet: Sheet, changes: Changes, rows: dict[str, int]) -> list[list[str]]:
    """The headings, and then these rows under their numbers. A change reads `old → new`."""
    lines = [["#", *(cell_text(column.name, 40) for column in sheet.columns)]]
    for row, number in rows.items():
        is_new = row in changes.added or row in sheet.fresh
        sign = "-" if not changes.keeps(row) else "+" * is_new
        lines.append([f"{sign}{number}"])
        for key in sheet.cells:
            now = changes.text(sheet, row, key)
            was = now if sign else sheet.was.get(key, {}).get(row, sheet.text(row, key))
            old = f"{written(sheet.by_key[key], was, 40)} → " * (was != now)
            lines[-1].append(old + written(sheet.by_key[key], now, 40))
    return lines

"""Correct a table, a cell or a row at a time."""

import copy
import re
from collections.abc import Callable, Mapping
from typing import Any

from askforms.core.messages.message import Message, advised, say
from askforms.core.render.escape import one_line
from askforms.core.values.widths import padded, width_of
from askforms.core.widgets.editing.cells import Unfit
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.local_cells import shown_cell, typed_cell
from askforms.core.widgets.editing.plans import new_value, said_of
from askforms.core.widgets.editing.summary import described, table_rows, written
from askforms.core.widgets.kinds.table import TableChanges
from askforms.surfaces.terminal.commands import Back, Command, Reader
from askforms.surfaces.terminal.console import Console

_PAGE = 20
_CELL = re.compile(r"\s*([0-9]{1,9})(?:\s+([^=]*?)\s*(?:= ?(.*))?)?", re.DOTALL)
_ROWS = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_USAGES = {
    "show": ":show [ROW]",
    "find": ":find TEXT",
    "changes": ":changes",
    "add": ":add",
    "delete": ":delete ROWS",
    "revert": ":revert ROW|COLUMN",
    "undo": ":undo",
}


class _Mistake(Exception):
    def __init__(self, wording: Message) -> None:
        self.wording = wording


class TableDialogue:
    """One table. `on_progress` gets the changes so far, after each."""

    def __init__(
        self,
        entry: TableChanges,
        console: Console,
        reader: Reader,
        on_progress: Callable[[Any], None],
    ) -> None:
        self._entry, self._sheet, self._on_progress = entry, entry.sheet, on_progress
        self._console, self._reader = console, reader
        self._changes = Changes()
        self._undos: list[Changes] = []
        #: The number of the last row that was listed.
        self._listed = 0

    def ask(self, earlier: Mapping[str, Any]) -> dict[str, Any]:
        """The changes, which carry on from any that `earlier` has."""
        self._changes = self._entry.changes_in(earlier.get(self._entry.field)) or Changes()
        self._show("")
        self._console.say(("aside", described(self._sheet, self._changes)[0]))
        if not self._changes.to_json():
            self._console.refuse(
                *(_flagged(flag.message, self._number(flag.row)) for flag in self._entry.flags())
            )
        self._console.say(("aside", say("table.how").text()))
        offered = {usage: say(f"table.command.{name}") for name, usage in _USAGES.items()}
        while (typed := self._reader.read(offered)) != "":
            before = copy.deepcopy(self._changes)
            try:
                self._obey(typed)
            except _Mistake as mistake:
                self._console.refuse(mistake.wording.text())
            if self._changes != before:
                self._undos += [] if typed == Command(":undo", "") else [before]
                self._on_progress(self._changes.to_json())
        return self._changes.to_json()

    def _obey(self, typed: str | Command) -> None:
        match typed:
            case str():
                self._edit(typed)
            case Command(":show", argument):
                self._show(argument)
            case Command(":find", argument):
                self._find(argument.casefold())
            case Command(":changes"):
                for line in described(self._sheet, self._changes):
                    self._console.say(line)
            case Command(":add"):
                self._add()
            case Command(":delete", argument):
                self._delete(self._rows(argument))
            case Command(":revert", argument):
                self._revert(argument)
            case _ if self._undos:
                self._changes = self._undos.pop()
                self._console.say(("aside", described(self._sheet, self._changes)[0]))
            case _:
                raise _Mistake(say("table.nothing-to-undo"))

    def _edit(self, line: str) -> None:
        if not (found := _CELL.fullmatch(line)):
            raise _Mistake(say("table.how"))
        [row] = self._rows(found[1])
        if not self._changes.keeps(row):
            raise _Mistake(say("table.is-deleted", number=int(found[1])))
        if found[3] is not None:
            self._set(row, self._column(found[2]), found[3] or None, is_typed=True)
        else:
            self._walk(row, [self._column(found[2])] if found[2] else self._open_columns(row))
        self._list([row])

    def _open_columns(self, row: str) -> list[Column]:
        columns = [column for column in self._sheet.columns if column.type != "opaque"]
        return [column for column in columns if row in self._changes.added or not column.readonly]

    def _walk(self, row: str, columns: list[Column]) -> None:
        """Ask for each of these cells. Enter keeps one."""
        offered, at = {":empty": say("table.command.empty")}, 0
        while 0 <= at < len(columns):
            column = columns[at]
            now = written(column, self._changes.text(self._sheet, row, column.key))
            try:
                label = f"{one_line(column.name)} [{now}]"
                if (typed := self._reader.read(offered, label, words=column.options)) != "":
                    self._set(row, column, typed if isinstance(typed, str) else None, is_typed=True)
                    self._on_progress(self._changes.to_json())
                at += 1
            except _Mistake as mistake:
                self._console.refuse(mistake.wording.text())
            except Back:
                at -= 1

    def _set(self, row: str, column: Column, text: CellText, *, is_typed: bool = False) -> None:
        cells = self._changes.cells
        text = typed_cell(column, text, self._entry.locale) if is_typed else text
        if text == self._sheet.text(row, column.key) and row not in self._changes.added:
            cells.get(row, {}).pop(column.key, None)
            return
        try:
            new_value(self._sheet, row, column, text)
        except Unfit as unfit:
            name = say("table.cell", column=column.name, number=self._number(row))
            raise _Mistake(said_of(name, unfit.wording)) from None
        cells.setdefault(row, {})[column.key] = text

    def _add(self) -> None:
        if not self._sheet.add:
            raise _Mistake(say("table.no-adding"))
        changes = self._changes
        place = int(max([self._sheet.count, *changes.added.values()])) + 1
        changes.added[row := f"nt{place}"] = place
        changes.cells[row] = {c.key: c.default for c in self._sheet.columns if c.default}
        self._walk(row, self._open_columns(row))
        self._list([row])

    def _delete(self, rows: list[str]) -> None:
        sheet = self._sheet
        if not sheet.delete and any(sheet.has(row) and row not in sheet.fresh for row in rows):
            raise _Mistake(say("table.no-deleting"))
        for row in rows:
            self._keep(row, kept=False)
        self._list(rows)

    def _keep(self, row: str, *, kept: bool) -> None:
        changes = self._changes
        if row in changes.added:
            del changes.added[row]
            changes.cells.pop(row, None)
        elif row in self._sheet.gone:
            (changes.restored.add if kept else changes.restored.discard)(row)
        else:
            (changes.deleted.discard if kept else changes.deleted.add)(row)

    def _revert(self, argument: str) -> None:
        """Put back rows, a column, or where both are named a cell."""
        sheet, (first, _, rest) = self._sheet, argument.partition(" ")
        numbered = bool(_ROWS.fullmatch(first))
        name = rest.strip() if numbered else argument
        columns = [self._column(name)] if name or not numbered else sheet.columns
        rows = self._rows(first) if numbered else self._changes.shown(sheet)
        changed = []
        for row in rows:
            is_new = row in sheet.fresh or row in self._changes.added
            if not name:
                self._keep(row, kept=not is_new)
            for column in [] if is_new else columns:
                was = sheet.was.get(column.key, {}).get(row, sheet.text(row, column.key))
                if not column.readonly and was != self._changes.text(sheet, row, column.key):
                    self._set(row, column, was)
                    changed.append(row)
        self._list(rows if numbered else changed)

    def _rows(self, typed: str) -> list[str]:
        shown, found = self._changes.shown(self._sheet), _ROWS.fullmatch(typed)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= len(shown):
            raise _Mistake(say("table.no-row", count=len(shown)))
        return shown[int(found[1]) - 1 : int(found[2] or found[1])]

    def _column(self, typed: str) -> Column:
        names = {
            name: column for column in self._sheet.columns for name in (column.name, column.key)
        }
        alike = [names[name] for name in names if name.strip().casefold() == typed.casefold()]
        if typed in names or len({column.key for column in alike}) == 1:
            return names.get(typed) or alike[0]
        raise _Mistake(advised(say("table.not-a-column", typed=typed), typed, names))

    def _number(self, row: str) -> int:
        shown = self._changes.shown(self._sheet)
        return shown.index(row) + 1 if row in shown else 0

    def _show(self, start: str) -> None:
        shown = self._changes.shown(self._sheet)
        first = shown.index(self._rows(start)[0]) if start else self._listed
        first = first if first < len(shown) else 0
        self._listed = min(len(shown), first + _PAGE)
        self._list(shown[first:])

    def _find(self, sought: str) -> None:
        sheet, changes, locale = self._sheet, self._changes, self._entry.locale
        self._list(
            [
                row
                for row in changes.shown(sheet)
                if any(
                    sought
                    in (shown_cell(c, changes.text(sheet, row, c.key), locale) or "").casefold()
                    for c in sheet.columns
                )
            ]
        )

    def _list(self, rows: list[str]) -> None:
        numbers = {row: n for n, row in enumerate(self._changes.shown(self._sheet), 1)}
        listed = {row: numbers[row] for row in rows[:_PAGE] if row in numbers}
        lines = [
            list(map(one_line, cells)) for cells in table_rows(self._sheet, self._changes, listed)
        ]
        widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
        for cells in lines:
            style = {"#": "strong", "+": "good", "-": "bad"}.get(cells[0][0], "")
            self._console.say((style, "  ".join(map(padded, cells, widths)).rstrip()))
        if len(rows) > _PAGE:
            self._console.say(("aside", say("table.more-rows", count=len(rows) - _PAGE).text()))


def _flagged(message: str, number: int) -> str:
    return say("own.within", name=say("table.row", number=number), text=message).text()

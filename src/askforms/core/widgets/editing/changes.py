"""What a person has changed in a sheet: as an answer, as the page holds it, and row by row."""

import dataclasses
import re
from collections.abc import Iterator
from typing import Any, Self

from askforms.core.values.numbers import is_number
from askforms.core.widgets.editing.sheet import Sheet

KEYS = frozenset({"cells", "added", "deleted", "restored"})
#: In the page, what holds the states of rows. The columns go by their numbers beside it.
ROWS = "rows"

_ADDED = re.compile("n[0-9a-z]{1,24}")


@dataclasses.dataclass
class Changes:
    #: By row and column, the text of a cell or `None`. Anything else is there to be refused.
    cells: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)
    #: Each row that was added, and the place by which it sorts among the positions of the others.
    added: dict[str, float] = dataclasses.field(default_factory=dict)
    deleted: set[str] = dataclasses.field(default_factory=set)
    #: The rows that the proposal deleted, and that are wanted back.
    restored: set[str] = dataclasses.field(default_factory=set)

    def to_json(self) -> dict[str, Any]:
        parts = {
            "cells": {row: dict(cells) for row, cells in self.cells.items() if cells},
            "added": dict(self.added),
            "deleted": sorted(self.deleted, key=int),
            "restored": sorted(self.restored),
        }
        return {key: part for key, part in parts.items() if part}

    @classmethod
    def from_json(cls, sheet: Sheet, value: object) -> Self | None:
        """The inverse of `to_json`, or `None` for what is not that, or names other rows."""
        if not isinstance(value, dict) or not value.keys() <= KEYS:
            return None
        cells, added = value.get("cells", {}), value.get("added", {})
        deleted, restored = value.get("deleted", []), value.get("restored", [])
        if not (type(cells) is type(added) is dict and type(deleted) is type(restored) is list):
            return None
        sound = (
            all(type(row) is str and sheet.has(row) for row in deleted)
            and all(type(row) is str and row in sheet.gone for row in restored)
            and all(_ADDED.fullmatch(row) and is_number(place) for row, place in added.items())
            and all(_is_row(sheet, row) and type(own) is dict for row, own in cells.items())
        )
        if not sound:
            return None
        copies = {row: dict(own) for row, own in cells.items()}
        return cls(copies, dict(added), set(deleted), set(restored))

    def to_page(self, sheet: Sheet) -> dict[str, dict[str, Any]]:
        """By column and then row. An empty cell is `False`, since `None` undoes a change."""
        states = dict.fromkeys(self.deleted, False) | dict.fromkeys(self.restored, True)
        held: dict[str, dict[str, Any]] = {ROWS: states | self.added}
        numbers = {column.key: str(n) for n, column in enumerate(sheet.columns)}
        for row, cells in self.cells.items():
            for key, text in cells.items():
                if key in numbers and (text is None or type(text) is str):
                    held.setdefault(numbers[key], {})[row] = False if text is None else text
        return {group: entries for group, entries in held.items() if entries}

    @classmethod
    def from_page(cls, sheet: Sheet, held: dict[str, Any]) -> Self:
        """The inverse of `to_page`, less whatever does not fit."""
        changes, keys = cls(), {str(n): column.key for n, column in enumerate(sheet.columns)}
        for group, entries in held.items():
            for row, value in entries.items() if type(entries) is dict else ():
                if group != ROWS:
                    if (
                        group in keys
                        and _is_row(sheet, row)
                        and (value is False or type(value) is str)
                    ):
                        changes.cells.setdefault(row, {})[keys[group]] = (
                            None if value is False else value
                        )
                elif value is False and sheet.has(row):
                    changes.deleted.add(row)
                elif value is True and row in sheet.gone:
                    changes.restored.add(row)
                elif is_number(value) and _ADDED.fullmatch(row):
                    changes.added[row] = value
        return changes

    def shown(self, sheet: Sheet) -> list[str]:
        """Every row in the order on screen, where a deleted one keeps its place and its number."""
        rows = list(map(str, range(sheet.count)))
        places = {row: gone.place for row, gone in sheet.gone.items()} | self.added
        if not places:
            return rows
        placed = [*enumerate(rows), *((place, row) for row, place in places.items())]
        return [row for _, row in sorted(placed)]

    def keeps(self, row: str) -> bool:
        """Whether the result has that row."""
        if row[0] == "n":
            return row in self.added
        return row in self.restored if row[0] == "b" else row not in self.deleted

    def text(self, sheet: Sheet, row: str, key: str) -> Any:
        own = self.cells.get(row, {})
        return own[key] if key in own else sheet.text(row, key)

    def new_cells(self, sheet: Sheet, row: str) -> Iterator[tuple[str, Any]]:
        """The cells of a row that the table cannot supply: those changed, or else all of them."""
        own = self.cells.get(row, {})
        if row[0] in "nb":
            yield from ((key, self.text(sheet, row, key)) for key in {**sheet.cells, **own})
        else:
            for key, text in own.items():
                if key not in sheet.cells or text != sheet.text(row, key):
                    yield key, text


def _is_row(sheet: Sheet, row: str) -> bool:
    return sheet.has(row) or row in sheet.gone or bool(_ADDED.fullmatch(row))

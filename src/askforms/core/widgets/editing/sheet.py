"""An editable table as columns of text, with the changes that were proposed for it.

A row has an id: its position, `b` and its position in the table before if the proposal deleted
it, or `n` and any letters and digits if the person added it.
"""

import dataclasses
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from askforms.core.limits import MAX_EDITED_ROWS
from askforms.core.values.numbers import is_number
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.packed import Packed
from askforms.core.widgets.rows import listed

_POSITION = re.compile("0|[1-9][0-9]{0,8}")
_GONE = re.compile("b[0-9]{1,9}")
_TEXTS = frozenset({str, type(None)})


class Gone(NamedTuple):
    """A row that the proposal deleted. It sorts by `place` among the positions of the others."""

    place: float
    cells: dict[str, CellText]


class Flag(NamedTuple):
    """What is wrong with a cell from the start. With no `key`, it is about the whole row."""

    row: str
    key: str | None
    message: str


@dataclasses.dataclass(frozen=True)
class Sheet:
    columns: list[Column] = dataclasses.field(default_factory=list)
    cells: dict[str, Sequence[CellText]] = dataclasses.field(default_factory=dict)
    count: int = 0
    #: By column and row, what each cell was that the proposal changed.
    was: dict[str, dict[str, CellText]] = dataclasses.field(default_factory=dict)
    #: The rows that the proposal added.
    fresh: frozenset[str] = frozenset()
    gone: dict[str, Gone] = dataclasses.field(default_factory=dict)
    #: The columns that the proposal removed.
    dropped: list[str] = dataclasses.field(default_factory=list)
    flags: list[Flag] = dataclasses.field(default_factory=list)
    add: bool = True
    delete: bool = True

    @cached_property
    def by_key(self) -> dict[str, Column]:
        return {column.key: column for column in self.columns}

    def has(self, row: str) -> bool:
        """Whether it starts with that row."""
        return bool(_POSITION.fullmatch(row)) and int(row) < self.count

    def text(self, row: str, key: str) -> CellText:
        """What a cell starts from."""
        if row[0] == "n":
            return None
        return self.gone[row].cells.get(key) if row[0] == "b" else self.cells[key][int(row)]

    def restores(self, row: str, column: Column, text: object) -> bool:
        """Whether `text` stands for the very value that this cell had before the proposal."""
        if row in self.gone:
            return column.restores and text == self.text(row, column.key)
        was = self.was.get(column.key, {})
        return column.restores and row in was and text == was[row]

    def allowing(self, readonly: list[str], *, add: bool, delete: bool) -> Self:
        """The same, with limits on what may change. No row can be added that cannot be filled."""
        columns = [
            dataclasses.replace(column, readonly=True) if column.key in readonly else column
            for column in self.columns
        ]
        fillable = not any(c.type == "opaque" and c.required for c in columns) and bool(columns)
        return dataclasses.replace(self, columns=columns, add=add and fillable, delete=delete)

    def to_data(self) -> dict[str, Any]:
        columns = [
            {**column.to_data(), "cells": _written(self.cells[column.key])}
            | ({"was": self.was[column.key]} if column.key in self.was else {})
            for column in self.columns
        ]
        extras = {
            "fresh": sorted(self.fresh, key=int),
            "gone": {row: list(gone) for row, gone in self.gone.items()},
            "dropped": self.dropped,
            "flags": list(map(list, self.flags)),
        }
        return {"columns": columns, "count": self.count} | {k: v for k, v in extras.items() if v}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """The inverse of `to_data`. A form's example has only a part, so this keeps what fits."""
        written = [one for one in listed(data.get("columns")) if type(one) is dict]
        read = {(column := Column.from_data(one)).key: (column, one) for one in written}
        cells = {key: _cells(one.get("cells")) for key, (_, one) in read.items()}
        stated = data["count"] if type(data.get("count")) is int else 0
        count = max(0, min(stated, MAX_EDITED_ROWS, *map(len, cells.values())))
        bare = cls(count=count)
        was = {
            key: {row: text for row, text in _texts(one["was"]).items() if bare.has(row)}
            for key, (_, one) in read.items()
            if "was" in one
        }
        return cls(
            [column for column, _ in read.values()],
            {key: texts[:count] if len(texts) > count else texts for key, texts in cells.items()},
            count,
            was,
            frozenset(r for r in listed(data.get("fresh")) if type(r) is str and bare.has(r)),
            _gone(data.get("gone")),
            [name for name in listed(data.get("dropped")) if type(name) is str],
            [flag for one in listed(data.get("flags")) if (flag := _flag(one))],
        )


def _written(cells: Sequence[CellText]) -> object:
    return cells.to_data() if isinstance(cells, Packed) else cells


def _cells(given: object) -> Sequence[CellText]:
    if isinstance(given, dict):
        return Packed.from_data(given) or []
    return listed(given) if _TEXTS.issuperset(map(type, listed(given))) else []


def _texts(given: object) -> dict[str, CellText]:
    entries = given.items() if isinstance(given, dict) else ()
    return {key: text for key, text in entries if type(text) in _TEXTS}


def _gone(given: object) -> dict[str, Gone]:
    return {
        row: Gone(one[0], _texts(one[1]))
        for row, one in (given.items() if isinstance(given, dict) else ())
        if _GONE.fullmatch(row) and len(listed(one)) == 2 and is_number(one[0])
    }


def _flag(given: object) -> Flag | None:
    match given:
        case [str(row), str() | None as key, str(message)]:
            return Flag(row, key, message)
    return None

"""What the editor needs of any table, and a list of dicts as one."""

import abc
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

from askforms.authoring.tables.typed import Typed, inferred
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import records
from askforms.core.widgets.editing.column import CellText

#: What a library raises for a value that it cannot hold, besides errors of its own.
UNHELD = (TypeError, ValueError, ArithmeticError)


@dataclasses.dataclass(frozen=True)
class Patch:
    """The new cells of one column, by their position in the result."""

    typed: Typed
    #: As `value_of` reads them.
    parsed: dict[int, Any]
    #: The position in the table before of each cell that is put back as it was.
    restored: dict[int, int]

    def picks(self, sources: list[int | None], own: int, before: int) -> list[int]:
        """Where each cell is among the `own` cells, then those `before`, then those `parsed`."""
        picks = [source or 0 for source in sources]
        for position, old in self.restored.items():
            picks[position] = own + old
        for number, position in enumerate(self.parsed):
            picks[position] = own + before + number
        return picks


class Unheld(Exception):
    """Only the library could tell that a column cannot hold this cell."""

    def __init__(self, key: str, position: int) -> None:
        self.key, self.position = key, position


class Table(abc.ABC):
    """A private copy of the caller's table."""

    length: int
    #: A name for each column, after those of the index's levels.
    keys: list[str]

    @abc.abstractmethod
    def values(self, key: str) -> list[Any]:
        """The cells of a column, as Python values."""

    @abc.abstractmethod
    def rebuilt(self, sources: list[int | None], patches: dict[str, Patch], before: Any) -> Any:
        """A new table of the rows at `sources`, which are `None` for a row that `patches` fill."""

    def typed(self, key: str) -> Typed:
        return inferred(key, self.values(key))

    def texts(self, typed: Typed) -> Sequence[CellText]:
        return typed.texts(self.values(typed.column.key))

    def holds_anything(self, key: str) -> bool:
        """Whether the column has no type of its own, other than that of its cells."""
        return True

    def can_restore(self, key: str, before: "Table") -> bool:
        """Whether the cells of `before` can be put into the column as they are."""
        return type(before) is type(self) and key in before.keys

    def dicts(self) -> list[dict[Any, Any]]:
        return records({key: self.values(key) for key in self.keys}, self.length)

    def key_of(self, name: object) -> str:
        """The key of the column that the caller calls `name`."""
        return str(name)


class DictTable(Table):
    def __init__(self, rows: list[Mapping[Any, Any]], further: list[str]) -> None:
        """`further` are columns that no row need have."""
        self._rows, self.length = list(map(dict, rows)), len(rows)
        names = list(dict.fromkeys([*chain.from_iterable(self._rows), *further]))
        self.keys = foreign.distinct(map(str, names))
        self._names = dict(zip(self.keys, names, strict=True))
        self._keys = dict(zip(names, self.keys, strict=True))

    def values(self, key: str) -> list[Any]:
        name = self._names[key]
        return [row.get(name) for row in self._rows]

    def dicts(self) -> list[dict[Any, Any]]:
        return self._rows

    def key_of(self, name: object) -> str:
        return self._keys.get(name, str(name))

    def rebuilt(self, sources: list[int | None], patches: dict[str, Patch], before: Any) -> Any:
        rows = [{} if source is None else dict(self._rows[source]) for source in sources]
        for key in filter(patches.__contains__, self.keys):
            name, patch = self._names[key], patches[key]
            values = held(key, patch, lambda parsed, p=patch: list(map(p.typed.value, parsed)))
            for position, value in zip(patch.parsed, values, strict=True):
                rows[position][name] = value
            for position, old in patch.restored.items():
                if before._names[key] in before._rows[old]:
                    rows[position][name] = before._rows[old][before._names[key]]
                else:
                    rows[position].pop(name, None)
        return rows


def held(
    key: str,
    patch: Patch,
    make: Callable[..., Any],
    errors: tuple[type[BaseException], ...] = UNHELD,
) -> Any:
    """What `make` makes of the patch's values. Raises `Unheld` for the first that it refuses."""
    try:
        return make(list(patch.parsed.values()))
    except errors:
        for position, parsed in patch.parsed.items():
            try:
                make([parsed])
            except errors:
                raise Unheld(key, position) from None
        raise


def require_same(typed: Typed, given: list[Any], kept: list[Any]) -> None:
    """Raise unless a library has kept the values as they were given."""
    for one, other in zip(map(typed.plain, given), map(typed.plain, kept), strict=True):
        if one is not None and one != other and typed.text(one) != typed.text(other):
            raise ValueError("The value would be changed.")

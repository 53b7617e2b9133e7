"""Copy a value from outside, with guards against cycles, size and depth."""

from bisect import bisect
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate, chain
from math import isfinite
from typing import Any

from askforms.core.limits import MAX_DATA_BYTES, MAX_VALUE_DEPTH, limit_text

Location = tuple[str | int, ...]
#: Gets each value that is not ordinary JSON, with its schema and place. A list, or a dict with
#: text keys, that it returns is copied in its turn. Anything else stands in the copy as it is.
Convert = Callable[[Any, Mapping[str, Any], Location], Any]

SCALARS = frozenset({str, int, float, bool, type(None)})
ANY: Mapping[str, Any] = {}
_TEXT = frozenset({str})
_FEW = 8
#: Each entry that is still to be copied: what holds it, and the steps to it.
_Unusual = list[tuple[Any, Location]]


class TooBig(Exception):
    """A value is past a limit. The text goes on from the value's name: "is larger than…"."""


class Endless(TooBig):
    """The value at `location` contains itself."""

    def __init__(self, location: Location) -> None:
        super().__init__("contains itself, so it has no end")
        self.location = location


def too_large(max_bytes: int) -> TooBig:
    return TooBig(f"is larger than the limit of {limit_text(max_bytes)} of JSON")


class Copier:
    """Makes one copy.

    `size` is a lower bound on its JSON text. That leaves out escapes, and up to 24 bytes for each
    of at most `numbers` entries.
    """

    def __init__(
        self, convert: Convert, max_bytes: int = MAX_DATA_BYTES, max_depth: int = MAX_VALUE_DEPTH
    ) -> None:
        self._convert, self._max_bytes, self._max_depth = convert, max_bytes, max_depth
        self.size = self.numbers = self._deepest = 0
        self._open: set[int] = set()
        # A value that is met again is charged again, but not walked again.
        self._done: dict[tuple[int, int], tuple[object, Any, int, int, int]] = {}

    def copy(self, value: Any, schema: Mapping[str, Any] = ANY, at: Location = ()) -> Any:
        """The copy of `value`. Raises `TooBig`. It takes one stack frame for each level."""
        depth, mark = len(at), (id(value), id(schema))
        if mark in self._done:
            _, copy, size, numbers, height = self._done[mark]
            self._charge(size, numbers, depth + height)
            return copy
        if mark[0] in self._open:
            raise Endless(at)
        plain = value
        if not (
            type(value) is list or (type(value) is dict and _TEXT.issuperset(map(type, value)))
        ):
            plain = self._convert(value, schema, at)
            if type(plain) is not list and type(plain) is not dict:
                size = _least_size(plain)
                self._done[mark] = value, plain, size, 1, 0
                self._charge(size, 1, depth)
                return plain
        size, numbers, deepest, self._deepest = self.size, self.numbers, self._deepest, 0
        self._open.add(mark[0])
        copy, unusual = self._shallow(plain, depth + 1)
        for holder, steps in unusual:
            inner = _schema_at(schema, steps) if schema else ANY
            holder[steps[-1]] = self.copy(holder[steps[-1]], inner, at + steps)
        self._open.remove(mark[0])
        self._charge(0, 0, depth)
        height = self._deepest - depth
        # Holding `value` keeps its id from being given to another.
        self._done[mark] = value, copy, self.size - size, self.numbers - numbers, height
        self._deepest = max(deepest, self._deepest)
        return copy

    def _charge(self, size: int, numbers: int, depth: int) -> None:
        self.size += size
        self.numbers += numbers
        if self.size > self._max_bytes:
            raise too_large(self._max_bytes)
        if depth > self._deepest:
            self._deepest = depth
            if depth > self._max_depth:
                raise TooBig(
                    f"is nested more than {self._max_depth} levels deep, which is the limit"
                )

    def _shallow(self, value: Any, depth: int) -> tuple[Any, _Unusual]:
        """A copy of the list or dict, in which the unusual entries are still the originals."""
        if type(value) is dict:
            keys = list(value)
            self._charge(sum(map(len, keys)) + 5 * len(keys), 0, depth)
            copy = value.copy()
            return copy, [(copy, (keys[n],)) for n in self._charge_cells(copy.values())]
        self._charge(2 * len(value), 0, depth)
        if len(value) > _FEW and (table := self._table(value, depth + 1)):
            return table
        copy = value.copy()
        return copy, [(copy, (n,)) for n in self._charge_cells(copy)]

    def _table(self, entries: list[Any], depth: int) -> tuple[Any, _Unusual] | None:
        """`_shallow` for all the rows of a list at once, as most big data is such a list."""
        if set(map(type, entries)) != {dict}:
            return None
        if 5 * sum(map(len, entries)) > self._max_bytes:
            raise too_large(self._max_bytes)
        keys = list(chain.from_iterable(entries))
        if not _TEXT.issuperset(map(type, keys)):
            return None
        self._charge(sum(map(len, keys)) + 5 * len(keys), 0, depth)
        rows = list(map(dict.copy, entries))
        unusual = self._charge_cells(list(chain.from_iterable(map(dict.values, rows))))
        ends = list(accumulate(map(len, rows))) if unusual else []
        return rows, [(rows[row := bisect(ends, n)], (row, keys[n])) for n in unusual]

    def _charge_cells(self, cells: Collection[Any]) -> list[int]:
        """Charge for the ordinary scalars, and return the positions of all else."""
        if len(cells) > _FEW and _TEXT.issuperset(map(type, cells)):
            self.size += sum(map(len, cells)) + len(cells)
            return []
        size, unusual = 0, []
        for position, cell in enumerate(cells):
            kind = type(cell)
            if kind is str:
                size += len(cell)
            elif kind is int:
                if cell.bit_length() > 64:
                    unusual.append(position)
            elif not (cell is None or kind is bool or (kind is float and isfinite(cell))):
                unusual.append(position)
        self.size += size
        self.numbers += len(cells)
        return unusual


def _schema_at(schema: Mapping[str, Any], steps: Location) -> Mapping[str, Any]:
    for step in steps:
        if type(step) is int:
            schema = schema.get("items", ANY)
        else:
            schema = schema.get("properties", ANY).get(step, ANY)
    return schema


def _least_size(leaf: object) -> int:
    if type(leaf) is int:
        return max(0, leaf.bit_length() * 30_102 // 100_000 - 1)
    return len(leaf) if type(leaf) is str else 0

"""Values from outside, as a private, plain copy within the limits.

What comes out holds only `dict`, `list`, `str`, `int`, finite `float`, `bool`, `None` and
`Foreign`, never a subclass. It is safe to walk: it does not contain itself and does not multiply.
"""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from askforms.core.limits import MAX_DATA_BYTES, MAX_VALUE_DEPTH, limit_text
from askforms.core.values.text import cut, json_text, scalar_text

Location = tuple[str | int, ...]

_FLAT = {str, int, float, bool, type(None)}
_CONTAINERS = (dict, list, tuple)
_LONG = 10**21


@dataclass(frozen=True, eq=False)
class Foreign:
    """Stands for a value that JSON cannot hold, so that no check ever calls its methods."""

    value: object = field(repr=False)
    description: str


class TooBig(Exception):
    """A value is past a limit. The text goes on from the value's name: "is larger than…"."""


def safe_copy(
    value: object, *, max_bytes: int = MAX_DATA_BYTES, max_depth: int = MAX_VALUE_DEPTH
) -> tuple[Any, bool]:
    """A plain copy of `value`, and whether it holds a `Foreign`. Raises `TooBig`."""
    copier = _Copier(max_bytes, max_depth)
    [copy] = copier.container([value], 0)
    # Escapes and digits were not counted. Only near the limit is it worth writing the text out.
    if 6 * copier.size + 24 * copier.numbers > max_bytes and _json_size(copy) > max_bytes:
        raise copier.too_large()
    return copy, copier.foreign


def find_foreign(value: object) -> Iterator[tuple[Location, Foreign]]:
    """Each `Foreign` in a copy, with its place. A shared list or object is entered once."""
    seen: set[int] = set()
    stack: list[tuple[Location, object]] = [((), value)]
    while stack:
        location, node = stack.pop()
        if isinstance(node, Foreign):
            yield location, node
        elif isinstance(node, dict | list) and id(node) not in seen:
            seen.add(id(node))
            entries = node.items() if isinstance(node, dict) else enumerate(node)
            inner = [((*location, k), v) for k, v in entries if type(v) not in _FLAT]
            stack += reversed(inner)


class _Copier:
    def __init__(self, max_bytes: int, max_depth: int) -> None:
        self.max_bytes, self.max_depth = max_bytes, max_depth
        self.size = -1  # A lower bound on the JSON text, less the list that `safe_copy` adds.
        self.numbers = 0
        self.foreign = False
        self.deepest = 0
        self.open: set[int] = set()
        # A list or object that is met again is charged again, but not walked again.
        self.done: dict[int, tuple[Any, int, int, int]] = {}

    def too_large(self) -> TooBig:
        return TooBig(f"is larger than the limit of {limit_text(self.max_bytes)} of JSON")

    def charge(self, size: int, numbers: int, depth: int) -> None:
        self.size += size
        self.numbers += numbers
        if self.size > self.max_bytes:
            raise self.too_large()
        if depth > self.deepest:
            self.deepest = depth
            if depth > self.max_depth:
                raise TooBig(f"is nested deeper than the limit of {self.max_depth} levels")

    def container(self, value: Any, depth: int) -> Any:
        mark = id(value)
        if mark in self.done:
            copy, size, numbers, height = self.done[mark]
            self.charge(size, numbers, depth + height)
            return copy
        if mark in self.open:
            raise TooBig("contains itself, so it has no end")
        self.open.add(mark)
        size, numbers, deepest, self.deepest = self.size, self.numbers, self.deepest, 0
        copy, entries = self.shell(value, depth)
        for key, entry in entries:
            kind = type(entry)
            if kind is str:
                self.size += len(entry) + 1
            elif kind is int and -_LONG < entry < _LONG:
                self.numbers += 1
            elif issubclass(kind, _CONTAINERS):
                copy[key] = self.container(entry, depth + 1)
            else:
                copy[key] = self.leaf(entry)
        self.charge(0, 0, depth)
        self.open.remove(mark)
        self.done[mark] = copy, self.size - size, self.numbers - numbers, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return copy

    def shell(self, value: Any, depth: int) -> tuple[Any, Iterable[tuple[Any, Any]]]:
        """A shallow copy, charged one byte for each entry, and the entries still to copy."""
        if issubclass(type(value), dict):
            keyed = {}
            for key, entry in dict.items(value):
                if not issubclass(type(key), str):
                    return self.refuse(value, f"an object with {_key_name(key)}"), ()
                keyed[key if type(key) is str else str.__str__(key)] = entry
            self.charge(sum(map(len, keyed)) + 5 * len(keyed), 0, depth)
            return keyed, keyed.items()
        base: Any = list if issubclass(type(value), list) else tuple
        self.charge(2 * base.__len__(value), 0, depth)
        listed = list(base.__iter__(value))
        if len(listed) > 8 and (table := self.table(listed, depth)) is not None:
            return table, ()
        return listed, enumerate(listed)

    def table(self, entries: list[Any], depth: int) -> list[Any] | None:
        """The copy of a list of scalars or of flat rows, made in bulk. `None` for other lists."""
        if set(map(type, entries)) != {dict}:
            return entries if self.scalars(entries, 0, depth) else None
        if 5 * sum(map(len, entries)) > self.max_bytes:
            raise self.too_large()
        keys = list(chain.from_iterable(entries))
        if not set(map(type, keys)) <= {str}:
            return None
        cells = list(chain.from_iterable(map(dict.values, entries)))
        frame = sum(map(len, keys)) + 5 * len(keys)
        return list(map(dict.copy, entries)) if self.scalars(cells, frame, depth + 1) else None

    def scalars(self, cells: list[Any], frame: int, depth: int) -> bool:
        """Charge for `cells` and their `frame` if they are all ordinary scalars."""
        kinds = set(map(type, cells))
        if not kinds <= _FLAT:
            return False
        texts = cells if kinds == {str} else [cell for cell in cells if type(cell) is str]
        if kinds & {int, float}:
            numbers = [cell for cell in cells if type(cell) is not str and cell]
            if not (max(map(abs, numbers), default=0) < _LONG and math.isfinite(sum(numbers))):
                return False
        self.charge(frame + sum(map(len, texts)) + len(texts), len(cells) - len(texts), depth)
        return True

    def leaf(self, value: Any) -> Any:
        kind, size = type(value), 0
        if issubclass(kind, str):
            value = str.__str__(value)
            size = len(value)
        elif issubclass(kind, float):
            value = float.__float__(value)
            if not math.isfinite(value):
                return self.refuse(value, "NaN" if math.isnan(value) else "infinity")
        elif issubclass(kind, int) and kind is not bool:
            value = int.__int__(value)
            size = max(0, value.bit_length() * 30_102 // 100_000 - 1)
        elif value is not None and kind is not bool:
            return self.refuse(value, f"a value of type {kind.__name__}")
        self.size += size
        self.numbers += 1
        return value

    def refuse(self, value: object, description: str) -> Foreign:
        self.foreign = True
        return Foreign(value, description)


def _key_name(key: object) -> str:
    if type(key) in (int, float, bool):
        return f"the key {cut(scalar_text(key), 20) or key} (keys must be text)"
    return f"a key of type {type(key).__name__} (keys must be text)"


def _json_size(value: object) -> int:
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=lambda _: 0)
    except ValueError:  # An integer longer than `str` will write.
        text = json_text(value)
    return len(text) if text.isascii() else len(text.encode("utf-8", "backslashreplace"))

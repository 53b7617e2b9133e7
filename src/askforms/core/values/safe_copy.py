"""Values from outside, as a private, plain copy within the limits.

What comes out holds only `dict`, `list`, `str`, `int`, finite `float`, `bool`, `None` and
`Foreign`, never a subclass. It is safe to walk: it does not contain itself and does not multiply.
"""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from askforms.core.limits import MAX_DATA_BYTES, MAX_VALUE_DEPTH
from askforms.core.values.copier import SCALARS, Copier, too_large
from askforms.core.values.copier import Location as Location
from askforms.core.values.copier import TooBig as TooBig
from askforms.core.values.text import cut, json_text, scalar_text


@dataclass(frozen=True, eq=False)
class Foreign:
    """Stands for a value that JSON cannot hold, so that no check ever calls its methods."""

    value: object = field(repr=False)
    description: str


def safe_copy(
    value: object, *, max_bytes: int = MAX_DATA_BYTES, max_depth: int = MAX_VALUE_DEPTH
) -> tuple[Any, bool]:
    """A plain copy of `value`, and whether it holds a `Foreign`. Raises `TooBig`."""
    has_foreign = False

    def convert(unusual: object, _schema: object, _at: Location) -> object:
        nonlocal has_foreign
        plain = _plain(unusual)
        has_foreign |= type(plain) is Foreign
        return plain

    copier = Copier(convert, max_bytes, max_depth)
    copy = copier.copy(value)
    # Escapes and digits were not counted. Only near the limit is it worth writing the text out.
    if 6 * copier.size + 24 * copier.numbers > max_bytes and json_size(copy) > max_bytes:
        raise too_large(max_bytes)
    return copy, has_foreign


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
            inner = [((*location, k), v) for k, v in entries if type(v) not in SCALARS]
            stack += reversed(inner)


def _plain(value: Any) -> object:
    """`value` as its built-in base type, or a `Foreign`. None of its own methods is called."""
    kind = type(value)
    if value is None or kind is bool:
        return value
    if issubclass(kind, str):
        return str.__str__(value)
    if issubclass(kind, int):
        return int.__int__(value)
    if issubclass(kind, float):
        number = float.__float__(value)
        if math.isfinite(number):
            return number
        return Foreign(number, "NaN" if math.isnan(number) else "infinity")
    if issubclass(kind, list):
        return list.copy(value)
    if issubclass(kind, tuple):
        return list(tuple.__iter__(value))
    if not issubclass(kind, dict):
        return Foreign(value, f"a value of type {kind.__name__}")
    for key in dict.keys(value):
        if not issubclass(type(key), str):
            return Foreign(value, f"an object with {_key_name(key)}")
    return {str.__str__(key): entry for key, entry in dict.items(value)}


def _key_name(key: object) -> str:
    if type(key) in (int, float, bool):
        return f"the key {cut(scalar_text(key), 20) or key} (keys must be text)"
    return f"a key of type {type(key).__name__} (keys must be text)"


def json_size(value: object) -> int:
    """The bytes that a plain value counts for against a limit."""
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=lambda _: 0)
    except ValueError:  # An integer longer than `str` will write.
        text = json_text(value)
    return len(text) if text.isascii() else len(text.encode("utf-8", "backslashreplace"))

"""A column of any Python values as data that a table can show and sort."""

import datetime as dt
import math
import re
import zlib
from collections.abc import Sized
from numbers import Number
from pathlib import PurePath
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.data import to_data
from askforms.authoring.values.plain import UNKNOWN, Schema, simpler
from askforms.core import Blob

#: The entries of lists and arrays that one column shows whole. Embeddings have far more.
MOST_ENTRIES = 500_000
MOST_BYTES = 256

_FLAT = frozenset({str, int, float, bool, type(None)})
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def column_data(values: list[Any], path: str) -> list[Any]:
    """The cells as JSON values, which is `values` itself if they all are. Others show as text."""
    kinds = set(map(type, values))
    floats = [value for value in values if type(value) is float] if float in kinds else []
    if kinds <= _FLAT and all(map(math.isfinite, floats)):
        return values
    data: list[Any] = to_data(_abridged(values), path=path, simplify=_simpler_or_text)
    if type(None) in kinds:  # Beside real gaps, NaN is something else.
        return [
            "NaN" if type(value) is float and math.isnan(value) else cell
            for value, cell in zip(values, data, strict=True)
        ]
    return data


def object_text(value: object) -> str:
    """What `print` shows, less any address in memory, which would differ from run to run."""
    try:
        text = str(value)
    except Exception:  # It is only being shown, and its type still says something.
        return type(value).__name__
    return type(value).__name__ if text == object.__repr__(value) else _ADDRESS.sub("", text)


def sort_ranks(values: list[Any], data: list[Any]) -> list[int | None] | None:
    """A number to sort each cell by, where `data` has text for values that have an order."""
    cells = list(zip(values, data, strict=True))
    spelt = {type(value) for value, cell in cells if type(cell) is str}
    if all(issubclass(kind, str | PurePath) or kind is dt.date for kind in spelt):
        return None
    ordered = [None if cell is None or cell == "NaN" else value for value, cell in cells]
    try:
        distinct = {value for value in ordered if value is not None}
        # Counted from zero, since the sign of a rank colours a column of changes.
        zero = next((z for kind, z in _ZEROS if all(isinstance(v, kind) for v in distinct)), None)
        ascending = sorted(distinct if zero is None else {*distinct, zero})
        ranks = {value: n for n, value in enumerate(ascending)}
    except (TypeError, ValueError, ArithmeticError):
        return None
    return [None if value is None else ranks[value] - ranks.get(zero, 0) for value in ordered]


_ZEROS: tuple[tuple[type, Any], ...] = ((Number, 0), (dt.timedelta, dt.timedelta(0)))


def _simpler_or_text(value: Any, schema: Schema) -> Any:
    if isinstance(value, Blob):
        return value.name
    if isinstance(value, bytes | bytearray | memoryview):
        content = bytes(value)
        if len(content) <= MOST_BYTES:
            return repr(content)
        # Files of one format start alike, so only the checksum tells them apart.
        return f"{content[:12]!r}… ({len(content):,} bytes, CRC {zlib.crc32(content):08x})"
    plainer = simpler(value, schema)
    return object_text(value) if plainer is UNKNOWN else plainer


def _abridged(values: list[Any]) -> list[Any]:
    """The values, with the ends of their lists counted and not shown if there are too many."""
    samples = {type(value): value for value in values}.items()
    kinds = {k for k, one in samples if isinstance(one, list | tuple) or foreign.is_array(one)}
    sizes = [_size(value) if type(value) in kinds else 0 for value in values] if kinds else []
    if sum(sizes) <= MOST_ENTRIES:
        return values
    most = max(3, MOST_ENTRIES // len(values))
    return [
        [*_head(value, most), f"… {size - most:,} more"] if size > most else value
        for value, size in zip(values, sizes, strict=True)
    ]


def _size(value: Sized) -> int:
    return getattr(value, "size", None) or len(value)


def _head(value: Any, count: int) -> list[Any]:
    if foreign.is_a(value, "numpy", "ndarray"):
        return foreign.elements(value.ravel()[:count])
    return foreign.elements(value[:count]) if foreign.is_array(value) else list(value[:count])

"""A long column of numbers as their bytes, since writing out their digits is the slow part."""

import base64
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, overload

from askforms.core.widgets.editing.column import CellText

#: By the name of a sort of number: its code in `struct`, and the text of a NaN.
_SORTS = {"int64": ("q", None), "float64": ("d", None), "float64 with NaN": ("d", "NaN")}
_SIZE = 8


@dataclass(frozen=True)
class Packed(Sequence[CellText]):
    """The text of each number, made when it is read."""

    sort: str
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, sort: str, numbers: list[Any]) -> Self | None:
        """`None` if one is missing or too large."""
        try:
            return cls(sort, struct.pack(f"<{len(numbers)}{_SORTS[sort][0]}", *numbers))
        except struct.error:
            return None

    def to_data(self) -> dict[str, str]:
        return {self.sort: base64.b64encode(self.content).decode()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self | None:
        try:
            [(sort, text)] = data.items()
            return cls(sort, base64.b64decode(text)) if sort in _SORTS else None
        except (TypeError, ValueError):
            return None

    def __len__(self) -> int:
        return len(self.content) // _SIZE

    def __iter__(self) -> Iterator[CellText]:
        return iter(self[:])

    @overload
    def __getitem__(self, at: int) -> CellText: ...
    @overload
    def __getitem__(self, at: slice) -> list[CellText]: ...
    def __getitem__(self, at: int | slice) -> CellText | list[CellText]:
        rows, (code, nan) = range(len(self))[at], _SORTS[self.sort]
        if isinstance(rows, int):
            return self[rows : rows + 1][0]
        if rows.step != 1:
            return list(map(self.__getitem__, rows))
        numbers = struct.unpack_from(f"<{len(rows)}{code}", self.content, rows.start * _SIZE)
        return [nan if text == "nan" else text for text in map(repr, numbers)]

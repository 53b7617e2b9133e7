"""The rows of a frame as dicts, read a few at a time, so that a large frame is never copied."""

import collections
from collections.abc import Iterator
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.plain import records
from askforms.core.messages.wording import hint

_CHUNK = 500
_KEPT_CHUNKS = 8


class FrameRows:
    def __init__(self, frame: Any) -> None:
        self._is_pandas = foreign.is_a(frame, "pandas", "DataFrame")
        #: The rows and columns as they are now, whatever `on_answer` does to the caller's frame.
        self.frame = frame.copy(deep=False) if self._is_pandas else frame.clone()
        names = list(frame.columns)
        self.names: list[Any] = (
            names if len(set(names)) == len(names) else foreign.distinct(map(str, names))
        )
        self._chunks: collections.OrderedDict[int, list[dict[Any, Any]]] = collections.OrderedDict()

    def __len__(self) -> int:
        return len(self.frame)

    def __getitem__(self, position: int) -> dict[Any, Any]:
        start = position - position % _CHUNK
        self._chunks[start] = self._chunks.pop(start, []) or self._read(start)
        if len(self._chunks) > _KEPT_CHUNKS:
            self._chunks.popitem(last=False)
        return dict(self._chunks[start][position - start])

    def __iter__(self) -> Iterator[dict[Any, Any]]:
        for start in range(0, len(self), _CHUNK):
            yield from self._read(start)

    def column(self, name: object) -> list[Any]:
        """The cells of a column, or of a level of a pandas index."""
        if name in self.names:
            return self._cells(self.frame, self.names.index(name))
        levels = [n for n in self.frame.index.names if n is not None] if self._is_pandas else []
        if name in levels:
            return list(self.frame.index.get_level_values(name).tolist())
        advice = hint(name, [str(one) for one in (*self.names, *levels)], "Use")
        raise ValueError(f"annotate: id={name!r} is not a column of the frame.{advice}")

    def _read(self, start: int) -> list[dict[Any, Any]]:
        part = (self.frame.iloc if self._is_pandas else self.frame)[start : start + _CHUNK]
        cells = {name: self._cells(part, number) for number, name in enumerate(self.names)}
        return records(cells, min(_CHUNK, len(self) - start))

    def _cells(self, frame: Any, number: int) -> list[Any]:
        column = frame.iloc[:, number] if self._is_pandas else frame.to_series(number)
        return list(column.to_list())

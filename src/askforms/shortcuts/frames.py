"""Results as pandas and polars frames, with every cell as it was."""

import sys
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from askforms.authoring.shapes import same
from askforms.authoring.values import foreign


class DataFrame(Protocol):
    """What type checkers know either library's frame by, since neither need be installed."""

    @property
    def columns(self) -> Any: ...

    def drop(self, *args: Any, **kwargs: Any) -> Any: ...

    def join(self, *args: Any, **kwargs: Any) -> Any: ...


Frame = TypeVar("Frame", bound=DataFrame)
Frame_co = TypeVar("Frame_co", bound=DataFrame, covariant=True)


class Series(Protocol[Frame_co]):
    """Likewise a Series."""

    def to_frame(self) -> Frame_co: ...


def rows_at(frame: Any, positions: list[int]) -> Any:
    return frame.iloc[positions] if _is_pandas(frame) else frame[positions]


def row_at(frame: Any, position: int) -> Any:
    """A Series for pandas, and a dict for polars."""
    if not _is_pandas(frame):
        return frame.row(position, named=True)
    if len(set(frame.dtypes)) <= 1:
        return frame.iloc[position]
    # `iloc` would find one dtype for all the cells, and so round a large integer beside a float.
    cells = _objects([frame.iat[position, n] for n in range(frame.shape[1])])
    name = frame.index[position]
    return sys.modules["pandas"].Series(cells, index=frame.columns, name=name, dtype=object)


def with_columns(frame: Any, columns: Mapping[str, tuple[list[Any], list[Any]]]) -> Any:
    """A copy with more columns. Each is given as its cells, and the values that it could hold."""
    if not _is_pandas(frame):
        return frame.with_columns(_polars_column(name, *column) for name, column in columns.items())
    result = frame.copy()
    for name, (cells, possible) in columns.items():
        # By position: `join` would multiply the rows that share an index label.
        result[name] = cells if _is_uniform(possible) else _objects(cells)
    return result


def _polars_column(name: str, cells: list[Any], possible: list[Any]) -> Any:
    polars, present = sys.modules["polars"], [value for value in possible if value is not None]
    if _is_uniform(present):
        try:
            dtype = polars.Series(present, strict=len(set(map(type, present))) == 1).dtype
            return polars.Series(name, cells, dtype=dtype, strict=False)
        except (TypeError, ValueError, OverflowError, polars.exceptions.PolarsError):
            pass  # such as half a surrogate pair in a note, which only an object can hold
    return polars.Series(name, cells, dtype=polars.Object)


def _is_uniform(values: list[Any]) -> bool:
    """Whether one dtype holds them all exactly."""
    kinds = set(map(type, values))
    return len(kinds) == 1 or (
        kinds == {int, float} and all(abs(v) < 1e308 and same(float(v), v) for v in values)
    )


def _objects(cells: list[Any]) -> Any:
    return sys.modules["numpy"].fromiter(cells, dtype=object, count=len(cells))


def _is_pandas(frame: Any) -> bool:
    return foreign.is_a(frame, "pandas", "DataFrame")

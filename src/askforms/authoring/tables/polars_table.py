"""A polars DataFrame as a table. Cells are moved by position, so that none is ever converted."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from askforms.authoring.tables.table import UNHELD, Patch, Table, held, require_same
from askforms.authoring.tables.typed import Typed, inferred, one_of
from askforms.core.widgets.editing import times
from askforms.core.widgets.editing.column import CellText, Column

_TICKS = {"ms": 10**6, "us": 10**3, "ns": 1}
_MOST_SUGGESTIONS = 1000


class PolarsTable(Table):
    def __init__(self, frame: Any) -> None:
        self._frame, self.length, self.keys = frame.clone(), frame.height, list(frame.columns)

    def values(self, key: str) -> list[Any]:
        return list(self._frame[key].to_list())

    def typed(self, key: str) -> Typed:
        polars, series = sys.modules["polars"], self._frame[key]
        dtype, name = series.dtype, str(series.dtype)
        if dtype.is_integer():
            size = 2 ** int(name.removeprefix("U").removeprefix("Int"))
            low = 0 if dtype.is_unsigned_integer() else -size // 2
            rules = {"type": "integer", "minimum": low, "maximum": low + size - 1}
            return Typed(Column(key, "integer", rules=rules))
        if dtype.is_float():
            return Typed(Column(key, "number", bits=int(name.removeprefix("Float"))), has_nan=True)
        if dtype == polars.Decimal:
            return Typed(Column(key, "decimal", digits=dtype.precision or 38, places=dtype.scale))
        if dtype == polars.Enum:
            return one_of(key, dtype.categories.to_list())
        if dtype == polars.Categorical:
            seen = series.drop_nulls().unique(maintain_order=True).head(_MOST_SUGGESTIONS)
            return Typed(Column(key, options=seen.to_list(), free=True))
        if dtype in (polars.Datetime, polars.Duration):
            kind, zone = name.partition("(")[0].lower(), getattr(dtype, "time_zone", None) or ""
            return Typed(Column(key, kind, tick=_TICKS[dtype.time_unit], width=64, zone=zone))
        if dtype == polars.Time:
            return Typed(Column(key, "time", tick=1))
        if plain := {"String": "text", "Boolean": "boolean", "Date": "date"}.get(name):
            return Typed(Column(key, plain))
        typed = inferred(key, self.values(key))
        if dtype == polars.Object or typed.column.type == "opaque":
            return typed
        return typed.changed(type="json" if dtype.is_nested() else "opaque")

    def texts(self, typed: Typed) -> Sequence[CellText]:
        """Python's own times stop at microseconds, so these are written from their counts."""
        polars, column = sys.modules["polars"], typed.column
        series = self._frame[column.key]
        if series.dtype == polars.Datetime:
            style = "%Y-%m-%d %H:%M:%S%.f" + "%:z" * bool(column.zone)
            return list(series.dt.to_string(style).to_list())
        if series.dtype in (polars.Duration, polars.Time):
            write = times.time_text if column.type == "time" else times.duration_text
            return [None if n is None else write(n * column.tick) for n in series.to_physical()]
        if series.dtype.is_integer() or series.dtype in (polars.Date, polars.Enum):
            return list(series.cast(polars.String).to_list())
        return super().texts(typed)

    def holds_anything(self, key: str) -> bool:
        return bool(self._frame[key].dtype == sys.modules["polars"].Object)

    def can_restore(self, key: str, before: Table) -> bool:
        if not isinstance(before, PolarsTable) or key not in before.keys:
            return False
        return bool(self._frame[key].dtype == before._frame[key].dtype)

    def rebuilt(self, sources: list[int | None], patches: dict[str, Patch], before: Any) -> Any:
        if not self.keys:
            return self._frame.head(len(sources))
        moved = sources != list(range(self.length))
        return sys.modules["polars"].DataFrame(
            [
                self._patched(key, sources, patches[key], before)
                if key in patches
                else _gathered([self._frame[key]], sources)
                if moved
                else self._frame[key].clone()
                for key in self.keys
            ]
        )

    def _patched(self, key: str, sources: list[int | None], patch: Patch, before: Any) -> Any:
        own, errors = self._frame[key], (*UNHELD, sys.modules["polars"].exceptions.PolarsError)
        earlier = [before._frame[key]] if patch.restored else []
        new = held(key, patch, partial(_series_of, patch.typed, own.dtype), errors)
        picks = patch.picks(sources, len(own), sum(map(len, earlier)))
        return _gathered([own, *earlier, new], picks)


def _gathered(parts: list[Any], picks: list[Any]) -> Any:
    polars, name = sys.modules["polars"], parts[0].name
    if parts[0].dtype == polars.Object:  # which cannot be joined
        pool = [cell for part in parts for cell in part.to_list()]
        return polars.Series(name, [pool[n] for n in picks], dtype=polars.Object)
    return polars.concat([part.alias(name) for part in parts]).gather(
        polars.Series(picks, dtype=polars.UInt32)
    )


def _series_of(typed: Typed, dtype: Any, parsed: list[Any]) -> Any:
    """The values in that dtype. Raises if that would change one."""
    polars = sys.modules["polars"]
    if dtype in (polars.Datetime, polars.Duration, polars.Time):
        exact = [one.instant if isinstance(one, times.Moment) else one for one in parsed]
        counts = [None if one is None else one // typed.column.tick for one in exact]
        return polars.Series(counts, dtype=polars.Int64).cast(dtype)
    if all(one is None for one in parsed) and dtype != polars.Object:
        return polars.Series([], dtype=dtype).clear(len(parsed))
    values = list(map(typed.value, parsed))
    series = polars.Series(values, dtype=dtype)
    if series.dtype != dtype:
        raise TypeError("The values are of another type.")
    require_same(typed, values, series.to_list())
    return series

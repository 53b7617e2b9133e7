"""A pandas DataFrame as a table. Cells are moved by position, so that none is ever converted."""

import sys
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from askforms.authoring.tables.table import UNHELD, Patch, Table, held, require_same
from askforms.authoring.tables.typed import Typed, inferred, one_of, zone_name
from askforms.authoring.values import foreign
from askforms.core.widgets.editing import times
from askforms.core.widgets.editing.column import CellText, Column

_TICKS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}


class PandasTable(Table):
    def __init__(self, frame: Any) -> None:
        self._frame, self.length = frame.copy(), len(frame)
        self._names, self._levels = foreign.pandas_names(frame)
        self.keys = [*self._levels, *self._names]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_series"}

    @cached_property
    def _series(self) -> dict[str, Any]:
        frame, pandas = self._frame, sys.modules["pandas"]
        levels = map(frame.index.get_level_values, range(len(self._levels)))
        arrays = [*levels, *(column for _, column in frame.items())]
        return {
            key: pandas.Series(one.array, dtype=one.dtype, copy=False)
            for key, one in zip(self.keys, arrays, strict=True)
        }

    def values(self, key: str) -> list[Any]:
        series = self._series[key]
        if isinstance(series.dtype, sys.modules["pandas"].StringDtype):
            return list(series.to_numpy(dtype=object, na_value=None))
        return list(series.tolist())

    def typed(self, key: str) -> Typed:
        typed = _typed(key, self._series[key])
        if key not in self._levels:
            return typed
        required = typed.column.required and not self._is_numbered
        return typed.changed(index=True, readonly=True, required=required)

    def texts(self, typed: Typed) -> Sequence[CellText]:
        series = self._series[typed.column.key]
        if _is_temporal(series) and typed.column.type == "datetime":
            return _moment_texts(series, typed.column.days)
        if typed.column.type == "choice" and series.dtype == "category":
            options: list[CellText] = [*typed.column.options, None]  # A gap has the code -1.
            return list(map(options.__getitem__, series.cat.codes.tolist()))
        return super().texts(typed)

    def holds_anything(self, key: str) -> bool:
        return bool(self._series[key].dtype == object)

    def can_restore(self, key: str, before: Table) -> bool:
        if not isinstance(before, PandasTable) or key not in before.keys:
            return False
        return bool(self._series[key].dtype == before._series[key].dtype)

    @property
    def has_labels(self) -> bool:
        """Whether its index does more than count the rows."""
        return bool(self._levels)

    def dicts(self) -> list[dict[Any, Any]]:
        """With the index, unless that is only the numbers that some rows once had."""
        if self._levels and self._is_numbered and self._frame.index.name is None:
            return [{key: row[key] for key in self._names} for row in super().dicts()]
        return super().dicts()

    def key_of(self, name: object) -> str:
        return name if isinstance(name, str) and name else foreign.heading(name) or "column"

    def rebuilt(self, sources: list[int | None], patches: dict[str, Patch], before: Any) -> Any:
        frame = self._frame
        if sources == list(range(self.length)):
            result, index = frame.copy(), frame.index
        elif None not in sources:
            result = frame.take(sources).copy()
            index = result.index
        else:
            result = frame.reset_index(drop=True)
            rows = [source or 0 for source in sources]
            result = result.take(rows).copy() if self.length else result.reindex(range(len(rows)))
            index = self._index(sources, patches, before)
        result.index = sys.modules["pandas"].RangeIndex(len(sources))
        for number, key in enumerate(self._names):
            if key in patches:
                result.isetitem(number, self._patched(key, sources, patches[key], before))
        result.index = index
        return result

    @property
    def _is_numbered(self) -> bool:
        """Whether a new row can be given the next number."""
        return bool(self._frame.index.nlevels == 1 and self._frame.index.dtype.kind in "iu")

    def _index(self, sources: list[int | None], patches: dict[str, Patch], before: Any) -> Any:
        pandas, old = sys.modules["pandas"], self._frame.index
        if not self._levels:
            unused = iter(range(self.length, self.length + len(sources)))
            labels = [next(unused) if source is None else source for source in sources]
            counts = labels == list(range(len(labels)))
            return pandas.RangeIndex(len(labels)) if counts else pandas.Index(labels)
        if self._is_numbered:
            self._number(patches[self._levels[0]], before)
        columns = [self._patched(key, sources, patches[key], before) for key in self._levels]
        levels = [pandas.Index(one.array, dtype=one.dtype, tupleize_cols=False) for one in columns]
        index = levels[0] if old.nlevels == 1 else pandas.MultiIndex.from_arrays(levels)
        return index.set_names(list(old.names))

    def _number(self, patch: Patch, before: Any) -> None:
        key = self._levels[0]
        earlier = before.values(key) if before is not None and key in before.keys else []
        taken = [*self.values(key), *earlier, *patch.parsed.values()]
        number = max((label for label in taken if type(label) is int), default=-1)
        for position, label in patch.parsed.items():
            if label is None:
                patch.parsed[position] = number = number + 1

    def _patched(self, key: str, sources: list[int | None], patch: Patch, before: Any) -> Any:
        own = self._series[key]
        earlier = before._series[key] if patch.restored else own.iloc[:0]
        new = held(key, patch, partial(_series_of, patch.typed, own))
        parts = [part for part in (own, earlier, new) if len(part)]
        # Not `concat`, which looks for a better dtype among objects.
        pool = type(own.array)._concat_same_type([part.array for part in parts])
        cells = pool.take(patch.picks(sources, len(own), len(earlier)))
        return sys.modules["pandas"].Series(cells, dtype=own.dtype)


def _is_temporal(series: Any) -> bool:
    return foreign.is_a(series.array, "pandas.arrays", "DatetimeArray", "TimedeltaArray")


def _typed(key: str, series: Any) -> Typed:
    numpy, pandas, dtype = sys.modules["numpy"], sys.modules["pandas"], series.dtype
    if isinstance(dtype, pandas.CategoricalDtype):
        return one_of(key, dtype.categories.tolist())
    if isinstance(dtype, pandas.StringDtype):
        return Typed(Column(key))
    if _is_temporal(series):
        tick, zone = _TICKS[series.dt.unit], getattr(dtype, "tz", None)
        if dtype.kind == "m":
            return Typed(Column(key, "duration", tick=tick, width=64))
        counts = series.dropna().array.asi8
        days = zone is None and len(counts) > 0 and not (counts % (times.DAY // tick)).any()
        name = zone_name(zone) if zone else ""
        return Typed(Column(key, "datetime", tick=tick, width=64, zone=name, days=days))
    stored, required = getattr(dtype, "numpy_dtype", dtype), not _holds_gaps(dtype)
    kind = stored.kind if isinstance(stored, numpy.dtype) else "O"
    if kind == "b":
        return Typed(Column(key, "boolean", required=required))
    if kind in "iu":
        limits = numpy.iinfo(stored)
        rules = {"type": "integer", "minimum": int(limits.min), "maximum": int(limits.max)}
        return Typed(Column(key, "integer", required=required, rules=rules))
    if kind == "f" and stored.itemsize <= 8:
        return Typed(Column(key, "number", bits=8 * stored.itemsize))
    return inferred(key, series.tolist()).changed(required=required)


def _holds_gaps(dtype: Any) -> bool:
    if isinstance(dtype, sys.modules["numpy"].dtype):
        return dtype.kind in "fcmMO"
    try:
        gap = sys.modules["pandas"].Series([None], dtype=dtype)
    except UNHELD:
        return False
    return bool(gap.dtype == dtype and gap.isna().all())


def _series_of(typed: Typed, like: Any, parsed: list[Any]) -> Any:
    """The values in the dtype of `like`. Raises if that would change one."""
    numpy, pandas = sys.modules["numpy"], sys.modules["pandas"]
    if _is_temporal(like):
        exact = [one.instant if isinstance(one, times.Moment) else one for one in parsed]
        counts = [-(2**63) if one is None else one // typed.column.tick for one in exact]
        stored = f"{like.dtype.kind}8[{like.dt.unit}]"
        series = pandas.Series(numpy.array(counts, dtype="int64").view(stored))
        zone = getattr(like.dtype, "tz", None)
        return series.dt.tz_localize("UTC").dt.tz_convert(zone) if zone else series
    values = list(map(typed.value, parsed))
    if like.dtype == object:
        return pandas.Series(numpy.fromiter(values, object, len(values)), dtype=object)
    if like.dtype == "category":
        codes = {option: code for code, option in enumerate(typed.column.options)}
        found = [codes.get(one, -1) for one in parsed]
        return pandas.Series(pandas.Categorical.from_codes(found, dtype=like.dtype))
    series = pandas.Series(values, dtype=like.dtype)
    require_same(typed, values, series.tolist())
    return series


def _moment_texts(series: Any, days: bool) -> list[CellText]:
    numpy, tick = sys.modules["numpy"], _TICKS[series.dt.unit]
    wall = (series.dt.tz_localize(None) if series.dt.tz else series).to_numpy()
    gaps, counts = numpy.isnat(wall), wall.view("int64")
    written = numpy.datetime_as_string(wall, unit="D" if days else "s").tolist()
    texts: list[Any] = written if days else [text.replace("T", " ") for text in written]
    fractions = numpy.where(gaps, 0, counts % (times.SECOND // tick) * tick)
    for row in numpy.flatnonzero(fractions).tolist():
        texts[row] += f".{fractions[row]:09}".removesuffix("000")
    if series.dt.tz:
        offsets = ((counts - series.array.asi8) * tick).tolist()
        spelt = {offset: times.offset_text(offset) for offset in set(offsets)}
        texts = [text + spelt[offset] for text, offset in zip(texts, offsets, strict=True)]
    for row in numpy.flatnonzero(gaps).tolist():
        texts[row] = None
    return texts

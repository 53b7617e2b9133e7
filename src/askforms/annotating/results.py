"""The work so far, as the caller gets it."""

import contextlib
import copy
import sys
from typing import Any

from askforms.annotating.run import Run
from askforms.authoring.values import foreign

_NULLABLE = {int: "Int64", bool: "boolean"}


def work_of(run: Run) -> Any:
    """A copy of the frame with a column for each field, or else a dict for each item done."""
    marks = run.ledger.saved | run.ledger.unsaved
    done = {position: mark.values for position, mark in marks.items() if mark.values is not None}
    if run.items.rows is None:
        given = run.items.as_given() if done else ()
        return [{"id": _own(id), **copy.deepcopy(done[at])} for id, at in given if at in done]
    rows = [done.get(position) for _, position in run.items.as_given()]
    frame = run.items.rows.frame
    is_pandas = foreign.is_a(frame, "pandas", "DataFrame")
    result = frame.copy() if is_pandas else frame
    for name, possible in run.forms.fields.items():
        cells = [None if row is None else row.get(name) for row in rows]
        present = [
            one for one in (*possible, *(v.get(name) for v in done.values())) if one is not None
        ]
        if is_pandas:
            # By position: a Series would be matched with the index, whose labels may repeat.
            result[name] = _pandas_column(cells, present)
        else:
            result = result.with_columns(_polars_column(name, cells, present))
    return result


def _own(id: Any) -> Any:
    return foreign.from_numpy(id) if foreign.is_a(id, "numpy", "integer", "str_") else id


def _pandas_column(cells: list[Any], present: list[Any]) -> Any:
    pandas, kinds = sys.modules["pandas"], set(map(type, present))
    if kinds == {int, float} and all(abs(number) < 2**53 for number in present):
        kinds = {float}
    kind = kinds.pop() if len(kinds) == 1 else object
    with contextlib.suppress(OverflowError, TypeError, ValueError):
        if kind is float or (kind in _NULLABLE and None not in cells):
            return pandas.Series(cells, dtype=kind).array
        if kind in _NULLABLE:  # A gap would turn 1 into 1.0.
            return pandas.array(cells, dtype=_NULLABLE[kind])
        if kind is str and (text := pandas.Series(present[:1]).dtype).name != "object":
            return pandas.array(cells, dtype=text)
    return sys.modules["numpy"].fromiter(cells, dtype=object, count=len(cells))


def _polars_column(name: str, cells: list[Any], present: list[Any]) -> Any:
    polars, kinds = sys.modules["polars"], set(map(type, present))
    with contextlib.suppress(TypeError, ValueError, OverflowError, polars.exceptions.PolarsError):
        if len(kinds) <= 1 or kinds == {int, float}:
            # An empty list tells nothing of its entries, so those go last.
            typical = sorted(present, key=lambda value: value == [])
            dtype = polars.Series(typical, strict=False).dtype
            column = polars.Series(name, cells, dtype=dtype, strict=False)
            if column.to_list() == cells:
                return column
    return polars.Series(name, cells, dtype=polars.Object)

"""The content of other libraries' objects, as plain values that stay the same in each version."""

import math
import sys
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import figure_of, pixels_of

#: A kind of value and what it consists of. With no kind, it is the same as those parts.
Content = tuple[str, Any]

PRIVATE = "a model's private attributes"

_MODES_V1 = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")
_ORIENTATION = 0x0112


def content_of(value: Any, beyond_v1: dict[str, None]) -> Content | None:
    """`None` for a value of no known library. Notes in `beyond_v1` what no compiled form holds."""
    if foreign.is_missing_marker(value):
        return "", None
    if foreign.is_a(value, "numpy", "ndarray", "generic"):
        return _numpy(value)
    if foreign.is_a(value, "PIL.Image", "Image"):
        if value.mode not in _MODES_V1:
            beyond_v1[f"the exact values in an image of mode {value.mode}"] = None
        colours = [value.getpalette("RGBA"), value.info.get("transparency")]
        turn = value.getexif().get(_ORIENTATION)
        return "image", [value.mode, value.size, value.tobytes(), colours, turn]
    if (figure := figure_of(value)) is not None:
        part = next((n for n, axes in enumerate(figure.axes) if axes is value), None)
        return "figure", [pixels_of(figure), part]
    if foreign.is_model_class(type(value)):
        private = value.__pydantic_private__ or {}
        if private:
            beyond_v1[PRIVATE] = None
        if any(field.exclude for field in type(value).model_fields.values()):
            beyond_v1["a model's excluded fields"] = None
        fields = dict(iter(value)) | ({"id": None} if foreign.has_made_up_id(value) else {})
        return "model", [type(value).__name__, fields, private]
    if foreign.is_a(value, "pydantic.networks", "_BaseUrl", "_BaseMultiHostUrl", "Url"):
        return "", str(value)
    return _pandas(value) or _polars(value)


def _numpy(value: Any) -> Content:
    if value.dtype.names:
        return "", {name: value[name] for name in value.dtype.names}
    if foreign.is_a(value, "numpy.ma", "MaskedArray"):
        return "masked", [value.data, sys.modules["numpy.ma"].getmaskarray(value)]
    kind = value.dtype.kind
    if kind in "mM":
        return "times", value.astype(str).tolist()
    if kind in "fc" and value.dtype.char in "gG":  # No Python number holds it, and it has padding.
        return "long", value.astype(str).tolist()
    if value.ndim < 2 or kind not in "biufc":
        return "", value.tolist()
    portable = value.astype(value.dtype.newbyteorder("<"), copy=False)
    return "array", [portable.dtype.str, value.shape, portable.tobytes()]


def _pandas(value: Any) -> Content | None:
    # No dtype is hashed: pandas has changed which one it infers for the same text and times.
    if foreign.is_a(value, "pandas", "DataFrame"):
        columns = [_cells(value.iloc[:, n]) for n in range(value.shape[1])]
        return "frame", [value.columns, value.index, columns]
    if foreign.is_a(value, "pandas", "Series"):
        return "series", [value.name, value.index, _cells(value)]
    if foreign.is_a(value, "pandas", "Index"):
        return "index", [list(value.names), _cells(value)]
    if foreign.is_a(value, "pandas.api.extensions", "ExtensionArray"):
        return "", _cells(value)
    if foreign.is_a(value, "pandas", "Period"):
        return "period", [value.start_time, value.end_time.floor("s")]
    if foreign.is_a(value, "pandas", "Interval"):
        return "interval", [value.left, value.right, value.closed]
    return None


def _cells(column: Any) -> Any:
    cells = [None if type(c) is float and math.isnan(c) else c for c in column.tolist()]
    ordered = getattr(column.dtype, "ordered", False)
    return {"cells": cells, "order": column.dtype.categories.tolist()} if ordered else cells


def _polars(value: Any) -> Content | None:
    if foreign.is_a(value, "polars", "DataFrame"):
        return "columns", value.get_columns()
    if not foreign.is_a(value, "polars", "Series"):
        return None
    # `to_list` stops at microseconds.
    fine = getattr(value.dtype, "time_unit", None) == "ns" or str(value.dtype) == "Time"
    rest = (value.to_physical() % 1000).to_list() if fine else []
    return "column", [value.name, value.to_list(), rest if any(rest) else None]

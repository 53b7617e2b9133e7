"""Recognise and read other libraries' objects, without importing the libraries."""

import contextlib
import dataclasses
import struct
import sys
import typing
from collections.abc import Iterable
from datetime import time
from typing import Any

from askforms.core import v1


def is_a(value: object, module: str, *classes: str) -> bool:
    """Whether `value` is one of a module's classes. It cannot be, if nobody has imported it."""
    loaded = sys.modules.get(module)
    return loaded is not None and any(
        isinstance(value, getattr(loaded, name, ())) for name in classes
    )


def is_frame(value: object) -> bool:
    return is_a(value, "pandas", "DataFrame") or is_a(value, "polars", "DataFrame")


def is_series(value: object) -> bool:
    return is_a(value, "pandas", "Series") or is_a(value, "polars", "Series")


def is_model_class(value: object) -> bool:
    main = sys.modules.get("pydantic.main")
    return main is not None and isinstance(value, type) and issubclass(value, main.BaseModel)


def is_pydantic_class(value: object) -> bool:
    """Whether pydantic validates it: a model, one of its dataclasses, or a type such as a URL."""
    if not isinstance(value, type) or "pydantic" not in sys.modules:
        return False
    own = value.__module__.startswith("pydantic") or "__pydantic_validator__" in vars(value)
    return own or hasattr(value, "__get_pydantic_core_schema__")


def is_typed_dict(value: object) -> bool:
    """Of `typing` or of `typing_extensions`."""
    return isinstance(value, type) and issubclass(value, dict) and hasattr(value, "__total__")


def is_model_source(value: object) -> bool:
    """Whether a form can be drawn from it: a model, a dataclass, a typed dict or a function."""
    if isinstance(cls := typing.get_origin(value) or value, type):
        return is_model_class(cls) or is_typed_dict(cls) or dataclasses.is_dataclass(cls)
    return (
        callable(value) and not dataclasses.is_dataclass(value) and typing.get_origin(value) is None
    )


def is_secret(value: object) -> bool:
    return is_a(value, "pydantic.types", "SecretStr", "SecretBytes", "Secret")


def has_made_up_id(value: Any) -> bool:
    """Whether it is a LangChain message that was given no id, and so has a new one in every run."""
    return is_a(value, "langchain_core.messages.base", "BaseMessage") and str(value.id)[:3] == "lc_"


def is_missing_marker(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    if pandas is not None and (value is pandas.NA or value is pandas.NaT):
        return True
    return is_a(value, "numpy.ma.core", "MaskedConstant")


def type_name(value: object) -> str:
    """A value's type as people write it: `dict`, `pandas.Series`."""
    library = type(value).__module__.partition(".")[0]
    name = type(value).__name__
    return name if library in ("builtins", "__main__") else f"{library}.{name}"


@dataclasses.dataclass(frozen=True)
class Frame:
    """A DataFrame by columns, under distinct names. The cells are not yet JSON values."""

    columns: dict[str, list[Any]]
    #: The levels of a pandas index, unless it only counts the rows.
    index: dict[str, list[Any]]
    length: int
    #: For the columns whose type has an order of its own, a number for each cell to sort by.
    orders: dict[str, list[Any]]


def read_frame(frame: Any) -> Frame:
    return _read_polars(frame) if is_a(frame, "polars", "DataFrame") else _read_pandas(frame)


def _read_polars(frame: Any) -> Frame:
    polars, columns, orders = sys.modules["polars"], {}, {}
    for column in frame:
        fine = getattr(column.dtype, "time_unit", None) == "ns" or column.dtype == polars.Time
        # Python's own times stop at microseconds.
        fine = fine and not v1.active() and (column.to_physical() % 1000 != 0).any()
        style = "polars" if isinstance(column.dtype, polars.Duration) else "iso:strict"
        columns[column.name] = elements(column.dt.to_string(style) if fine else column)
        if fine or isinstance(column.dtype, polars.Enum):
            orders[column.name] = column.to_physical().to_list()
    return Frame(columns, {}, frame.height, orders)


def pandas_names(frame: Any) -> tuple[list[str], list[str]]:
    """Distinct names for the columns, and for the levels of the index unless it only counts."""
    index, width = frame.index, len(frame.columns)
    counts = index.names == [None] and index.equals(sys.modules["pandas"].RangeIndex(len(index)))
    counts = counts and (v1.active() or index.inferred_type != "boolean")  # False equals 0.
    names = distinct(
        [heading(name) or "column" for name in frame.columns]
        + [heading(name) or "index" for name in ([] if counts else index.names)]
    )
    return names[:width], names[width:]


def _read_pandas(frame: Any) -> Frame:
    index, (own, of_levels) = frame.index, pandas_names(frame)
    names, width = own + of_levels, len(own)
    levels = map(index.get_level_values, range(len(of_levels)))
    arrays = dict(zip(names, [*(frame.iloc[:, n] for n in range(width)), *levels], strict=True))
    return Frame(
        {name: elements(arrays[name]) for name in names[:width]},
        {name: elements(arrays[name]) for name in names[width:]},
        len(index),
        {
            name: [None if code < 0 else code for code in column.array.codes.tolist()]
            for name, column in arrays.items()
            if is_a(column.array, "pandas", "Categorical") and column.dtype.ordered
        },
    )


def heading(name: object) -> str:
    """A column's name as text."""
    parts = name if isinstance(name, tuple) else (name,)
    return " / ".join(str(part) for part in parts if part is not None and str(part))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with `a (2)` for a second `a`."""
    names = list(names)
    taken, counts, result = set(names), dict[str, int](), []
    for name in names:
        counts[name] = counts.get(name, 0) + 1
        if counts[name] > 1:
            while f"{name} ({counts[name]})" in taken:
                counts[name] += 1
            name = f"{name} ({counts[name]})"
            taken.add(name)
        result.append(name)
    return result


def is_array(value: object) -> bool:
    return (
        (is_a(value, "numpy", "ndarray") and getattr(value, "ndim", 0) > 0)
        or is_a(value, "pandas", "Series", "Index")
        or is_a(value, "pandas.api.extensions", "ExtensionArray")
        or is_a(value, "polars", "Series")
    )


def elements(array: Any) -> list[Any]:
    """The elements of a Series, an Index or a NumPy array."""
    kind = str(array.dtype).lower()
    if is_a(array, "numpy", "ndarray"):
        # `tolist` would turn nanosecond times into integers, and records into bare tuples.
        if array.ndim > 1:
            return list(
                sys.modules["numpy"].asarray(array) if is_a(array, "numpy", "matrix") else array
            )
        exact = array.dtype.kind not in "mMV" and kind not in ("float16", "float32")
        return list(array.tolist() if exact else array)
    cells: list[Any] = array.to_list() if hasattr(array, "to_list") else array.tolist()
    if kind in ("float16", "float32"):
        # Widened as it is, the float32 that prints as 0.1 would show as 0.10000000149.
        return [_shortest_single(cell, kind) if type(cell) is float else cell for cell in cells]
    if kind.startswith("datetime64") and "," not in kind and _are_days(cells):
        return [cell if is_missing_marker(cell) else cell.date() for cell in cells]
    return cells


def _shortest_single(cell: float, kind: str) -> float:
    code = "e" if kind == "float16" else "f"
    packed = struct.pack(code, cell)
    for digits in range(3, 9):
        short = float(f"{cell:.{digits}g}")
        with contextlib.suppress(OverflowError):
            if struct.pack(code, short) == packed:
                return short
    return cell


def _are_days(stamps: list[Any]) -> bool:
    # Not by `normalize`, which overflows. And Python's dates end at the year 9999.
    return all(
        is_missing_marker(at)
        or (0 < at.year < 10_000 and at.time() == time.min and not at.nanosecond)
        for at in stamps
    )


def from_numpy(scalar: Any) -> object:
    """A NumPy scalar as the Python value that prints the same."""
    if scalar.dtype.names:
        return {name: scalar[name] for name in scalar.dtype.names}
    if scalar.dtype.kind == "f":
        return float(str(scalar))
    if scalar.dtype.kind in "mM" and isinstance(scalar.item(), int):
        return scalar.astype(f"{scalar.dtype.kind}8[us]").item()
    if scalar.dtype.kind == "c":
        return complex(scalar)
    return scalar.item()

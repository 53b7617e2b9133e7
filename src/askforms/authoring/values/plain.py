"""One Python value, a step nearer to JSON; and the ids of rows."""

import dataclasses
import datetime as dt
import enum
import math
import re
import uuid
from collections import deque
from collections.abc import KeysView, Mapping, Set, ValuesView
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import Any

from askforms.answer import MASK
from askforms.authoring.values import foreign
from askforms.core import Blob

Schema = Mapping[str, Any]

#: What `simpler` gives for a value that it does not know.
UNKNOWN = object()

_NUMBERS = ("number", "integer")


def scalar_of(value: object) -> str | int | float | bool | None:
    """The JSON scalar that stands for `value`, or `None` if it is missing or is no scalar."""
    for _ in range(3):  # such as an enum member whose value is a NumPy date
        if type(value) in (str, int, bool) or (type(value) is float and math.isfinite(value)):
            return value  # type: ignore[return-value]
        value = simpler(value, {})
    return None


def id_text(value: object) -> str:
    """A key as the text of an id: `7` and `7.0` give `"7"`. A missing one gives `""`."""
    if type(value) is str:
        return value
    if isinstance(value, tuple):
        return " / ".join(map(id_text, value))
    scalar = scalar_of(value)
    if isinstance(scalar, float) and scalar.is_integer():
        scalar = int(scalar)
    return "" if scalar is None else str(scalar)


def index_ids(frame: foreign.Frame) -> list[str]:
    """An id for each row: its index label where those tell the rows apart, else its position."""
    return ids_or_positions(index_labels(frame), frame.length)


def index_labels(frame: foreign.Frame) -> list[Any]:
    """Each row's label, as a tuple if it has several levels. Empty if the index only counts."""
    levels = list(frame.index.values())
    return levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))


def ids_or_positions(keys: list[Any], count: int) -> list[str]:
    ids = [id_text(key) for key in keys]
    return ids if all(ids) and len(set(ids)) == count else [str(n) for n in range(count)]


def records(columns: Mapping[str, list[Any]], count: int) -> list[dict[str, Any]]:
    if not columns:
        return [{} for _ in range(count)]
    return [dict(zip(columns, row, strict=False)) for row in zip(*columns.values(), strict=True)]


def simpler(value: Any, schema: Schema) -> Any:
    """`value`, one step nearer to JSON, or `UNKNOWN`."""
    wanted = schema.get("type")
    if foreign.is_missing_marker(value):
        return None
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float | Decimal | Fraction):
        return _number(value, wanted)
    if isinstance(value, dt.date | dt.time):
        return _moment(value, schema.get("format"))
    if isinstance(value, dt.timedelta | PurePath | uuid.UUID | complex):
        return str(value)
    if foreign.is_a(value, "numpy", "generic"):
        return foreign.from_numpy(value)
    if foreign.is_a(value, "pandas", "Period", "Interval"):
        return str(value)
    if foreign.is_secret(value):
        return MASK
    return _container(value, wanted)


def _container(value: Any, wanted: object) -> Any:
    if foreign.is_a(value, "pydantic.root_model", "RootModel"):
        return value.root
    if wanted != "array" and (record := record_of(value)) is not None:
        return record
    if isinstance(value, list | tuple | range | deque | KeysView | ValuesView):
        return list(value)
    if isinstance(value, Set):
        return in_order(value)
    if foreign.is_a(value, "pandas", "Series") and wanted == "object":
        return dict(zip(value.index, foreign.elements(value), strict=True))
    if foreign.is_array(value):
        return foreign.elements(value)
    if foreign.is_a(value, "numpy", "ndarray"):
        return value[()]
    record = record_of(value)
    return UNKNOWN if record is None else record


def record_of(value: Any) -> dict[Any, Any] | None:
    """The fields of a mapping, a named tuple, a dataclass or a pydantic model, else `None`."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if dataclasses.is_dataclass(value) and not isinstance(value, type | Blob):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if foreign.is_model_class(type(value)):
        hidden = {name for name, field in type(value).model_fields.items() if field.exclude}
        return {name: entry for name, entry in value if name not in hidden}
    return None


def in_order(members: Set[Any]) -> list[Any]:
    """A set in an order that is the same in every process."""
    try:
        return sorted(members)
    except TypeError:
        return sorted(members, key=_without_addresses)


def _without_addresses(member: object) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", f"{member!r} {getattr(member, '__dict__', '')}")


def _number(value: float | Decimal | Fraction, wanted: object) -> object:
    if isinstance(value, Decimal) and value.is_nan():
        return None
    if isinstance(value, float) and math.isnan(value):
        return None
    if value in (math.inf, -math.inf):
        # JSON has no infinity. Where text may stand it says so, since it is not a gap.
        return None if wanted in _NUMBERS else str(float(value))
    if isinstance(value, float):
        return float(value)
    if wanted == "string" or not -1e308 < value < 1e308:
        return str(value)
    if value == int(value):
        return int(value)
    exact = isinstance(value, Decimal) and Decimal(repr(float(value))) == value
    return float(value) if exact or wanted in _NUMBERS else str(value)


def _moment(value: dt.date | dt.time, wanted_format: object) -> str:
    if wanted_format == "date-time" and isinstance(value, dt.date):
        # As everywhere in Python, a time with no zone is local.
        if not isinstance(value, dt.datetime):
            return _in_local_zone(dt.datetime.combine(value, dt.time())).isoformat()
        if value.tzinfo is None:
            return _in_local_zone(dt.datetime.combine(value, value.time())).isoformat()
    if wanted_format == "date" and isinstance(value, dt.datetime) and value.time() == dt.time():
        return value.date().isoformat()
    return value.isoformat()


def _in_local_zone(moment: dt.datetime) -> dt.datetime:
    try:
        return moment.astimezone()
    except (OSError, OverflowError, ValueError):
        # Windows knows no local time before 1970, and no system does at the calendar's ends.
        return moment.replace(tzinfo=moment.replace(year=2000).astimezone().tzinfo)


def is_missing(value: object) -> bool:
    """Whether `value` marks a gap: `None`, NaN, NaT or NA."""
    if foreign.is_a(value, "numpy", "generic"):
        value = foreign.from_numpy(value)
    return value is None or (type(value) is not str and simpler(value, {}) is None)


def is_row(value: object) -> bool:
    return not isinstance(value, enum.Enum) and record_of(value) is not None

"""A column of Python values: its type, the text of each value, and the value of what is typed."""

import dataclasses
import datetime as dt
import decimal
import enum
import math
import uuid
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.cells import column_data
from askforms.core.values.display import value_text
from askforms.core.values.numbers import number_text
from askforms.core.values.safe_copy import TooBig, safe_copy
from askforms.core.widgets.editing import times
from askforms.core.widgets.editing.cells import is_of_type, text_of
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.json_rows import type_holding
from askforms.core.widgets.editing.packed import Packed
from askforms.core.widgets.editing.whole_rows import Written

_FEW = 1000
_NONE = type(None)
_PLAIN = frozenset({str, int, bool, _NONE})
_JSON = frozenset({*_PLAIN, float, list, dict})
_UUID = {"type": "string", "pattern": "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"}
#: The Python values that a script may give a column of each type, besides JSON values.
_TAKES: dict[str, tuple[type, ...]] = {
    "decimal": (decimal.Decimal,),
    "number": (decimal.Decimal,),
    "integer": (decimal.Decimal,),
    "date": (dt.date,),
    "datetime": (dt.date,),
    "time": (dt.time,),
    "duration": (dt.timedelta,),
}


@dataclasses.dataclass(frozen=True)
class Typed:
    column: Column
    #: Of a `choice`: the value behind each option, and the type that gives a value its text.
    choices: dict[str, Any] = dataclasses.field(default_factory=dict)
    member: "Typed | None" = None
    #: The class that typed text is made into, such as `UUID`.
    made: type | None = None
    zone: dt.tzinfo | None = None
    #: Whether NaN is a value, and not an empty cell.
    has_nan: bool = False

    def changed(self, **keys: Any) -> "Typed":
        return dataclasses.replace(self, column=dataclasses.replace(self.column, **keys))

    def texts(self, values: list[Any]) -> Sequence[CellText]:
        """The text of each cell. It is `values` itself if they are all text."""
        column, kinds = self.column, set(map(type, values)) - {_NONE}
        if kinds <= {str} and column.type == "text":
            return values
        is_counted = kinds <= {int} and "maximum" in column.rules  # `repr` refuses long integers.
        if is_counted or (kinds <= {float} and column.bits == 64):
            sort = "int64" if is_counted else "float64" + " with NaN" * self.has_nan
            if len(values) > _FEW and (packed := Packed.of(sort, values)):
                return packed
            gaps = {"None": None, "nan": "NaN" if self.has_nan else None}
            written = list(map(repr, values))
            return list(map(gaps.get, written, written))
        if kinds <= {bool}:
            return list(map({True: "true", False: "false"}.get, values))
        if column.type == "opaque":
            return _as_printed(list(map(self.plain, values)))
        return list(map(self.text, values))

    def text(self, value: Any) -> CellText:
        if (value := self.plain(value)) is None:
            return None
        if self.member is not None:
            return self.member.text(value)
        if type(value) is int and self.column.type == "integer":
            return number_text(value)
        if type(value) in _JSON and self.column.type != "opaque" and _is_json(value):
            return text_of(self.column, value)
        if isinstance(value, enum.Enum):
            return value.name
        if isinstance(value, dt.datetime):
            text = value.isoformat(" ")
            return text.removesuffix(" 00:00:00") if self.column.days else text
        if isinstance(value, dt.timedelta):
            return times.duration_text(times.nanoseconds(value))
        if isinstance(value, dt.date | dt.time | decimal.Decimal | uuid.UUID | PurePath):
            return str(value)
        return _as_printed([value])[0]

    def written(self, value: Any) -> Written:
        """`text`, for a value that a script gives."""
        value, column = self.plain(value), self.column
        if self.member is not None:
            return self.member.written(value)
        if column.type == "opaque" or (type(value) in _JSON and _is_json(value)):
            fits = is_of_type(column, value)
        else:
            fits = isinstance(value, (self.made,) if self.made else _TAKES.get(column.type, ()))
        return self.text(value) if fits else (self.text(value),)

    def value(self, parsed: Any) -> Any:
        """The Python value for what `value_of` read."""
        if parsed is None:
            return None
        match self.column.type:
            case "choice":
                return self.choices[parsed]
            case "datetime":
                if parsed.offset is None:
                    return parsed.to_datetime()
                offset = dt.timezone(dt.timedelta(microseconds=parsed.offset // 1000))
                return parsed.to_datetime().replace(tzinfo=offset).astimezone(self.zone or offset)
            case "time":
                return times.Moment(parsed).to_datetime().time()
            case "duration":
                return dt.timedelta(microseconds=parsed // 1000)
        return self.made(parsed) if self.made else parsed

    def plain(self, value: Any) -> Any:
        """`None` for whatever marks a gap, and a NumPy scalar as Python's own."""
        if type(value) in _PLAIN:
            return value
        if foreign.is_a(value, "numpy", "generic"):
            value = foreign.from_numpy(value)
        if type(value) is float:
            return None if math.isnan(value) and not self.has_nan else value
        return None if foreign.is_missing_marker(value) else value


def inferred(key: str, values: list[Any]) -> Typed:
    """The type of a column that may hold any objects."""
    opaque, kinds = Typed(Column(key, "opaque")), set(map(type, values))
    cells = values if kinds <= _PLAIN else list(map(opaque.plain, values))
    cells = [cell for cell in cells if cell is not None]
    kinds = set(map(type, cells))
    if kinds == {float}:
        return Typed(Column(key, "number", bits=64))
    if kinds <= _JSON:
        is_flat = kinds.isdisjoint((list, dict))
        return Typed(Column(key, type_holding(cells))) if is_flat or _is_json(cells) else opaque
    if all(issubclass(kind, dt.datetime) for kind in kinds):
        return _moments(key, cells) or opaque
    if all(issubclass(kind, dt.timedelta) for kind in kinds):
        return Typed(Column(key, "duration", width=64))
    if len(kinds) > 1:
        return opaque
    [kind] = kinds
    if issubclass(kind, enum.Enum) and not issubclass(kind, enum.Flag):
        member = Typed(Column(key), made=kind)
        choices = {one.name: one for one in kind}
        return Typed(Column(key, "choice", options=list(choices)), choices, member)
    if issubclass(kind, uuid.UUID | PurePath):
        return Typed(Column(key, rules=_UUID if kind is uuid.UUID else {}), made=kind)
    if kind is dt.time and any(cell.tzinfo for cell in cells):
        return opaque
    named = {decimal.Decimal: "decimal", dt.date: "date", dt.time: "time"}
    return Typed(Column(key, named.get(kind, "opaque")))


def one_of(key: str, members: list[Any]) -> Typed:
    """The type of a column that holds only these."""
    member = inferred(key, members)
    options = foreign.distinct(text or "" for text in map(member.text, members))
    choices = dict(zip(options, members, strict=True))
    return Typed(Column(key, "choice", options=options), choices, member)


def zone_name(zone: dt.tzinfo) -> str:
    """What `Column.zone` calls it."""
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):
        return str(name)
    offset = zone.utcoffset(None)
    return "any" if offset is None else times.offset_text(times.nanoseconds(offset))


def _moments(key: str, cells: list[dt.datetime]) -> Typed | None:
    zones = list({id(cell.tzinfo): cell.tzinfo for cell in cells}.values())
    if zones == [None]:
        return Typed(Column(key, "datetime"))
    if None in zones:
        return None
    zone = zones[0] if all(one == zones[0] for one in zones) else None
    return Typed(Column(key, "datetime", zone=zone_name(zone) if zone else "any"), zone=zone)


def _is_json(value: Any) -> bool:
    """Whether its JSON gives it back. A lone float counts, since any has a text."""
    try:
        return type(value) not in (list, dict) or safe_copy(value) == (value, False)
    except (TooBig, TypeError, ValueError):  # The last two come from comparing an array.
        return False


def _as_printed(values: list[Any]) -> list[CellText]:
    return [None if cell is None else value_text(cell) for cell in column_data(values, "rows")]

"""The types whose JSON is one text, number or boolean."""

import datetime as dt
import enum
import ipaddress
import math
import re
import uuid
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import Any

from askforms.authoring.schemas.dumping import json_for, member_label
from askforms.authoring.schemas.hints.base import Dumping, Invalid, Type
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.shapes import same
from askforms.core.messages.message import must_be, say, some

_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_DURATION = re.compile(
    r"(?P<sign>-)?P(?=.)(?:(?P<weeks>\d+)W)?(?:(?P<days>\d+)D)?"
    r"(?:T(?=.)(?:(?P<hours>\d+)H)?(?:(?P<minutes>\d+)M)?(?:(?P<seconds>\d+(?:\.\d{1,6})?)S)?)?",
    re.ASCII,
)


class Scalar(Type):
    """`parse` raises where the JSON is none of its values, and `noun` then says what is wanted."""

    def __init__(
        self,
        cls: type,
        schema: dict[str, Any],
        noun: str,
        parse: Callable[[Any], Any],
        dump: Callable[[Any], Any] = json_for,
    ) -> None:
        self._cls, self._schema, self._noun = cls, schema, noun
        self._parse, self._dump = parse, dump

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        return dict(self._schema)

    def holds(self, value: object) -> bool:
        mistaken = {int: bool, dt.date: dt.datetime}.get(self._cls, ())
        return isinstance(value, self._cls) and not isinstance(value, mistaken)

    def _start(self, value: Any, how: Dumping) -> Start:
        if not self.holds(value):
            return super()._start(value, how)
        try:
            return Start(value, self._dump(value), how.validated)
        except ValueError:  # bytes that are not text
            return Start(value, ABSENT, how.validated)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        try:
            return self._parse(given)
        except (ValueError, TypeError, ArithmeticError):
            raise Invalid.of(must_be(self._noun)) from None


class OneOf(Type):
    """The values of a `Literal`, or the members of an enum."""

    def __init__(self, members: Sequence[Any]) -> None:
        self._members = list(members)
        self._written = [json_for(member) for member in self._members]
        if any(isinstance(one, list | dict) for one in self._written):
            self._written = [getattr(m, "name", str(m)) for m in self._members]

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        if all(isinstance(member, enum.Enum) for member in self._members):
            return {"enum": self._written, "enumNames": list(map(member_label, self._members))}
        return {"const": self._written[0]} if len(self._written) == 1 else {"enum": self._written}

    def holds(self, value: object) -> bool:
        return self._position(value) is not None

    def _position(self, value: object) -> int | None:
        alike = (n for n, m in enumerate(self._members) if type(m) is type(value) and m == value)
        return next(alike, None)

    def _start(self, value: Any, how: Dumping) -> Start:
        if (position := self._position(value)) is None:
            return super()._start(value, how)
        return Start(value, self._written[position], how.validated)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        for written, member in zip(self._written, self._members, strict=True):
            if same(written, given):
                return member
        raise Invalid.of(say("enum", values=some(self._written, len(self._written))))


def scalar_for(cls: type) -> Type | None:
    if issubclass(cls, enum.Flag):
        bits = OneOf([member for member in cls if member.value.bit_count() == 1])
        schema = bits.schema({}) | {"x-flags": True}
        return Scalar(cls, schema, "integer", lambda given: cls(_whole(given)))
    if issubclass(cls, enum.Enum):
        return OneOf(list(cls))
    if issubclass(cls, PurePath):
        return Scalar(cls, _text_of("path"), "string", lambda given: cls(_text(given)), str)
    if cls not in _SCALARS and issubclass(cls, str):
        return Scalar(cls, {"type": "string"}, "string", lambda given: cls(_text(given)))
    return _SCALARS.get(cls)


def _text_of(format: str) -> dict[str, Any]:
    return {"type": "string", "format": format}


def _exactly(cls: type) -> Callable[[Any], Any]:
    def checked(given: Any) -> Any:
        if type(given) is not cls:
            raise TypeError
        return given

    return checked


_text = _exactly(str)


def _whole(given: Any) -> int:
    return int(given) if type(given) is float and given.is_integer() else _exactly(int)(given)


def _float(given: Any) -> float:
    # As a number box spells what it cannot hold; and no whole number may turn into another.
    if given in ("inf", "-inf", "nan") or (type(given) in (int, float) and float(given) == given):
        return float(given)
    raise ValueError


def _decimal(given: Any) -> Decimal:
    if not (value := Decimal(_text(given) if type(given) is bool else str(given))).is_finite():
        raise ValueError
    return value


def _moment(cls: type[dt.date]) -> Callable[[Any], Any]:
    # `fromisoformat` would also take 20270301, which may well be meant as a number.
    return lambda given: cls.fromisoformat(given.strip() if _DAY.match(_text(given)) else "")


def _time(given: Any) -> dt.time:
    return dt.time.fromisoformat(given.strip() if ":" in _text(given) else "")


def _duration(given: Any) -> dt.timedelta:
    if (match := _DURATION.fullmatch(_text(given).strip().upper())) is None:
        raise ValueError
    units = {unit: Decimal(n) for unit, n in match.groupdict().items() if n and unit != "sign"}
    microseconds = int(units.pop("seconds", 0) * 1_000_000)
    length = dt.timedelta(**{u: int(n) for u, n in units.items()}, microseconds=microseconds)
    return -length if match["sign"] else length


def _duration_text(value: dt.timedelta) -> str:
    length = abs(value)
    hours, minutes = divmod(length.seconds // 60, 60)
    seconds = f"{length.seconds % 60}.{length.microseconds:06}".rstrip("0").rstrip(".")
    clock = "".join(f"{n}{u}" for n, u in ((hours, "H"), (minutes, "M")) if n)
    clock += f"{seconds}S" if seconds != "0" or not length else ""
    days = f"{length.days}D" if length.days else ""
    return f"{'-' if value.days < 0 else ''}P{days}{clock and 'T'}{clock}"


def _from_text(cls: type, format: str, noun: str) -> Scalar:
    return Scalar(cls, _text_of(format), noun, lambda given: cls(_text(given).strip()), str)


_SCALARS: dict[type, Type] = {
    type(None): Scalar(type(None), {"type": "null"}, "null", _exactly(type(None))),
    str: Scalar(str, {"type": "string"}, "string", _text),
    bool: Scalar(bool, {"type": "boolean"}, "boolean", _exactly(bool)),
    int: Scalar(int, {"type": "integer"}, "integer", _whole),
    float: Scalar(
        float,
        {"type": "number"},
        "number",
        _float,
        lambda value: float(value) if math.isfinite(value) else str(float(value)),
    ),
    bytes: Scalar(bytes, {"type": "string"}, "string", lambda g: _text(g).encode(), bytes.decode),
    Decimal: Scalar(Decimal, _text_of("decimal"), "number", _decimal, str),
    dt.date: Scalar(dt.date, _text_of("date"), "date", _moment(dt.date)),
    dt.datetime: Scalar(
        dt.datetime,
        _text_of("local-date-time"),
        "local-date-time",
        _moment(dt.datetime),
    ),
    dt.time: Scalar(dt.time, _text_of("time"), "time", _time),
    dt.timedelta: Scalar(dt.timedelta, _text_of("duration"), "duration", _duration, _duration_text),
    Fraction: _from_text(Fraction, "fraction", "number"),
    complex: _from_text(complex, "complex", "number"),
    uuid.UUID: _from_text(uuid.UUID, "uuid", "uuid"),
    ipaddress.IPv4Address: _from_text(ipaddress.IPv4Address, "ipv4", "ipv4"),
    ipaddress.IPv6Address: _from_text(ipaddress.IPv6Address, "ipv6", "ipv6"),
}

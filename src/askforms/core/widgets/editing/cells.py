"""Between the text of a cell and its value. What a column cannot hold exactly is refused."""

import decimal
import math
import re
import struct
from collections.abc import Callable
from typing import Any, TypeVar

from askforms.core.messages.message import Message, must_be, say, some
from askforms.core.schema.demands import demand, number_demand
from askforms.core.schema.validation import find_faults
from askforms.core.values.numbers import as_written, is_integer, number_text, parse_typed_number
from askforms.core.values.strict_json import parse_json
from askforms.core.values.syntax import ParseError
from askforms.core.values.text import json_text, scalar_text, trim
from askforms.core.widgets.editing import times
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.numbers_in_text import doubt_in

_Value = TypeVar("_Value")

_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NOT_FINITE = re.compile(r"[+-]?inf(inity)?|nan", re.IGNORECASE)
_DECIMAL = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,4})?")
_MAY_BE_JSON = re.compile(r'\s*(?:[-0-9"\[{]|true|false|null)')
_PACKED = {16: "e", 32: "f"}
_KINDS = {
    "text": "string",
    "boolean": "boolean",
    "integer": "integer",
    "date": "date",
    "number": "number",
    "decimal": "number",
    "datetime": "local-date-time",
    "time": "time",
    "duration": "span",
    "json": "json",
    "any": "json",
}


class Unfit(Exception):
    """A column cannot hold something. `wording` has yet to be given the cell's name."""

    def __init__(self, wording: Message, code: str = "type") -> None:
        self.wording, self.code = wording, code


def value_of(column: Column, text: object) -> Any:
    """The value that `text` gives a cell. Times are as `times` reads them. Raises `Unfit`.

    >>> value_of(Column("kg", "number", bits=64), " 12 ")
    12.0
    """
    if text is not None and type(text) is not str:
        doubt = doubt_in(text, is_whole=column.type == "integer")
        raise Unfit(doubt) if doubt else _wrong_type(column)
    if not text or (column.type not in ("text", "choice", "any") and not trim(text)):
        if column.required:
            raise Unfit(say("empty"), "required")
        return "" if column.blank or (text == "" and column.type == "text") else None
    if column.options and not column.free and text not in column.options:
        raise _wrong_type(column)
    value = text if column.type in ("text", "choice") else _READERS[column.type](column, text)
    if value is None and column.required:
        raise Unfit(say("empty"), "required")
    if "type" in column.rules and _is_json(value):
        for fault in find_faults(column.rules, value):
            hint = fault.node.get("patternHint") if fault.code == "pattern" else None
            raise Unfit(say("own", text=hint) if hint else demand(fault), fault.code)
    return value


def text_of(column: Column, value: Any) -> CellText:
    """A JSON value, or a float that is not finite, as the text of a cell."""
    if value is None:
        return None
    if type(value) is str:
        return json_text(value) if _needs_quotes(column, value) else value
    is_float = column.type == "number" and column.bits and type(value) in (int, float)
    if is_float and (held := _narrowed(value, column.bits)) == value:
        return float_text(held, column.bits)
    if type(value) is float and not math.isfinite(value):
        return float_text(value, 64)
    if type(value) is float and column.type == "integer":
        value = as_written(value)
    return scalar_text(value) or json_text(value, spaced=True)


def is_of_type(column: Column, value: Any) -> bool:
    """Whether a JSON value is of the sort that the column holds, so that its text stands for it."""
    match column.type:
        case "integer" | "number":
            return value is None or type(value) in (int, float)
        case "boolean":
            return value is None or type(value) is bool
        case "text" | "date" | "datetime" | "time" | "duration":
            return value is None or type(value) is str
    return True


def float_text(number: float, bits: int) -> str:
    """The fewest digits that give the same float of that width."""
    if math.isnan(number):
        return "NaN"
    for digits in range(1, 10) if bits in _PACKED else ():
        if _narrowed(short := float(f"{number:.{digits}g}"), bits) == number:
            return repr(short)
    return repr(number)


def _narrowed(number: float, bits: int) -> float:
    try:
        code = _PACKED.get(bits, "d")
        return float(struct.unpack(code, struct.pack(code, float(number)))[0])
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _is_json(value: object) -> bool:
    return math.isfinite(value) if type(value) is float else type(value) in (str, int, list, dict)


def _needs_quotes(column: Column, text: str) -> bool:
    if column.type != "any":
        return column.type == "json"
    try:
        return not text or _any(column, text) is not text
    except Unfit:
        return True


def _wrong_type(column: Column) -> Unfit:
    if column.type == "choice" or (column.options and not column.free):
        listed = some(column.options, len(column.options))
        return Unfit(say("option", options=listed) if listed else say("option.none"), "enum")
    if column.type == "opaque":
        return Unfit(say("frozen"), "frozen")
    return Unfit(must_be(_KINDS[column.type]))


def _boolean(column: Column, text: str) -> bool:
    return _found(column, _YES_OR_NO.get(trim(text).lower()))


def _integer(column: Column, text: str) -> float:
    number = parse_typed_number(trim(text))
    if number is None or not is_integer(number):
        raise Unfit(number_demand({**column.rules, "type": "integer"}, text))
    return as_written(number)


def _number(column: Column, text: str) -> float:
    if column.bits and _NOT_FINITE.fullmatch(trim(text)):
        return float(trim(text))
    if (number := parse_typed_number(trim(text))) is None:
        raise Unfit(number_demand({**column.rules, "type": "number"}, text))
    if not column.bits:
        return number
    held = _narrowed(number, column.bits)
    if math.isinf(held):
        raise Unfit(say("number.too-large"))
    # 0.1 is no float exactly, but the nearest one gives those digits back.
    if held != number and decimal.Decimal(float_text(held, column.bits)) != _digits(number):
        kept = float_text(held, column.bits)
        raise Unfit(say("table.inexact", nearest=kept) if held else say("number.too-small"))
    return math.copysign(held, -1 if trim(text).startswith("-") else 1)


def _digits(number: float) -> decimal.Decimal:
    return decimal.Decimal(number_text(number))


def _decimal(column: Column, text: str) -> decimal.Decimal:
    if not _DECIMAL.fullmatch(trim(text)):
        raise _wrong_type(column)
    number = decimal.Decimal(trim(text))
    if column.digits and number:
        _, digits, exponent = number.as_tuple()
        zeros = len(digits) - len("".join(map(str, digits)).rstrip("0"))
        if -int(exponent) - zeros > column.places:
            raise Unfit(say("digits.decimal", limit=column.places))
        if number.adjusted() >= column.digits - column.places:
            raise Unfit(say("digits.whole", limit=column.digits - column.places))
    return number


def _datetime(column: Column, text: str) -> times.Moment:
    moment = _found(column, times.read_moment(trim(text)))
    if not column.zone and moment.offset is not None:
        raise Unfit(say("no-zone"))
    if column.zone and moment.offset is None:
        offsets = times.offsets_at(moment, column.zone)
        if offsets is None:
            raise Unfit(say("zone"))
        if len(offsets) != 1:
            key = "table.twice" if offsets else "table.skipped"
            spelt = tuple(map(times.offset_text, offsets))
            raise Unfit(say(key, zone=column.zone, offsets=spelt))
        moment = times.Moment(moment.wall, offsets[0])
    _counted(column, moment.instant)
    return moment


def _counted(column: Column, nanoseconds: int) -> int:
    count, rest = divmod(nanoseconds, column.tick)
    if rest:
        raise Unfit(say("table.too-fine", limit=10 - len(str(column.tick))))
    if column.width and count.bit_length() >= column.width:
        raise Unfit(say("table.out-of-range"))
    return nanoseconds


def _json(column: Column, text: str) -> Any:
    try:
        return parse_json(text, exact=True)
    except ParseError as error:
        raise Unfit(
            say("json", line=error.line, column=error.column, reason=error.reason)
        ) from None


def _any(column: Column, text: str) -> Any:
    try:
        return _json(column, text) if _MAY_BE_JSON.match(text) else text
    except Unfit:
        if text.startswith(("[", "{")):  # A slip in a list must not turn it into text.
            raise
        return text


def _found(column: Column, value: _Value | None) -> _Value:
    if value is None:
        raise _wrong_type(column)
    return value


_READERS: dict[str, Callable[[Column, str], Any]] = {
    "boolean": _boolean,
    "integer": _integer,
    "number": _number,
    "decimal": _decimal,
    "date": lambda column, text: _found(column, times.read_date(trim(text))),
    "datetime": _datetime,
    "time": lambda column, text: _counted(column, _found(column, times.read_time(trim(text)))),
    "duration": lambda c, text: _counted(c, _found(c, times.read_duration(trim(text)))),
    "json": _json,
    "any": _any,
    "opaque": lambda column, _: _found(column, None),
}

"""Numbers as the format reads and writes them: JavaScript's spelling, Python's exact integers."""

import decimal
import math
import re

_SHORT_DIGITS = 600  # Below the lowest value that `sys.set_int_max_str_digits` takes.
_SHORT_BITS = 1900
_DECIMAL = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
_WHOLE = re.compile(r"([+-]?)([0-9]++)(\.0*+)?")
_RADIX = re.compile(r"0(?:[xX][0-9a-fA-F]++|[oO][0-7]++|[bB][01]++)")


def is_number(value: object) -> bool:
    """Whether `value` is a finite number. A boolean is not one."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and not isinstance(value, bool)


def is_integer(value: object) -> bool:
    """Whether `value` is a whole number, `3.0` included."""
    return value.is_integer() if isinstance(value, float) else is_number(value)


def as_written(number: float) -> float:
    """A whole float as the int that its digits spell: `1e30` is `10**30`, unlike `int(1e30)`."""
    if isinstance(number, float) and number.is_integer():
        return int(decimal.Decimal(repr(number)))
    return number


def is_multiple(value: float, step: float) -> bool:
    """Whether `value` is a whole number of steps, give or take the error of binary fractions."""
    value, step = as_written(value), as_written(step)
    if isinstance(value, int) and isinstance(step, int):
        return value % step == 0
    try:
        steps = value / step
        if abs(steps - round(steps)) <= 1e-9:
            return True
    except OverflowError:
        return isinstance(step, float)
    # 12345678.91 / 0.01 misses a whole number by more than the tolerance, so ask the digits.
    top, bottom = _ratio(value)
    step_top, step_bottom = _ratio(step)
    return (top * step_bottom) % (bottom * step_top) == 0


def _ratio(number: float) -> tuple[int, int]:
    return decimal.Decimal(number_text(number)).as_integer_ratio()


def number_text(number: float) -> str:
    """The shortest digits that read back the same, laid out as JavaScript does."""
    if isinstance(number, int):
        return int.__repr__(number) if number.bit_length() <= _SHORT_BITS else _long_text(number)
    if number == 0:
        return "0"
    text = float.__repr__(number)
    digits, _, exponent = text.partition("e")
    if not exponent:
        return text.removesuffix(".0")
    if -7 < int(exponent) < 21:
        return format(decimal.Decimal(text), "f")
    return f"{digits}e{int(exponent):+}"


def parse_number(text: str) -> int | float | None:
    """The finite number that `text` spells, or `None`. Integers are exact at any size.

    >>> parse_number("0x10"), parse_number("1e-3"), parse_number("1,5")
    (16, 0.001, None)
    """
    if _RADIX.fullmatch(text):
        return int(text, 0)
    if whole := _WHOLE.fullmatch(text):
        sign, digits, point = whole.groups()
        exact = -_long_value(digits) if sign == "-" else _long_value(digits)
        return float(text) if point and float(text) == exact else exact
    if _DECIMAL.fullmatch(text) and math.isfinite(number := float(text)):
        return number
    return None


def why_not_held(text: str) -> str | None:
    """Why no float is the number that `text` spells, or `None` if one is or it spells none.

    A float counts if it gives the same digits back, as `0.1` does.

    >>> why_not_held("0.1"), why_not_held("1e-400"), why_not_held("9007199254740993.5")
    (None, 'too-small', 'too-precise')
    """
    if _WHOLE.fullmatch(text) or not _DECIMAL.fullmatch(text):
        return None
    number, digits = float(text), _digits(text)
    if math.isinf(number):
        return "too-large"
    if number == 0:
        return "too-small" if digits else None
    # No float has as many as 800 digits.
    if digits in (_digits(repr(number)), _digits(f"{number:.{min(len(digits), 800) - 1}e}")):
        return None
    return "too-precise" if len(digits) > 15 else "too-small"


def _digits(text: str) -> str:
    """The significant digits."""
    return text.lower().partition("e")[0].lstrip("+-").replace(".", "").strip("0")


def parse_typed_number(text: str) -> int | float | None:
    """As `parse_number`, for what a person gives: `None` rather than some other number."""
    return None if why_not_held(text) else parse_number(text)


# `str` and `int` refuse long integers because they take quadratic time. Halving does not.


def _long_value(digits: str) -> int:
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 5**half
    return (_long_value(digits[:-half]) * scale << half) + _long_value(digits[-half:])


def _long_text(number: int) -> str:
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    powers: dict[int, decimal.Decimal] = {}

    def convert(part: int, bits: int) -> decimal.Decimal:
        if bits <= _SHORT_BITS:
            return decimal.Decimal(part)
        half = bits // 2
        if half not in powers:
            powers[half] = exact.power(2, half)
        high = exact.multiply(convert(part >> half, bits - half), powers[half])
        return exact.add(high, convert(part & ((1 << half) - 1), half))

    return "-" * (number < 0) + str(convert(abs(number), number.bit_length()))

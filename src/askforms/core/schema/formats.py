"""The four values of a string's `format`."""

import re
from collections.abc import Callable

from askforms.core.values.text import WHITESPACE

_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_TIME = re.compile(
    r"T(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?(?:Z|[+-][0-9]{2}:[0-9]{2})"
)
_EMAIL = re.compile(f"[^@{WHITESPACE}]++@([^@{WHITESPACE}]++)")
_URI = re.compile(f"[A-Za-z][A-Za-z0-9+.-]*+:[^{WHITESPACE}]++")


def _is_date(text: str) -> bool:
    if not (match := _DATE.fullmatch(text)):
        return False
    year, month, day = map(int, match.groups())
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    days = (31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    return 1 <= month <= 12 and 1 <= day <= days[month - 1]


def _is_date_time(text: str) -> bool:
    return _is_date(text[:10]) and bool(_TIME.fullmatch(text, 10))


def _is_email(text: str) -> bool:
    match = _EMAIL.fullmatch(text)
    return match is not None and "." in match[1][1:-1]


#: How to recognise each. What it is called is in the table of messages.
FORMATS: dict[str, Callable[[str], bool]] = {
    "date": _is_date,
    "date-time": _is_date_time,
    "email": _is_email,
    "uri": lambda text: bool(_URI.fullmatch(text)),
}

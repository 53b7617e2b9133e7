"""Read a date, or a date and time, as spreadsheets write it."""

import contextlib
import datetime as dt
import re
from collections.abc import Callable
from functools import cache

_TIME = re.compile(
    r"[ ,t]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?\Z"
)
_NOISE = re.compile(r"\A(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|[年月日]")
_VERSION = re.compile(r"(?!\d\d\.\d\d\.\d\d\Z)\d\d?\.\d\d?\.\d\d?|\d+\.\d+")
_LONGEST = 60
# For `strptime`, once the parts are joined by spaces and a month's name is cut to three letters.
_CERTAIN = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%Y %b %d", "%b %Y", "%m %Y", "%Y %m")


def day_first() -> Callable[[str], float | None]:
    """A function that gives a cell in seconds, or `None` if it is no date.

    >>> day_first()("02/01/1970"), month_first()("Jan 2, 1970 12:01 AM")
    (86400.0, 86460.0)
    """
    return _reader(["%d %m %Y", "%d %m %y"], "")


def month_first() -> Callable[[str], float | None]:
    """The same for `01/31/2027`. Nobody puts the month first between dots."""
    return _reader(["%m %d %Y", "%m %d %y"], r"\d\d?\.\s?\d\d?\.")


def _reader(numeric: list[str], refused: str) -> Callable[[str], float | None]:
    formats = [*numeric, *_CERTAIN]

    @cache
    def day_of(text: str) -> float | None:
        return None if refused and re.match(refused, text) else _day(text, formats)

    def seconds(cell: str) -> float | None:
        if len(cell) > _LONGEST:
            return None
        text = cell.lower()
        if (time := _TIME.search(text)) is None:
            return day_of(text)
        day = day_of(text[: time.start()])
        return None if day is None else day + _time_of_day(time)

    return seconds


def _day(text: str, formats: list[str]) -> float | None:
    if _VERSION.fullmatch(text):
        return None
    parts = re.findall(r"\d+|[^\W\d]+", _NOISE.sub(" ", text))
    joined = " ".join(part if part.isdigit() else part[:3] for part in parts)
    for at, pattern in enumerate(formats):
        with contextlib.suppress(ValueError):
            day = dt.datetime.strptime(joined, pattern)
            formats.insert(0, formats.pop(at))  # The next cell is likely to be written alike.
            return (day - dt.datetime(1970, 1, 1)).total_seconds()
    return None


def _time_of_day(time: re.Match[str]) -> float:
    hour, minute, second, half, zone_hours, zone_minutes = time.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = int(zone_hours or 0) * 60 + int(zone_hours[:1] + (zone_minutes or "0"))
    return (hours * 60 + int(minute) - offset) * 60 + float(second or 0)

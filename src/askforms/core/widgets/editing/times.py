"""Dates, times and durations in cells. They are counted in nanoseconds, which `datetime` lacks."""

import datetime as dt
import re
from typing import NamedTuple

SECOND = 10**9
DAY = 86_400 * SECOND
EPOCH = dt.datetime(1970, 1, 1)

# The year comes first, since nothing tells 3/4/2027 from 4/3/2027.
_DAY = r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})"
_CLOCK = r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]{1,9}))?)?"
_OFFSET = re.compile(r"Z|([+-])([01][0-9]|2[0-3]):?([0-5][0-9])(?::([0-5][0-9]))?")
_DATE = re.compile(_DAY)
_TIME = re.compile(_CLOCK)
_MOMENT = re.compile(rf"({_DAY})(?:[T ]([0-9:.]+) ?(?P<offset>[Z+-][0-9:]*)?)?")
_DURATION = re.compile(
    r"(-?)(?:([0-9]{1,15}) days?,? ?)?(?:([0-9]{1,15})(:[0-5][0-9](?::[0-9.]+)?))?"
)


class Moment(NamedTuple):
    """What a clock shows, as nanoseconds from 1970, and how far that clock is ahead of UTC."""

    wall: int
    offset: int | None = None

    @property
    def instant(self) -> int:
        return self.wall - (self.offset or 0)

    def to_datetime(self) -> dt.datetime:
        """With no zone."""
        return EPOCH + dt.timedelta(microseconds=self.wall // 1000)


def nanoseconds(span: dt.timedelta) -> int:
    """Exactly, also for pandas' kind of `timedelta`."""
    whole = (span.days * 86_400 + span.seconds) * SECOND + span.microseconds * 1000
    return whole + int(getattr(span, "nanoseconds", 0))


def read_date(text: str) -> dt.date | None:
    try:
        return dt.date(*map(int, found.groups())) if (found := _DATE.fullmatch(text)) else None
    except ValueError:
        return None


def read_time(text: str) -> int | None:
    """The nanoseconds since midnight."""
    if not (found := _TIME.fullmatch(text)) or int(found[1]) > 23:
        return None
    hours, minutes, seconds, fraction = found.groups("0")
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * SECOND + int(f"{fraction:0<9}")


def read_offset(text: str) -> int | None:
    if not (found := _OFFSET.fullmatch(text)):
        return None
    sign, hours, minutes, seconds = found.groups("0")
    ahead = ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * SECOND
    return -ahead if sign == "-" else ahead


def read_moment(text: str) -> Moment | None:
    """
    >>> read_moment("1970-01-01 00:00:01.5+01:00")
    Moment(wall=1500000000, offset=3600000000000)
    """
    if not (found := _MOMENT.fullmatch(text)):
        return None
    day, time = read_date(found[1]), read_time(found[5] or "0:00")
    offset = read_offset(found["offset"] or "")
    if day is None or time is None or (found["offset"] and offset is None):
        return None
    return Moment((day - EPOCH.date()).days * DAY + time, offset)


def read_duration(text: str) -> int | None:
    """The inverse of `duration_text`. The hours may pass 23."""
    if not (found := _DURATION.fullmatch(text)) or not (found[2] or found[3]):
        return None
    sign, days, hours, rest = found.groups()
    if (within := read_time(f"0{rest or ':00'}")) is None:
        return None
    length = int(days or 0) * DAY + int(hours or 0) * 3600 * SECOND + within
    return -length if sign else length


def time_text(since_midnight: int) -> str:
    seconds, fraction = divmod(since_midnight, SECOND)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock}.{fraction:09}".rstrip("0") if fraction else clock


def offset_text(offset: int) -> str:
    return ("-" if offset < 0 else "+") + time_text(abs(offset)).removesuffix(":00")


def duration_text(length: int) -> str:
    """
    >>> duration_text(-(DAY + 90 * SECOND))
    '-1 day 00:01:30'
    """
    days, rest = divmod(abs(length), DAY)
    return "-" * (length < 0) + f"{days} day{'s' * (days > 1)} " * bool(days) + time_text(rest)


def offsets_at(moment: Moment, zone: str) -> list[int] | None:
    """What the zone's offset may be when its clocks show that: two, or none, as they change.

    `None` if the zone is not known here.
    """
    from zoneinfo import ZoneInfo

    if (fixed := read_offset("Z" if zone == "UTC" else zone)) is not None:
        return [fixed]
    try:
        wall = moment.to_datetime().replace(tzinfo=ZoneInfo(zone))
    except (KeyError, ValueError, OSError):
        return None
    first, second = (
        nanoseconds(wall.replace(fold=n).utcoffset() or dt.timedelta()) for n in (0, 1)
    )
    return [] if first < second else list(dict.fromkeys([first, second]))

"""What to sort a column of a CSV file by: its numbers or its dates, however they are written."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from askforms.core.render.csv_dates import day_first, month_first
from askforms.core.render.csv_numbers import WITH_COMMA, WITH_POINT

Reader = Callable[[str], str | float | None]

#: A row of units, a total or a remark does not make a column text. It is sorted last.
_MOST_STRAYS = 5
_NO_VALUE = re.compile(r"[-–—]?|n/?a|na[nt]|null|none|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)


class Order(NamedTuple):
    """A key for each cell: a number in plain notation, or a date in seconds."""

    keys: Sequence[str | float | None]
    is_numeric: bool
    #: How the cells were read, if another reading fits too and sorts otherwise.
    doubt: str | None


def order_of(cells: list[str]) -> Order | None:
    """`None` for a column of text. The whole column decides what `1.250` or `01/02/2027` means.

    >>> order_of(["1.234,5", "(2)", "n/a"]).keys, order_of(["1", "one"])
    (['1234.5', '-2', None], None)
    """
    written = [c for c in dict.fromkeys(cells) if not _NO_VALUE.fullmatch(c)]
    strays = min(_MOST_STRAYS, len(written) // 4)
    readers: list[tuple[bool, str, list[Reader]]] = [
        (True, "with a decimal point, though the mark may be a comma", [WITH_POINT, WITH_COMMA]),
        (False, "as day/month/year, though it may be month/day/year", [day_first(), month_first()]),
    ]
    for is_numeric, doubt, ways in readers:
        readings = [keys for read in ways if (keys := _read_all(written, read, strays))]
        if readings:
            best = max(readings, key=len)
            rivals = [keys for keys in readings if len(keys) == len(best) and keys != best]
            differs = any(_sorted(keys) != _sorted(best) for keys in rivals)
            return Order([best.get(cell) for cell in cells], is_numeric, doubt if differs else None)
    return None


def _read_all(cells: list[str], read: Reader, strays: int) -> dict[str, str | float]:
    keys = {}
    for cell in cells:
        if (key := read(cell)) is not None:
            keys[cell] = key
        elif (strays := strays - 1) < 0 or not any(map(str.isalpha, cell)):
            return {}
    return keys


def _sorted(keys: dict[str, str | float]) -> list[str]:
    return sorted(keys, key=lambda cell: float(keys[cell]))

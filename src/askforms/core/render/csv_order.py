"""What to sort the columns of a CSV file by: their numbers or dates, however they are written."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from askforms.core.messages.message import say
from askforms.core.render.csv_dates import day_first, month_first
from askforms.core.render.csv_numbers import WITH_COMMA, WITH_POINT

#: A row of units, a total or a remark does not make a column text. It is sorted last.
_MOST_STRAYS = 5
_NO_VALUE = re.compile(r"[-–—]?|n/?a|na[nt]|null|none|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)

_Keys = dict[str, str | float]


class Order(NamedTuple):
    """A key for each cell: a number in plain notation, or a date in seconds."""

    keys: Sequence[str | float | None]
    is_numeric: bool
    #: How the cells were read, if another reading fits too and sorts otherwise.
    doubt: str | None


class _Notation(NamedTuple):
    name: str
    is_numeric: bool
    read: Callable[[str], str | float | None]


def orders_of(columns: list[list[str]]) -> list[Order | None]:
    """`None` for a column of text.

    The whole column decides what `1.250` or `01/02/2027` means, and else the other columns do.

    >>> numbers, words = orders_of([["1.234,5", "(2)", "n/a"], ["1", "one", "2"]])
    >>> numbers.keys, words
    (['1234.5', '-2', None], None)
    """
    notations = [
        _Notation("csv.point", True, WITH_POINT),
        _Notation("csv.comma", True, WITH_COMMA),
        _Notation("csv.day-first", False, day_first()),
        _Notation("csv.month-first", False, month_first()),
    ]
    readings = [_readings(cells, notations) for cells in columns]
    in_use = {notation for fitting in readings if len(fitting) == 1 for notation in fitting}
    return [_order(cells, fits, in_use) for cells, fits in zip(columns, readings, strict=True)]


def _order(cells: list[str], fits: dict[_Notation, _Keys], in_use: set[_Notation]) -> Order | None:
    if not fits:
        return None
    best, *others = [notation for notation in fits if notation in in_use] or fits
    keys, doubt = fits[best], None
    for other in others:
        if fits[other] != keys and _sorted(fits[other]) != _sorted(keys):
            doubt = say("csv.doubt", read=say(best.name), other=say(other.name)).text()
    return Order([keys.get(cell) for cell in cells], best.is_numeric, doubt)


def _readings(cells: list[str], notations: list[_Notation]) -> dict[_Notation, _Keys]:
    """The notations that fit the column best, each with the key of every distinct cell."""
    written = [cell for cell in dict.fromkeys(cells) if not _NO_VALUE.fullmatch(cell)]
    readings = {notation: _read_all(written, notation) for notation in notations}
    most = max(map(len, readings.values()))
    return {notation: keys for notation, keys in readings.items() if keys and len(keys) == most}


def _read_all(cells: list[str], notation: _Notation) -> _Keys:
    keys, strays = {}, min(_MOST_STRAYS, len(cells) // 4)
    for cell in cells:
        if (key := notation.read(cell)) is not None:
            keys[cell] = key
        elif (strays := strays - 1) < 0 or not any(map(str.isalpha, cell)):
            return {}
    return keys


def _sorted(keys: _Keys) -> list[str]:
    return sorted(keys, key=lambda cell: float(keys[cell]))

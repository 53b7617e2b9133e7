"""Read a number as spreadsheets write it."""

import re
import unicodedata
from collections.abc import Callable

_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_ADORNMENTS = re.compile(r"[$€£¥%]|(?<=\d)[ '’](?=\d{3}(?!\d))")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE)


def _notation(thousands: str, point: str) -> Callable[[str], str | None]:
    grouped = re.compile(
        rf"[-+]?[1-9]\d?\d?([{thousands}]\d\d\d?)*[{thousands}]\d\d\d([{point}]\d*)?"
    )

    def plain(cell: str) -> str | None:
        text = cell if _PLAIN.fullmatch(cell) else _bare(cell)
        if thousands in text:
            if not grouped.fullmatch(text):
                return None
            text = text.replace(thousands, "")
        if _PLAIN.fullmatch(text := text.replace(point, ".")):
            return text
        return f"{endless[1]}1e999" if (endless := _INFINITY.fullmatch(text)) else None

    return plain


#: Each gives a cell in plain notation, or `None` if it is no number in this one.
WITH_POINT, WITH_COMMA = _notation(",", "."), _notation(".", ",")


def are_numbers(cells: list[str]) -> bool:
    """Whether all the cells are numbers in one notation."""
    return any(all(map(read, cells)) for read in (WITH_POINT, WITH_COMMA))


def _bare(cell: str) -> str:
    text = _ADORNMENTS.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").strip()
    negative = _NEGATIVE.fullmatch(text)
    return f"-{negative[1] or negative[2]}" if negative else text

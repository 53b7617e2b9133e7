"""Recognise a column of numbers as spreadsheets write them, in order to sort by it."""

import re
import unicodedata

_NO_VALUE = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"})
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_ADORNMENTS = re.compile(r"[$€£¥%]|(?<=\d)[ '’](?=\d{3}(?!\d))")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
#: A thousands separator and a decimal mark. A column must fit one pair throughout.
_NOTATIONS = [(",", "."), (".", ",")]


def numbers_in(cells: list[str]) -> list[str | None] | None:
    """Each cell in plain notation, or `None` for the whole if they are not all numbers.

    >>> numbers_in(["1.234,5", "(2)", "n/a"]), numbers_in(["1", "one"])
    (['1234.5', '-2', None], None)
    """
    for thousands, point in _NOTATIONS:
        grouped = re.compile(rf"[-+]?[1-9]\d?\d?([{thousands}]\d\d\d)+([{point}]\d*)?")
        numbers: list[str | None] = []
        for cell in cells:
            if cell.lower() in _NO_VALUE:
                numbers.append(None)
                continue
            text = cell if _PLAIN.fullmatch(cell) else _bare(cell)
            if grouped.fullmatch(text):
                text = text.replace(thousands, "")
            if thousands in text or not _PLAIN.fullmatch(text := text.replace(point, ".")):
                break
            numbers.append(text)
        else:
            return numbers if any(numbers) else None
    return None


def _bare(cell: str) -> str:
    text = _ADORNMENTS.sub("", unicodedata.normalize("NFKC", cell)).replace("−", "-").strip()
    negative = _NEGATIVE.fullmatch(text)
    return f"-{negative[1] or negative[2]}" if negative else text

"""A value as people read it: the same in a table, a review, a receipt and a terminal.

Values that differ must look different, which depends on their neighbours. So the functions here
take a whole column. The text projection has its own rule, `prose`, which the format fixes.
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any

from askforms.core.values.numbers import number_text
from askforms.core.values.text import json_text, scalar_text

#: What stands for a missing value.
GAP = "—"

_ODD_SPACING = ("  ", "\t", "\n", "\r")
_FURTHER_SPACES = re.compile(r"(?<= ) |[^\S ]")


_WRITERS: dict[type, Callable[[Any], str]] = {str: str, int: number_text, float: number_text}


def value_text(value: object) -> str:
    """One value, with no regard to others.

    >>> value_text(2.0), value_text(True), value_text(None), value_text([1.0, "a"])
    ('2', 'true', '—', '[1, "a"]')
    """
    if isinstance(value, list | dict):
        return json_text(value, spaced=True)
    return GAP if value is None else scalar_text(value)


def column_texts(values: Sequence[Any]) -> list[str]:
    """The text of each cell of a column.

    >>> print(*column_texts(["Oslo", "Oslo ", "", None, "1", 1, 0.1 + 0.2]), sep=" | ")
    Oslo | "Oslo " | "" | — | "1" | 1 | 0.3
    """
    kinds = set(map(type, values))
    if kinds == {str}:
        return tell_apart(values)
    return tell_apart(_texts(values), values) if str in kinds else _texts(values)


def column_cells(values: Sequence[Any]) -> list[Any]:
    """As `column_texts`, but numbers, booleans and `None` are left for the page to write."""
    kinds = set(map(type, values))
    if kinds.isdisjoint((str, list, dict)):
        return list(values)
    texts = column_texts(values)
    if kinds == {str}:
        return texts
    return [
        text if isinstance(value, str | list | dict) else value
        for value, text in zip(values, texts, strict=True)
    ]


def remark_texts(values: Sequence[Any]) -> list[str]:
    """As `column_texts`, for a line that a row may lack: then its text is empty."""
    if all(values):
        return column_texts(values)
    # Empty text needs no mark where there is no gap to mistake it for.
    nothing = None if None in values else ""
    texts = iter(column_texts([value for value in values if value != nothing]))
    return ["" if value == nothing else next(texts) for value in values]


def tell_apart(texts: Sequence[str], values: Sequence[Any] | None = None) -> list[str]:
    """`texts`, with quotes around those that are blank or could be taken for another.

    Given the `values` that they stand for, only the texts of strings are quoted.

    >>> tell_apart(["None", "None", "Oslo ", "Bergen "], [None, "None", "Oslo ", "Bergen "])
    ['None', '"None"', 'Oslo ', 'Bergen ']
    """
    literal, strings, others = [True] * len(texts), list(texts), set[str]()
    if values is not None:
        literal = [isinstance(value, str) for value in values]
        strings = list(compress(texts, literal))
        others = {text for text, is_text in zip(texts, literal, strict=True) if not is_text}
    if not (doubtful := _doubtful(strings, others)):
        return list(texts)
    quoted = {text: _quoted(text) for text in doubtful}
    if not set(quoted.values()).isdisjoint(strings):  # Some text has such quotes of its own.
        quoted = {text: _quoted(text) for text in strings}
    return [
        quoted.get(text, text) if is_text else text
        for text, is_text in zip(texts, literal, strict=True)
    ]


def _doubtful(strings: Sequence[str], others: set[str]) -> set[str]:
    """The strings that are blank, or that look like one of `others` or like each other."""
    joined = "\0".join(strings)
    looks: Iterable[str] = strings
    if not joined.isascii():
        looks = map(partial(unicodedata.normalize, "NFC"), strings)
    if looks is strings and not any(part in joined for part in _ODD_SPACING):
        looks = list(map(str.strip, strings))  # which copies nothing, unlike a split
    else:
        looks = list(map(" ".join, map(str.split, looks)))
    are_apart = looks == strings or len(set(looks)) == len(set(strings))
    if are_apart and all(looks) and (not others or others.isdisjoint(looks)):
        return set()
    alike = defaultdict(list)
    for text, look in dict(zip(strings, looks, strict=True)).items():
        alike[look].append(text)
    return {
        text
        for look, texts in alike.items()
        for text in texts
        if not look or look in others or (len(texts) > 1 and text != look)
    }


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=not unicodedata.is_normalized("NFC", text))
    return _FURTHER_SPACES.sub(lambda space: f"\\u{ord(space[0]):04x}", quoted)


def _texts(cells: Sequence[Any]) -> list[str]:
    """The text of each cell, less the noise in floats, unless two would then read the same."""
    texts = [_WRITERS.get(type(cell), value_text)(cell) for cell in cells]
    # Noise follows a run of zeros or nines, which is far quicker to look for than to round.
    suspects = {
        cell
        for cell, text in zip(cells, texts, strict=True)
        if type(cell) is float and ("000" in text or "999" in text)
    }
    if not (meant := {n: rounded for n in suspects if (rounded := _rounded(n)) != n}):
        return texts
    numbers = {cell for cell in cells if type(cell) in (int, float)}
    uses = Counter(meant.get(number, number) for number in numbers)
    tidy = {number: scalar_text(meant[number]) for number in meant if uses[meant[number]] == 1}
    return [
        tidy.get(cell, text) if type(cell) is float else text
        for cell, text in zip(cells, texts, strict=True)
    ]


def _rounded(number: float) -> float:
    """As js/src/kit/grid/cells.ts rounds a table's numbers. Both run tests/cases/cells.json."""
    sound = float(f"{number:.15g}")
    return sound if sound == float(f"{number:.12g}") and not number.is_integer() else number

"""Numbers as a locale writes them, to and from the one spelling that `numbers.py` knows.

js/src/form/numbers.ts reads them too. Both run the cases in tests/cases/numbers.json.
"""

import re
from typing import NamedTuple

from askforms.core.values.numbers import is_number
from askforms.core.values.text import scalar_text

#: What all the marks that can only group digits become.
_ONLY_GROUP = " "
_PLAIN = str.maketrans(
    {chr(zero + n): str(n) for zero in (0x660, 0x6F0, 0xFF10) for n in range(10)}
    | dict(zip("−－＋．，ｅＥ", "--+.,eE", strict=True))
    | dict.fromkeys("\u00a0\u2009\u202f\u066c'’", _ONLY_GROUP)
    | dict.fromkeys("\u200e\u200f\u061c", "")
)
_PARTS = r"""
    (?P<sign>[+-]?)
    (?P<whole>[1-9][0-9]{0,2}(?P<group>[ %s])[0-9]{3}(?:(?P=group)[0-9]{3})*+|[0-9]*+)
    (?:(?P<mark>[%s\u066b])(?P<fraction>[0-9]*+))?
    (?P<exponent>[eE][+-]?[0-9]++)?
"""


class Notation(NamedTuple):
    """How numbers are written. `group` is only for what is shown: reading takes any such mark."""

    decimal: str = "."
    group: str = ","
    #: Whether `1,234` can only be a thousand, since no writer of the language has a decimal comma.
    plain_thousands: bool = False
    #: Whether to read no digits, signs or separators but those of ASCII.
    ascii_only: bool = False

    def canonical(self, typed: str) -> str | None:
        """`typed` with a point and no groups, or `None` if it is ambiguous.

        What is no number in this notation comes back much as it was, for `parse_number` to judge.
        So `1.5` is read in German too, where it can mean nothing else.

        >>> [Notation(",", ".").canonical(text) for text in ("1.234,5", "1,234", "1.234", "1.5")]
        ['1234.5', '1.234', None, '1.5']
        """
        text = (typed if self.ascii_only else typed.translate(_PLAIN)).strip()
        if self.ascii_only and (" " in text or not text.isascii()):
            return text
        other = "," if self.decimal == "." else "."
        if (found := re.fullmatch(_PARTS % (other, self.decimal), text, re.VERBOSE)) is None:
            return text
        whole, group, mark = found["whole"], found["group"], found["mark"]
        if group == other and not mark and whole.count(other) == 1 and not self.plain_thousands:
            return None
        digits = whole.replace(group, "") if group else whole
        fraction = f".{found['fraction']}" if mark else ""
        return f"{found['sign']}{digits}{fraction}{found['exponent'] or ''}"

    def readings(self, ambiguous: str) -> tuple[str, str]:
        """How to write the two things that it may mean: the thousands, and the fraction."""
        text = ambiguous.translate(_PLAIN).strip()
        return re.sub("[.,]", "", text), re.sub("[.,]", self.decimal, text)

    def written(self, canonical: str) -> str:
        """A number's canonical text as it is shown. With no groups, it always reads back."""
        return canonical.replace(".", self.decimal)

    def shown(self, value: object) -> str:
        """`scalar_text`, with a number in this notation."""
        return self.written(scalar_text(value)) if is_number(value) else scalar_text(value)

    def grouped(self, count: int) -> str:
        """A count that is only read, and never typed back."""
        return f"{count:,}".replace(",", self.group)

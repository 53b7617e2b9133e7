r"""Find the formulas in a text: `$…$`, `$$…$$`, `\(…\)` and `\[…\]`.

Those signs have other uses, in prices, shell variables and escaped brackets, so the surroundings
and the content both count. What is in doubt stays text.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from askforms.core.values.text import cut

MAX_FORMULA_CHARS = 5_000

# None can reach past the next opening sign of its own kind, which keeps a search linear.
_FORMULA = re.compile(
    r"""
      \$\$ (?P<dollars> (?: \\. | [^\\$`] | \$(?!\$) )++ ) \$\$ (?!\$)
    | \$   (?P<dollar>  (?: \\. | [^\\$`] )++ ) \$
    | \\\( (?P<round>   (?: \\[^()] | [^\\`] )++ ) \\\)
    | \\\[ (?P<square>  (?: \\[^][] | [^\\`] )++ ) \\\]
    """,
    re.VERBOSE | re.DOTALL,
)
_SIGN = re.compile(r"\$+|\\.", re.DOTALL)
_PLAINLY_TEX = re.compile(r"\\[A-Za-z]{2}|\^|\A_")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]")
_LOOSE_END = re.compile(r"[^_^\\][-/,:;]\Z")  # `${a}/${b}`, `$.50-$.75`
_TWO_PRICES = re.compile(r"[\d.,]+ [^=+<>]*[^\W\d]{2}[^=+<>]* \(?[\d.,]+")  # `$5 or 6$`
_WORDS = re.compile(r"[^\W\d_]{2,}[.,;:!?']? [^\W\d_]{2}")
_OPERATOR = re.compile(r"[\\^_={}<>+*/|]")
_CITATION = re.compile(r"\d+(?:, ?\d+)*|[^\W\d_]{3,}")


class Formula(NamedTuple):
    """`source` is all of it as written, and `tex` what stands between its signs."""

    source: str
    tex: str
    display: bool
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.source)


def formula_at(text: str, start: int, stop: int | None = None) -> Formula | None:
    """The formula that begins at `start` and ends by `stop`, if there is one."""
    found = _FORMULA.match(text, start, min(stop or len(text), start + MAX_FORMULA_CHARS))
    if found is None or (kind := found.lastgroup) is None or not (tex := found[kind]).strip():
        return None
    before, after = text[start - 1 : start] if start else "", text[found.end() : found.end() + 1]
    if _is_inline(tex, before, after) if kind == "dollar" else not _is_prose(tex, kind):
        return Formula(found[0], tex.strip(), kind in ("dollars", "square"), start)
    return None


def formulas_in(text: str) -> Iterator[Formula]:
    r"""Each formula in plain text.

    >>> [formula.tex for formula in formulas_in(r"$5 or $6 for $a*b*c$ and \(x^2\)")]
    ['a*b*c', 'x^2']
    """
    at = 0
    while sign := _SIGN.search(text, at):
        formula = formula_at(text, sign.start())
        at = formula.end if formula else sign.end()
        if formula:
            yield formula


def past_formula(text: str, at: int) -> int:
    """`at`, or the end of the formula that a cut there would break."""
    near = formulas_in(text[: at + MAX_FORMULA_CHARS])
    return next((formula.end for formula in near if formula.start < at < formula.end), at)


def cut_label(label: str, limit: int) -> str:
    """`cut`, which keeps a formula whole."""
    if (end := past_formula(label, limit - 1)) < limit:
        return cut(label, limit)
    return label[:end] + "…" * (end < len(label))


def _is_inline(tex: str, before: str, after: str) -> bool:
    is_tex = _PLAINLY_TEX.search(tex) is not None
    if tex[0].isspace() or tex[-1].isspace():
        return is_tex and tex[0] == tex[-1] == " " and not after.isdigit()
    if is_tex:
        return True
    if _ASCII_WORD.match(before) or after == "{" or after == tex[0] == "(":
        return False
    if _ASCII_WORD.match(after):  # but `the $n$th`
        return after.islower() and re.fullmatch(r"[a-z](_\w)?", tex) is not None
    return not (_LOOSE_END.search(tex) or (len(tex) < 100 and _TWO_PRICES.fullmatch(tex)))


def _is_prose(tex: str, kind: str) -> bool:
    if _OPERATOR.search(tex):
        return False
    if kind == "dollars" and re.fullmatch(r",? [a-z]{2,} |[-–/,] ?", tex):  # `from $$ to $$`
        return True
    return bool(_WORDS.search(tex[:200]) or (kind == "square" and _CITATION.fullmatch(tex)))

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
_TEXT = re.compile(r"\\(?:text|mathrm|mbox)[a-z]*\{[^{}]*\}")
# A quotation mark that cannot be a prime, or a start that no formula has: `"$a" "$b"`, `s/$/x$/`.
_CODE = re.compile(r"""(?<!\\)"|(?<![\w')\]}{^|])'|\A[/;].""")
_WORD_AMID = re.compile(r"[ (](?!(?:sin|cos|tan|log|ln|exp|mod) )[^\W\d_]{2,}+[.,:]? [\w~(]")
# `from $$ to $$`, `kill $$; echo $$`, `$$ - Thai, $$`
_BETWEEN_DOLLARS = re.compile(
    r",? [a-z]{2,} |[-–/,] ?| ?[;>,].*[a-z]{3}.*|(?=.*[a-z]{3})[^=^_+]*[,;] "
)
_WORDS = re.compile(r"[^\W\d_]{2,}[.,;:!?']? [^\W\d_]{2}")
_OPERATOR = re.compile(r"[\\^_={}<>+*/|]")
_CITATION = re.compile(r"\d+(?:, ?\d+)*|\d{4}-\d\d-\d\d|[^\W\d_]{3,}")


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
    lead, after = text[max(0, start - 2) : start], text[found.end() : found.end() + 1]
    if _is_inline(tex, lead, after) if kind == "dollar" else not _is_prose(tex, kind):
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


def _is_inline(tex: str, lead: str, after: str) -> bool:
    """Whether `$tex$` is a formula, between the two characters `lead` and the one `after`."""
    before, bare = lead[-1:], _TEXT.sub("x", tex)
    if _CODE.search(bare) or before + tex[0] in ("()", "[]") or _is_price(bare, after):
        return False
    is_tex = _PLAINLY_TEX.search(tex) is not None
    if tex[0].isspace() or tex[-1].isspace():
        is_algebra = (
            _is_algebra(tex.strip()) and not lead.strip()[-1:].isdigit()
        )  # `5 $ x 2 = 10 $`
        return (is_tex or is_algebra) and tex[0] == tex[-1] == " " and not after.isdigit()
    if is_tex:
        return True
    if _ASCII_WORD.match(before) or after == "{" or after == tex[0] == "(":
        return False
    if _ASCII_WORD.match(after):  # but `the $n$th`
        return after.islower() and re.fullmatch(r"[a-z](_\w)?", tex) is not None
    return not _LOOSE_END.search(tex)


def _is_price(tex: str, after: str) -> bool:
    """As in `$3/m^2-$4` and `$5 or 6$`."""
    is_sentence = not re.search(r"[\\=]", tex) and _WORD_AMID.search(tex) is not None
    return tex[0].isdigit() and (after.isdigit() or is_sentence)


def _is_algebra(tex: str) -> bool:
    """Single letters and signs, such as `x + 1`."""
    if not re.search("[A-Za-z]", tex) or re.search(r"[^\W\d_]{3}", tex):
        return False
    return len(tex) == 1 or re.search(r"[=+<>_(]| - ", tex) is not None


def _is_prose(tex: str, kind: str) -> bool:
    if kind == "dollars" and "\\" not in tex and _BETWEEN_DOLLARS.fullmatch(tex[:200]):
        return True
    if _OPERATOR.search(tex):
        return False
    return bool(_WORDS.search(tex[:200]) or (kind == "square" and _CITATION.fullmatch(tex)))

"""Formulas in a receipt."""

import re
from collections.abc import Callable, Iterable
from html import escape

from askforms.core.values.formulas import Formula
from askforms.page.maths import typeset

_FONTS = "Cambria Math,STIX Two Math,Latin Modern Math,DejaVu Math TeX Gyre,math"
_MATH = re.compile(r"(<math[^>]*)>(.*)</math>", re.DOTALL)


def with_maths(
    text: str, prose: Iterable[str], safe: Callable[[str], str], *, size: int = 13
) -> str:
    """`safe(text)`, with MathML for each formula that `prose` has too, among text of `size` px."""
    if not (drawn := typeset(prose)):
        return safe(text)
    sources = "|".join(map(re.escape, sorted(drawn, key=len, reverse=True)))
    parts = enumerate(re.split(f"({sources})", text))
    return "".join(
        _or_source(drawn[part], safe(part), size) if at % 2 else safe(part) for at, part in parts
    )


def drawn_or_source(formula: Formula) -> str:
    """One formula, as HTML."""
    return with_maths(formula.source, [formula.source], escape)


def _or_source(mathml: str, source: str, size: int) -> str:
    """In a notebook that is not trusted, JupyterLab removes MathML's tags and keeps their text.

    A half would then read as 12. So that text has no size of its own, and the source, which a
    browser hides inside MathML, appears in its place.
    """
    opening, inner = _MATH.findall(mathml)[0]
    font = f"font-size:{size + 1}px;font-family:{_FONTS}"
    room = "display:block;overflow-x:auto;padding:4px 0;" * ('display="block"' in opening)
    return (
        f"<span style='{room}font-size:0'>{opening} style='{font}'><semantics>{inner}"
        f"<annotation-xml encoding='text/html'><span style='font-size:{size}px'>{source}</span>"
        "</annotation-xml></semantics></math></span>"
    )

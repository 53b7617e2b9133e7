"""The formulas in labels and options, which are otherwise plain text."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from askforms.core.values.formulas import formulas_in

#: Of one item, which may have very many options. Further ones stay as they are written.
MAX_FORMULAS = 2_000
MAX_CHARS = 100_000


def maths_view(*texts: object) -> dict[str, list[dict[str, str]]]:
    """The key `maths` of a view, for the formulas in its texts and in lists and dicts of them."""
    likely = [text for text in _strings(texts) if "$" in text or "\\" in text]
    drawn = [{"source": source, "html": html} for source, html in typeset(likely).items()]
    return {"maths": drawn} if drawn else {}


def typeset(texts: Iterable[str]) -> dict[str, str]:
    """The MathML of each formula that can be drawn, by its source."""
    found = {formula.source: formula for text in texts for formula in formulas_in(text)}
    if not found:
        return {}
    from askforms.core.render.mathml import mathml

    fitting = sum(size <= MAX_CHARS for size in accumulate(map(len, found)))
    first = islice(found.items(), min(fitting, MAX_FORMULAS))
    return {source: html for source, formula in first if (html := mathml(formula))}


def _strings(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            yield from _strings(value.values() if isinstance(value, dict) else value)

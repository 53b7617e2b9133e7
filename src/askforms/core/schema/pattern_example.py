"""A text that fits a pattern, to show to a person who cannot be expected to read the pattern."""

import contextlib
import re
import string
from functools import lru_cache
from itertools import cycle, islice

from askforms.core.schema.patterns import Searcher

_MOST = 60
# One character or the bracket of a group, and how often it comes.
_TOKEN = re.compile(
    r"(?P<atom>\((?:\?[ims]*:|\?P?<\w+>)?|\[(?:\\.|[^\]\\])*\]|\\.|.)"
    r"(?:(?P<sign>[*+?])\??|\{(?P<low>\d{1,4})(?P<comma>,(?P<high>\d{0,4}))?\}\??)?",
    re.DOTALL,
)
_POOLS = (string.ascii_lowercase, string.ascii_uppercase, "1234567890", string.punctuation, " ")


@lru_cache(maxsize=64)
def example_for(pattern: str, fewest: float = 1, most: float = _MOST) -> str | None:
    """Such a text of `fewest` to `most` characters, if a simple reading of `pattern` finds one.

    >>> example_for("^[A-Z]{2}-[0-9]{4}$")
    'AB-1234'
    """
    if len(pattern) > 300 or re.search(r"\(\?<?[=!]", pattern):  # a lookaround
        return None
    for usual in (3, int(min(fewest, _MOST)), 1):
        text = _guess(pattern, usual)
        fits = text.strip() and text.isprintable() and fewest <= len(text) <= min(most, _MOST)
        # The guess knows nothing of references or flags, so the real engine has the say.
        if fits and Searcher().search([(pattern, text)]).get((pattern, text)):
            return text
    return None


def _guess(pattern: str, usual: int) -> str:
    """The first alternative of each group, with `usual` characters where any number will do."""
    groups: list[list[str]] = [[""]]
    for token in _TOKEN.finditer(pattern):
        atom = token["atom"]
        if atom.startswith("("):
            groups.append([""])
        elif atom == "|":
            groups[-1].append("")
        elif atom == ")" and len(groups) > 1:
            inner = groups.pop()[0]
            groups[-1][-1] += (inner * _times(token, 1))[: _MOST + 1]
        elif atom not in ("^", "$", r"\b"):
            pool = _characters(atom)
            times = _times(token, usual if len(pool) > 1 else 1)
            groups[-1][-1] += "".join(islice(cycle(pool), times))
    return groups[0][0]


def _times(token: re.Match[str], usual: int) -> int:
    if token["low"] is None:
        return {None: 1, "?": 0}.get(token["sign"], usual)
    low = int(token["low"])
    return max(low, min(usual, int(token["high"] or usual))) if token["comma"] else low


def _characters(atom: str) -> str:
    """Plain characters that one atom matches."""
    if len(atom) == 1 and atom != ".":
        return atom
    if not re.search(r"\[\[|--|&&|~~|\|\|", atom):  # `re` warns of these
        with contextlib.suppress(re.error):
            return next(filter(None, ("".join(re.findall(atom, pool)) for pool in _POOLS)), "")
    return ""

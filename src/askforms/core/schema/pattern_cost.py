"""An upper bound on the work that a backtracking search can take, read from the pattern alone.

It multiplies the choices that the pattern offers. It errs on the dear side: a harmless pattern that
is priced too high only costs a child process.
"""

import math
import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"(?P<repeat>[*+?]|\{(?P<low>[0-9]+)(?P<comma>,(?P<high>[0-9]*))?\})\??"
    r"|(?P<open>\((?:\?<[=!]|\?<[^>]*>|\?[=!]|\?[a-z-]*:)?)"
    r"|\[(?:[^\]\\]|\\.)*+\]|\\.|.",
    re.DOTALL,
)


@dataclass
class _Group:
    """The ways to match a group: its finished branches, this branch so far, and its last atom."""

    branches: float = 0.0
    sequence: float = 1.0
    atom: float = 1.0

    def push(self, atom: float) -> None:
        self.sequence, self.atom = self.sequence * self.atom, atom

    def ways(self) -> float:
        return self.branches + self.sequence * self.atom


def search_cost(pattern: str, size: int) -> float:
    """At most how many steps a pattern that compiles takes on a text of `size` characters."""
    groups = [_Group()]
    after_group = False
    for token in _TOKEN.finditer(pattern):
        group = groups[-1]
        if token["repeat"]:
            group.atom = _repeated(group.atom, token, size, after_group)
        elif token["open"]:
            groups.append(_Group())
        elif token[0] == ")" and len(groups) > 1:
            groups.pop()
            groups[-1].push(group.ways())
        elif token[0] == "|":
            groups[-1] = _Group(branches=group.ways())
        else:
            group.push(1.0)
        after_group = token[0] == ")"
    anchored = pattern.startswith("^") and not groups[0].branches
    walk = size + len(pattern) + 1
    return groups[0].ways() * walk * (1 if anchored else size + 1) + walk


def _repeated(ways: float, token: re.Match[str], size: int, is_group: bool) -> float:
    if token["low"]:
        low = float(token["low"])
        high = float(token["high"] or "inf") if token["comma"] else low
    else:
        low, high = {"*": (0, math.inf), "+": (1, math.inf), "?": (0, 1)}[token["repeat"]]
    # Turns up to `low` may match nothing; each one after them must take a character.
    optional = min(high - low, size)
    if low > 10_000:
        return math.inf
    try:
        return math.pow(ways, low + optional) * (optional + 1) * (low + 1 if is_group else 1)
    except OverflowError:
        return math.inf

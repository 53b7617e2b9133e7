"""An upper bound on the work that a backtracking search can take, read from the pattern alone.

It multiplies the choices that the pattern offers. It errs on the dear side: a harmless pattern that
is priced too high only costs a child process.
"""

import math
import re
from dataclasses import dataclass

REPEAT = r"(?P<repeat>[*+?]|\{(?P<low>[0-9]+)(?P<comma>,(?P<high>[0-9]*))?\})\??"
OPEN = r"(?P<open>\((?:\?<[=!]|\?<[^>]*>|\?[=!]|\?[a-z-]*:)?)"
CLASS = r"\[(?:[^\]\\]|\\.)*+\]"
_TOKEN = re.compile(rf"{REPEAT}|{OPEN}|{CLASS}|\\.|.", re.DOTALL)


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


def repeat_bounds(token: re.Match[str]) -> tuple[float, float]:
    """The least and the most turns that a match of `REPEAT` allows."""
    if not token["low"]:
        return {"*": (0, math.inf), "+": (1, math.inf), "?": (0, 1)}[token["repeat"]]
    low = float(token["low"])
    return low, float(token["high"] or "inf") if token["comma"] else low


def _repeated(ways: float, token: re.Match[str], size: int, is_group: bool) -> float:
    low, high = repeat_bounds(token)
    # Turns up to `low` may match nothing; each one after them must take a character.
    optional = min(high - low, size)
    if low > 10_000:
        return math.inf
    try:
        return math.pow(ways, low + optional) * (optional + 1) * (low + 1 if is_group else 1)
    except OverflowError:
        return math.inf


def nests_repeated_groups(pattern: str) -> bool:
    """Whether a repeated group has another inside it.

    On such a pattern regress can miss a match, or take all memory, however short the text.

    >>> nests_repeated_groups("((a?)?)*b"), nests_repeated_groups("(a?)*b")
    (True, False)
    """
    #: For each open group, and for the one that has just closed: whether it has a repeated group.
    holds = [False]
    closed: bool | None = None
    for token in _TOKEN.finditer(pattern):
        last, closed = closed, None
        if token["repeat"] and last is not None:
            if last:
                return True
            holds[-1] = True
        elif token["open"]:
            holds.append(False)
        elif token[0] == ")" and len(holds) > 1:
            closed = holds.pop()
            holds[-1] |= closed
        elif token[0] == r"\k" or token[0][1:].isdigit():  # a backreference
            holds[-1] = True
    return False

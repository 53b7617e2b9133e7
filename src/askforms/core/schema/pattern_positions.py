"""A search that never backtracks, for patterns that the engine cannot be trusted with.

It follows every way through the pattern at once: a set of positions in the text, held as the bits
of an integer, goes in, and the set that can be reached comes out. The engine is only asked which
single characters an atom matches.
"""

import re
from collections.abc import Callable

from askforms.core.schema.pattern_cost import CLASS, OPEN, REPEAT, repeat_bounds
from askforms.core.schema.pattern_engine import compile_pattern
from askforms.core.values.clock import work_time

#: From positions to positions, forwards or, for a lookahead, backwards.
Move = Callable[[int, bool], int]

_TOKENS = (
    f"{REPEAT}|{OPEN}|{CLASS}"
    r"|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\c[A-Za-z]"
    r"|\\0[0-9]|\\.|."
)
_UNICODE_ESCAPE = r"\\[pPu]\{[^}]*\}|"
#: Backreferences, octal escapes, and a group in which `^` and `$` mean lines.
_UNSUPPORTED = re.compile(r"\\[1-9kc]|\\0[0-9]|\(\?[a-z]*m[a-z-]*:")


class _Undecided(Exception):
    pass


def is_supported(pattern: str) -> bool:
    return not any(_UNSUPPORTED.fullmatch(t[0]) for t in re.finditer(_TOKENS, pattern, re.DOTALL))


def search_by_positions(pattern: str, flags: str, text: str, deadline: float) -> bool | None:
    """Whether a pattern that compiles is found, or `None` if that cannot be told by `deadline`."""
    if not is_supported(pattern):
        return None
    try:
        search = _Search(pattern, flags, text, deadline)
        return search.alternatives("{}")(search.everywhere, True) != 0
    except (_Undecided, RecursionError):
        return None


class _Search:
    def __init__(self, pattern: str, flags: str, text: str, deadline: float) -> None:
        tokens = (_UNICODE_ESCAPE if "u" in flags else "") + _TOKENS
        self._tokens = list(re.finditer(tokens, pattern, re.DOTALL))[::-1]
        self._flags, self._text, self._deadline = flags, text, deadline
        self.everywhere = (2 << len(text)) - 1

    def alternatives(self, modified: str) -> Move:
        """Read to the end of the group. `modified` puts an atom under modifiers such as `(?i:`."""
        branches: list[list[Move]] = [[]]
        while self._tokens and (token := self._tokens.pop())[0] != ")":
            if token[0] == "|":
                branches.append([])
            elif token["repeat"]:
                branches[-1].append(self._repeat(branches[-1].pop(), token))
            else:
                branches[-1].append(self._atom(token[0], modified))

        def move(starts: int, forwards: bool) -> int:
            reached = 0
            for branch in branches:
                positions = starts
                for step in branch if forwards else reversed(branch):
                    positions = positions and step(positions, forwards)
                reached |= positions
            return reached

        return move

    def _atom(self, token: str, modified: str) -> Move:
        if token in ("(?=", "(?!", "(?<=", "(?<!"):
            holds = self.alternatives(modified)(self.everywhere, "<" in token)
            return _only_at(~holds if "!" in token else holds)
        if token[0] == "(":
            modifies = token.endswith(":")
            return self.alternatives(modified.format(token + "{})") if modifies else modified)
        if token in ("^", "$"):
            return _only_at(1 if token == "^" else 1 << len(self._text))
        if token in (r"\b", r"\B"):
            word = self._matching(modified.format(r"\w"))
            return _only_at(word ^ word << 1 if token == r"\b" else ~(word ^ word << 1))
        mask = self._matching(modified.format(token))
        return lambda at, forwards: (at & mask) << 1 if forwards else at >> 1 & mask

    def _matching(self, atom: str) -> int:
        """The positions of the characters that `atom` matches."""
        self._keep_time()
        find = compile_pattern(atom, self._flags)
        found = {ord(character): find(character) for character in set(self._text)}
        if None in found.values():
            raise _Undecided
        bits = self._text.translate({code: "01"[bool(hit)] for code, hit in found.items()})
        return int("0" + bits[::-1], 2)

    def _repeat(self, step: Move, token: re.Match[str]) -> Move:
        low, high = repeat_bounds(token)

        def move(positions: int, forwards: bool) -> int:
            turns, reached = 0, 0
            while positions and turns <= high:
                self._keep_time()
                if turns >= low:
                    reached |= positions
                positions, turns = step(positions, forwards) & ~reached, turns + 1
            return reached

        return move

    def _keep_time(self) -> None:
        if work_time() > self._deadline:
            raise _Undecided


def _only_at(mask: int) -> Move:
    return lambda positions, _: positions & mask

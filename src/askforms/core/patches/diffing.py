"""The unified diff of two texts, in a time that grows with their length and not its square."""

import difflib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator

from askforms.core import v1

#: The lines of each text that are aligned at once. That work is quadratic, but quick at this size.
_WINDOW = 4096
#: A long text is cut into stretches of about this many lines.
_STRETCH = 512
_TRIED = 7

#: Where a run of equal lines starts in each text, and its length.
Run = tuple[int, int, int]


def unified_diff(before: str, after: str) -> str:
    r"""The hunks, without the two lines that name the files. Empty if the texts are equal.

    >>> print(unified_diff("a\nb\n", "a\nc\n"), end="")
    @@ -1,2 +1,2 @@
     a
    -b
    +c
    """
    old, new = lines_of(before), lines_of(after)
    lines = _hunks_v1(old, new) if v1.active() else _hunks(old, new)
    return "".join(s if s.endswith("\n") else s + "\n\\ No newline at end of file\n" for s in lines)


def lines_of(text: str) -> list[str]:
    """The lines with their ends. As in git, only a line feed ends one."""
    *lines, last = text.split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def _hunks_v1(old: list[str], new: list[str]) -> Iterator[str]:
    return iter(list(difflib.unified_diff(old, new))[2:])


class _Aligned(difflib.SequenceMatcher[str]):
    """Lends difflib's grouping into hunks to runs that were found elsewhere."""

    def __init__(self, runs: list[Run]) -> None:
        super().__init__()
        self._runs = list(map(difflib.Match._make, runs))

    def get_matching_blocks(self) -> list[difflib.Match]:
        return self._runs


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for hunk in _Aligned([*equal_runs(old, new), (len(old), len(new), 0)]).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n"
        for kind, old_start, old_end, new_start, new_end in hunk:
            sign = " " if kind == "equal" else "-"
            yield from (sign + line for line in old[old_start:old_end])
            if kind != "equal":
                yield from ("+" + line for line in new[new_start:new_end])


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def equal_runs(old: list[str], new: list[str]) -> list[Run]:
    """The stretches of lines that the two texts share, in order."""
    numbers: dict[str, int] = {}
    a, b = ([numbers.setdefault(line, len(numbers)) for line in lines] for lines in (old, new))
    cuts = _cuts(a, b) if len(a) * len(b) > (2 * _STRETCH) ** 2 else []
    runs: list[Run] = []
    for (i, j), (i_end, j_end) in zip([(0, 0), *cuts], [*cuts, (len(a), len(b))], strict=True):
        for x, y, size in _by_windows(a[i:i_end], b[j:j_end]):
            x, y = x + i, y + j
            if runs and (runs[-1][0] + runs[-1][2], runs[-1][1] + runs[-1][2]) == (x, y):
                x, y, earlier = runs.pop()
                size += earlier
            runs.append((x, y, size))
    return runs


def _cuts(a: list[int], b: list[int]) -> list[tuple[int, int]]:
    """Where to cut both texts: at lines that each has once and in order, as patience diff does."""
    in_a, in_b = Counter(a), Counter(b)
    # Few of them are needed, so only some lines are tried, by their number and not their place.
    places = {line: j for j, line in enumerate(b) if not line % _TRIED and in_b[line] == 1}
    pairs = [(i, places[line]) for i, line in enumerate(a) if line in places and in_a[line] == 1]
    # The longest subsequence of the pairs that rises in `b` too.
    ends: list[int] = []
    lengths = []
    for _, j in pairs:
        length = bisect(ends, j)
        ends[length : length + 1] = [j]
        lengths.append(length)
    cuts, wanted, last = [], len(ends) - 1, (len(a), len(b))
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            wanted -= 1
            if max(last[0] - pair[0], last[1] - pair[1]) >= _STRETCH:
                cuts.append(last := pair)
    return cuts[::-1]


def _by_windows(a: list[int], b: list[int]) -> Iterator[Run]:
    """Where no line is unique, a window moves on by the half of it that is surely aligned well."""
    i = j = 0
    half = _WINDOW // 2
    while (len(a) - i) * (len(b) - j) > _WINDOW**2:
        runs = _align(a[i : i + _WINDOW], b[j : j + _WINDOW])
        runs = [run for run in runs if max(run[:2]) < half] or runs[:1]
        yield from ((i + x, j + y, size) for x, y, size in runs)
        x, y, size = runs[-1] if runs else (0, 0, half)
        i, j = i + x + size, j + y + size
    yield from ((i + x, j + y, size) for x, y, size in _align(a[i:], b[j:]))


def _align(a: list[int], b: list[int]) -> list[Run]:
    try:
        from rapidfuzz.distance import Indel
    except ImportError:  # It is compiled, and so left out under Pyodide.
        return [
            (x, y, n) for x, y, n in difflib.SequenceMatcher(None, a, b).get_matching_blocks() if n
        ]
    return [
        (run.a, run.b, run.size) for run in Indel.editops(a, b).as_matching_blocks() if run.size
    ]

"""Which rows of a table are which rows of another, when all that is known is their cells."""

import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

Line = tuple[Hashable, ...]
#: By the position of a new row, that of the old row that it is.
Pairs = dict[int, int]

#: How far ahead a row is looked for, among rows that no cell identifies.
_REACH = 50


def aligned(old: Sequence[Line], new: Sequence[Line], *, moves: bool) -> Pairs:
    """The likeliest pairs. Without `moves` they keep their order.

    >>> aligned([("a", 1), ("b", 2), ("c", 3)], [("b", 20), ("c", 30)], moves=False)
    {0: 1, 1: 2}
    """
    pairs = _same_ends(old, new)
    _pair_unique(old, new, pairs, None)
    for column in range(len(old[0]) if old else 0):
        _pair_unique(old, new, pairs, column)
    anchors = in_order(pairs)
    pairs = pairs if moves else dict(anchors)
    used = set(pairs.values())
    for (i, k), (j, m) in pairwise([(-1, -1), *anchors.items(), (len(new), len(old))]):
        if j - i > 1 and m - k > 1:
            olds = [n for n in range(k + 1, m) if n not in used]
            pairs.update(_walked(old, new, olds, [n for n in range(i + 1, j) if n not in pairs]))
    return dict(sorted(pairs.items()))


def by_key(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """The pairs of keys that each side has exactly once."""
    return _unique_pairs(enumerate(old), enumerate(new))


def in_order(pairs: Pairs) -> Pairs:
    """The most of `pairs` that are in the same order on both sides."""
    ends: list[int] = []
    last: list[int] = []
    earlier: dict[int, int | None] = {}
    for new, old in sorted(pairs.items()):
        length = bisect_left(ends, old)
        earlier[new] = last[length - 1] if length else None
        ends[length : length + 1], last[length : length + 1] = [old], [new]
    kept, at = [], last[-1] if last else None
    while at is not None:
        kept.append(at)
        at = earlier[at]
    return {new: pairs[new] for new in reversed(kept)}


def fits_in_place(old: Sequence[Line], new: Sequence[Line], pairs: Pairs) -> bool:
    """Whether the rows are likelier to have stayed where they were than to be paired thus."""
    if len(old) != len(new) or not new:
        return False
    width = len(new[0])

    def cost(pairs: Pairs) -> int:
        cells = sum(width - shared(new[n], old[k]) for n, k in pairs.items() if new[n] != old[k])
        return cells + 2 * (len(new) - len(pairs)) * max(2, width // 2)

    return cost({n: n for n in range(len(new))}) <= cost(pairs)


def shared(one: Line, other: Line) -> int:
    """How many cells are the same."""
    return sum(map(operator.eq, one, other))


def _same_ends(old: Sequence[Line], new: Sequence[Line]) -> Pairs:
    most, head, tail = min(len(old), len(new)), 0, 0
    while head < most and old[head] == new[head]:
        head += 1
    while tail < most - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    ends = {len(new) - n: len(old) - n for n in range(1, tail + 1)}
    return {n: n for n in range(head)} | ends


def _pair_unique(
    old: Sequence[Line], new: Sequence[Line], pairs: Pairs, column: int | None
) -> None:
    """Add the rows that one column, or else all of them, identifies, if half their cells agree."""
    if len(pairs) == min(len(old), len(new)):
        return

    def keys(rows: Sequence[Line], taken: Iterable[int]) -> list[tuple[int, Hashable]]:
        left = set(range(len(rows))).difference(taken)
        return [(n, rows[n] if column is None else rows[n][column]) for n in left]

    for n, k in _unique_pairs(keys(old, pairs.values()), keys(new, pairs)).items():
        if column is None or 2 * shared(new[n], old[k]) >= len(new[n]):
            pairs[n] = k


def _unique_pairs(
    old: Iterable[tuple[int, Hashable]], new: Iterable[tuple[int, Hashable]]
) -> Pairs:
    def once(keyed: list[tuple[int, Hashable]]) -> dict[Hashable, int]:
        times = Counter(key for _, key in keyed)
        return {key: n for n, key in keyed if times[key] == 1 and key is not None}

    places = once(list(old))
    return {n: places[key] for key, n in once(list(new)).items() if key in places}


def _walked(old: Sequence[Line], new: Sequence[Line], olds: list[int], news: list[int]) -> Pairs:
    """Each row of the shorter side in turn, with the most alike that the longer can spare."""
    if len(news) > len(olds):
        return {n: k for k, n in _walked(new, old, news, olds).items()}
    pairs, spare, at = {}, len(olds) - len(news), 0
    for n in news:
        skipped = 0
        if spare and old[olds[at]] != new[n]:
            reach = range(min(spare, _REACH) + 1)
            skipped = max(reach, key=lambda ahead: shared(old[olds[at + ahead]], new[n]))
        pairs[n], spare, at = olds[at + skipped], spare - skipped, at + skipped + 1
    return pairs

"""Krippendorff's alpha and Cohen's kappa. Each is NaN where it is not defined."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal

Level = Literal["nominal", "ordinal", "interval"]


def krippendorff_alpha(units: Sequence[Sequence[Any]], level: Level) -> float:
    """From the values that each item was given. They are numbers, unless `level` is nominal.

    >>> krippendorff_alpha([["a", "a"], ["b", "b", "b"], ["a"]], "nominal")
    1.0
    """
    units = [unit for unit in units if len(unit) > 1]
    if level == "ordinal":
        # The ordinal distance between two values is the interval distance between their mid-ranks.
        ranks = _mid_ranks(Counter(value for unit in units for value in unit))
        units = [[ranks[value] for value in unit] for unit in units]
    distances: Callable[[Sequence[Any]], float] = _unequal if level == "nominal" else _squared
    everything = [value for unit in units for value in unit]
    if len(set(everything)) < 2:
        return math.nan
    observed = math.fsum(distances(unit) / (len(unit) - 1) for unit in units)
    return 1 - observed / (distances(everything) / (len(everything) - 1))


def cohen_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float:
    """From the two people's values for each item that both have labelled.

    >>> cohen_kappa([("a", "a"), ("a", "b"), ("b", "b"), ("b", "b")])
    0.5
    """
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    by_chance = sum(count * second[value] for value, count in first.items())
    same, total = sum(a == b for a, b in pairs), len(pairs)
    return (
        math.nan if by_chance == total**2 else (same * total - by_chance) / (total**2 - by_chance)
    )


def _unequal(values: Sequence[Hashable]) -> float:
    """How many ordered pairs of the values differ."""
    return len(values) ** 2 - sum(count**2 for count in Counter(values).values())


def _squared(values: Sequence[float]) -> float:
    """The sum of the squared differences, over all ordered pairs of the values."""
    mean = math.fsum(values) / len(values)
    return 2 * len(values) * math.fsum((value - mean) ** 2 for value in values)


def _mid_ranks(counts: Counter[float]) -> dict[float, float]:
    ranks, below = {}, 0
    for value in sorted(counts):
        ranks[value] = below + counts[value] / 2
        below += counts[value]
    return ranks

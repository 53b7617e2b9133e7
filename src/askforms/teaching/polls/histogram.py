"""Numbers in a few classes with round edges. One wild guess does not squash the others."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal

_MOST_CLASSES = 11


def classes_of(
    values: Sequence[Decimal], scale: Sequence[Decimal], write: Callable[[Decimal], str]
) -> list[tuple[str, int]]:
    """Labels and counts. `scale` is all the values that the form allows, if they are few."""
    counts = Counter(values)
    if scale or len(counts) <= _MOST_CLASSES // 2 + 1:
        return [(write(value), counts[value]) for value in sorted({*scale, *counts})]
    low, high = _bulk_of(values)
    is_whole = all(value == value.to_integral_value() for value in counts)
    step = max(_round_step(high - low), Decimal(is_whole))
    first, last = math.floor(low / step), math.floor(high / step)
    found = Counter(min(max(math.floor(value / step), first - 1), last + 1) for value in values)

    def label(at: int) -> str:
        if not first <= at <= last:
            return f"< {write(first * step)}" if at < first else f"≥ {write(at * step)}"
        if is_whole and step == 1:
            return write(at * step)
        end = (at + 1) * step
        return f"{write(at * step)} – {write(end - 1) if is_whole else f'< {write(end)}'}"

    return [(label(at), found[at]) for at in range(min(found), max(found) + 1)]


def _bulk_of(values: Sequence[Decimal]) -> tuple[Decimal, Decimal]:
    """The least and the greatest value within Tukey's outer fences."""
    lower, _, upper = statistics.quantiles(values, n=4, method="inclusive")
    reach = 3 * (upper - lower)
    inside = {value for value in values if lower - reach <= value <= upper + reach}
    if len(inside) < 2:  # Most gave the same number.
        inside = set(sorted(set(values))[1:-1])
    return min(inside), max(inside)


def _round_step(span: Decimal) -> Decimal:
    unit = Decimal(1).scaleb(span.adjusted() - 1)
    return next(unit * n for n in (1, 2, 5, 10) if span / (unit * n) < _MOST_CLASSES)

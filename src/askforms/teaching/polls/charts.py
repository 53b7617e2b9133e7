"""The votes on one field, summed up as its kind of answer suggests."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Any

from askforms.core.messages.message import say
from askforms.core.values.text import identity, is_scalar, scalar_text
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.lists import EveryRow, Order, SomeOf
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.names import namer, shown_options
from askforms.teaching.polls.histogram import classes_of

_LONGEST_SCALE = 11


@dataclass(frozen=True)
class Bar:
    label: str
    #: From 0 to 1. `None` for a text that is only listed.
    length: float | None
    figure: str
    aside: str = ""
    #: Whether the teacher wrote the label, so that its formulas are drawn.
    is_own: bool = False


@dataclass(frozen=True)
class Chart:
    label: str
    bars: list[Bar]
    caption: str = ""


def chart_of(entry: Input, label: str, values: Sequence[Any]) -> Chart:
    """`values` are those of the voters who filled this field in."""
    kind = entry.schema.get("type")
    if isinstance(entry, Order):
        return Chart(label, _places(entry, values), say("poll.places").text())
    is_choice = isinstance(entry, Scalar | SomeOf) and not isinstance(entry, EveryRow)
    if is_choice and (kind == "boolean" or entry.options()):
        return Chart(label, _choices(entry, values))
    if kind in ("number", "integer") and values:
        return _numbers(entry, label, [Decimal(scalar_text(value)) for value in values])
    return Chart(label, _texts(entry, values))


def _choices(entry: Input, values: Sequence[Any]) -> list[Bar]:
    name = namer(entry)
    offered = [option.value for option in shown_options(entry)] or [True, False]
    picked = [one for value in values for one in (value if entry.is_list else [value])]
    counts = Counter(identity(one) for one in picked if is_scalar(one))
    own = {identity(one): one for one in offered}
    typed = {identity(one): one for one in picked if is_scalar(one) and identity(one) not in own}
    others = sorted(typed, key=lambda key: (-counts[key], str(key)))
    known = own | typed
    labels = [(name(known[key]), counts[key]) for key in [*own, *others]]
    return _bars(entry, labels, len(values), own=len(own))


def _numbers(entry: Input, label: str, values: list[Decimal]) -> Chart:
    def write(number: Decimal, digits: int = 15) -> str:
        short = Context(prec=digits).normalize(number) + 0
        text = f"{short:f}" if -7 < short.adjusted() < 15 else f"{short.normalize():e}"
        return entry.locale.notation.written(text)

    bars = _bars(entry, classes_of(values, _scale_of(entry), write), len(values))
    unit = f" {entry.item['unit']}" if entry.item.get("unit") else ""
    mean = sum(values, Decimal()) / len(values)
    caption = say(
        "poll.middle",
        median=write(statistics.median(values)) + unit,
        mean=write(mean, max(3, min(mean.adjusted() + 2, 15))) + unit,
    )
    return Chart(label, bars, caption.text())


def _scale_of(entry: Input) -> list[Decimal]:
    """Every value that a short scale allows, such as 1 to 5."""
    schema = {"multipleOf": 1} if entry.schema["type"] == "integer" else {}
    given = [(schema | entry.schema).get(key) for key in ("minimum", "maximum", "multipleOf")]
    if None in given:
        return []
    low, high, step = (Decimal(scalar_text(one)) for one in given)
    first, last = math.ceil(low / step), math.floor(high / step)
    return [at * step for at in range(first, last + 1)] if last - first < _LONGEST_SCALE else []


def _places(entry: Input, orders: Sequence[Any]) -> list[Bar]:
    options = shown_options(entry)
    if not orders:
        return [Bar(option.label, 0, "", is_own=True) for option in options]
    totals: Counter[Any] = Counter()
    for order in orders:
        totals.update({row: place for place, row in enumerate(order, 1)})
    bars = []
    for option in sorted(options, key=lambda option: totals[option.value]):
        mean = totals[option.value] / len(orders)
        figure = entry.locale.notation.written(f"{mean:.1f}")
        bars.append(Bar(option.label, 1 - (mean - 1) / len(options), figure, is_own=True))
    return bars


def _texts(entry: Input, values: Sequence[Any]) -> list[Bar]:
    """The commonest first, and then by the alphabet, which says nothing about who wrote what."""
    name = namer(entry)
    counts = Counter("\n".join(entry.describe(value, name)).strip() for value in values)
    listed = sorted(counts.items(), key=lambda one: (-one[1], one[0].casefold(), one[0]))
    return [Bar(text, None, f"× {count}" * (count > 1)) for text, count in listed if text]


def _bars(entry: Input, counts: list[tuple[str, int]], voters: int, *, own: int = 0) -> list[Bar]:
    most = max((count for _, count in counts), default=0) or 1
    return [
        Bar(
            label,
            count / most,
            entry.locale.notation.grouped(count),
            f"{(200 * count + voters) // (2 * voters)}%" if voters else "",
            is_own=position < own,
        )
        for position, (label, count) in enumerate(counts)
    ]

"""The `slider` widget."""

import math
from decimal import Decimal
from typing import NamedTuple

from askforms.core.schema.paths import Schema
from askforms.core.values.text import scalar_text
from askforms.core.widgets.catalog import number
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, picked
from askforms.core.widgets.keys import UNIT, text_key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar

#: The digits that a browser's slider holds exactly.
DIGITS = 15
SPAN = 100


class Track(NamedTuple):
    """The stops of a slider, in decimal so that each is a value that the schema allows."""

    low: Decimal
    high: Decimal
    step: Decimal

    @property
    def decimals(self) -> int:
        """Digits after the point."""
        return max(0, -int(self.step.normalize().as_tuple().exponent))


def track_for(schema: Schema) -> Track | None:
    """The track for a number's schema, or `None` if no slider could give its values exactly."""
    low, high, step = (
        Decimal(scalar_text(schema[key])) if key in schema else None
        for key in ("minimum", "maximum", "multipleOf")
    )
    if low is None:
        low = Decimal(0) if high is None or high > 0 else high - SPAN
    if high is None:
        high = Decimal(SPAN) if low < SPAN else low + SPAN
    if high <= low or max(abs(low), abs(high)) >= 10**DIGITS:
        return None
    if schema["type"] == "integer":
        step = Decimal(1 if step is None else step.as_integer_ratio()[0])
    elif step is None:
        step = _suited_step(low, high)
    track = Track(math.ceil(low / step) * step, math.floor(high / step) * step, step)
    digits = max(abs(track.low), abs(track.high), Decimal(1)).adjusted() + 1 + track.decimals
    return track if track.low < track.high and digits <= DIGITS else None


def _suited_step(low: Decimal, high: Decimal) -> Decimal:
    """A power of ten that gives 100 stops or more, and is finer if that reaches both ends."""
    coarse = Decimal(1).scaleb((high - low).adjusted() - 2)
    for step in (coarse, coarse / 10, coarse / 100):
        if all((end / step) == (end / step).to_integral_value() for end in (low, high)):
            return step
    return coarse


def _view(context: Context) -> View:
    item, track = context.item, track_for(context.input.schema)
    if track is None:
        return {"widget": number.WIDGET.name, **number.view(context)}
    written = context.input.locale.notation.written
    return picked(item, "unit") | {
        "min": float(track.low),
        "max": float(track.high),
        "step": float(track.step),
        "decimals": track.decimals,
        "minLabel": item.get("minLabel") or written(f"{track.low.normalize():f}"),
        "maxLabel": item.get("maxLabel") or written(f"{track.high.normalize():f}"),
    }


WIDGET = Widget(
    name="slider",
    description="A slider from the field's minimum to its maximum.",
    manual="""
A number from `minimum` to `maximum`, in steps of `multipleOf`. With no default it starts
unanswered.
""",
    keys={
        "unit": UNIT,
        "minLabel": text_key("The caption at the low end."),
        "maxLabel": text_key("The caption at the high end."),
    },
    answers=of_type(Scalar, "number", "integer"),
    view=_view,
)

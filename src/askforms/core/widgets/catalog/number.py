"""The `number` widget."""

from askforms.core.messages.hints import range_of
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, picked
from askforms.core.widgets.keys import PLACEHOLDER, UNIT
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar


def view(context: Context) -> View:
    schema = context.input.schema
    bounds = range_of(schema)
    keys = picked(context.item, "placeholder", "unit") | {"range": bounds.text() if bounds else ""}
    if schema.get("minimum", -1) >= 0:
        keys["mode"] = "numeric" if schema["type"] == "integer" else "decimal"
    return keys


WIDGET = Widget(
    name="number",
    description="A box for a number.",
    manual="A number as typed. One that is out of range is refused, never clamped.",
    keys={"unit": UNIT, "placeholder": PLACEHOLDER},
    answers=of_type(Scalar, "number", "integer"),
    view=view,
)

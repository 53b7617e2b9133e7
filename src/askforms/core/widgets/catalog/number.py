"""The `number` widget."""

from askforms.core.schema.paths import Schema
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, picked
from askforms.core.widgets.keys import PLACEHOLDER, UNIT
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar


def view(context: Context) -> View:
    schema = context.input.schema
    keys = picked(context.item, "placeholder", "unit") | {"range": _range_text(schema)}
    if schema.get("minimum", -1) >= 0:
        keys["mode"] = "numeric" if schema["type"] == "integer" else "decimal"
    return keys


def _range_text(schema: Schema) -> str:
    low, high = (scalar_text(schema.get(key)) for key in ("minimum", "maximum"))
    if low and high:
        return f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else ""


WIDGET = Widget(
    name="number",
    description="A box for a number.",
    manual="A number as typed. One that is out of range is refused, never clamped.",
    keys={"unit": UNIT, "placeholder": PLACEHOLDER},
    answers=of_type(Scalar, "number", "integer"),
    view=view,
)

"""The `date` widget."""

from askforms.core.widgets.definition import Widget
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.kinds.scalar import Scalar

WIDGET = Widget(
    name="date",
    description="A date picker.",
    manual="A day, as `YYYY-MM-DD`.",
    answers=(
        Pairing(
            Scalar, '"string" with the format "date"', lambda node: node.get("format") == "date"
        ),
    ),
    locale_module="calendar-view",
)

"""The `toggle` widget."""

from askforms.core.widgets.definition import Widget
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar

WIDGET = Widget(
    name="toggle",
    description="A switch for yes or no.",
    manual="""
Yes or no. With no default, a required one starts as `false` and an optional one unanswered.
""",
    aliases=("checkbox", "switch"),
    answers=of_type(Scalar, "boolean"),
)

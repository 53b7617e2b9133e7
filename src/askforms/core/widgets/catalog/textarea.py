"""The `textarea` widget."""

from askforms.core.messages.message import say
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, picked
from askforms.core.widgets.keys import PLACEHOLDER, Key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.shared.blanks import ALLOW_BLANK


def view(context: Context) -> View:
    own = picked(context.item, "placeholder", "rows", "mono")
    return {"rows": 3} | own | picked(context.input.schema, "maxLength")


WIDGET = Widget(
    name="textarea",
    description="A box for several lines of text.",
    manual="Several lines of text. Ctrl+Enter submits the form.",
    keys={
        "placeholder": PLACEHOLDER,
        "rows": Key("count", "The height in lines.", 3),
        "allowBlank": ALLOW_BLANK,
    },
    answers=of_type(Scalar, "string"),
    view=view,
    typing_hint=say("typing.new-line"),
)

"""The `text` widget."""

from askforms.core.widgets.catalog import date, textarea
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, given, picked
from askforms.core.widgets.keys import PLACEHOLDER, Key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.shared.blanks import ALLOW_BLANK

_KEYBOARDS = {"email": "email", "uri": "url"}


def _view(context: Context) -> View:
    entry = context.input
    format, default = entry.schema.get("format"), entry.default()
    if not entry.secret:
        if format in ("date", "date-time"):
            return {"widget": date.WIDGET.name, "time": format == "date-time"}
        if isinstance(default, str) and "\n" in default:  # which a one-line box would drop
            return {"widget": textarea.WIDGET.name, **textarea.view(context)}
    view = picked(context.item, "placeholder", "mono", "secret") | picked(entry.schema, "maxLength")
    return view | given(mode=_KEYBOARDS.get(format or ""))


WIDGET = Widget(
    name="text",
    description="A one-line text box.",
    manual="""
One line of text. A `secret` is masked, reaches the waiting code, and is written nowhere.
""",
    keys={
        "placeholder": PLACEHOLDER,
        "mono": Key("boolean", "Use a monospaced font.", False),
        "secret": Key("boolean", "Mask the value, and write it nowhere.", False),
        "allowBlank": ALLOW_BLANK,
    },
    aliases=("input", "password"),
    answers=of_type(Scalar, "string"),
    view=_view,
    locale_module=date.WIDGET.locale_module,
)

"""The `embed` widget, which only `ui.embed` can put in a form."""

from askforms.core.messages.message import say
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget, given
from askforms.core.widgets.keys import Key
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.widget_value import WidgetValue
from askforms.core.widgets.shared.files import bound_file, file_text


def _view(context: Context) -> View:
    file = bound_file(context, "picture", "image") if "picture" in context.item else None
    return given(object=context.item.get("object"), text=scalar_text(context.value), file=file)


def _picture(context: Context) -> str:
    return scalar_text(resolve_path(context.item.get("picture"), context.ask.data))


def _text(context: Context) -> Text | None:
    if "field" in context.item:
        return None
    text = scalar_text(context.value)
    return (
        Text(text.split("\n"))
        if text
        else Text([file_text(context.ask, _picture(context))], "image")
    )


def _excerpt(context: Context) -> Excerpt:
    name = _picture(context)
    text = scalar_text(context.value) or name
    pictures = [(text, context.ask.file_for(name))] if name else []
    return Excerpt(text, say("embed.shown").text(), mono="\n" in text, pictures=pictures)


WIDGET = Widget(
    name="embed",
    since=2,
    program_only=True,
    description="Anything that a notebook can display, or an ipywidget as an input.",
    keys={
        "object": Key("string", "The token of what is embedded."),
        "picture": Key("path", "The image that stands for it where it cannot be drawn."),
        "secret": Key("boolean", "Whether its value is a secret.", False),
    },
    binds="optional",
    field_optional=True,
    answers=of_type(WidgetValue, "object"),
    view=_view,
    text=_text,
    excerpt=_excerpt,
)

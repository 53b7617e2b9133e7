"""The `callout` widget."""

from askforms.core.values.formulas import formulas_in
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget, given
from askforms.core.widgets.keys import TONES, text_key


def _message(context: Context) -> str:
    return scalar_text(context.value) or context.setting("text")


def _view(context: Context) -> View | None:
    title, text, tone = context.setting("title"), _message(context), context.setting("tone")
    view = given(title=title or None, text=text or None, tone=tone if tone in TONES else None)
    return view if title or text else None


def _line(context: Context) -> str:
    return " ".join(filter(None, [context.setting("title"), _message(context)]))


def _excerpt(context: Context) -> Excerpt:
    line = _line(context)
    return Excerpt(line, "", formulas=[formula.source for formula in formulas_in(line)])


WIDGET = Widget(
    name="callout",
    description="A tinted box with a short message.",
    manual="""
A short message that names its level: Note (`info`), Success (`ok`), Warning (`warn`) or Problem
(`bad`).
""",
    keys={
        "text": text_key("The message, unless bind gives one."),
        "title": text_key("Bold words before the message."),
        "tone": text_key("info, ok, warn or bad.", "info"),
    },
    binds="optional",
    view=_view,
    prose=("title", "text"),
    text=lambda context: Text([line, ""]) if (line := _line(context)) else None,
    line_tone=lambda context, _: context.setting("tone"),
    excerpt=_excerpt,
)

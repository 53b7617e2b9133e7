"""The `diff` widget."""

import re

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, View, Widget, given
from askforms.core.widgets.keys import NAME
from askforms.core.widgets.shared.texts import source_block, source_excerpt, text_view

_CHANGE = re.compile(r"^[-+](?!-- |\+\+ ).*", re.MULTILINE)
_LINE_TONES = {"+": "ok", "-": "bad", "@": "mark"}


def _view(context: Context) -> View | None:
    if context.value == "":  # That nothing changed is worth showing.
        return given(text="", name=context.setting("name") or None)
    return text_view(context)


def _excerpt(context: Context) -> Excerpt | None:
    source = source_excerpt(context, "Diff")
    return source and source._replace(text="\n".join(_CHANGE.findall(source.text)) or source.text)


WIDGET = Widget(
    name="diff",
    description="A unified diff.",
    manual="""
A unified diff of one file or several, with line numbers, counts, and the changed words marked.
""",
    keys={"name": NAME},
    binds="text",
    view=_view,
    text=source_block,
    line_tone=lambda _, line: _LINE_TONES.get(line[:1], ""),
    excerpt=_excerpt,
)

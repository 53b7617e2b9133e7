"""The `code` widget."""

from askforms.core.messages.message import say
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget, given
from askforms.core.widgets.keys import NAME, text_key
from askforms.core.widgets.shared.texts import source_block, source_excerpt, text_view


def _view(context: Context) -> View | None:
    from askforms.core.render.highlight import highlight_lines

    view, lang = text_view(context), context.setting("lang")
    if view and view.get("text"):
        name = context.setting("name") or view.get("file", {}).get("name", "")
        view |= given(lines=highlight_lines(view["text"], lang, filename=name))
    return view and view | given(lang=lang or None)


WIDGET = Widget(
    name="code",
    description="Highlighted source code.",
    manual="""
Numbered lines, with a button that copies the exact text. `lang` is any language name that
Pygments knows; without it, the extension of `name` or of the file decides. Past 200,000
characters, or with a line of 1,000, the text is not coloured.
""",
    keys={"name": NAME, "lang": text_key("The language to highlight it as.")},
    binds="text",
    view=_view,
    text=source_block,
    excerpt=lambda context: source_excerpt(context, say("shown.code").text()),
)

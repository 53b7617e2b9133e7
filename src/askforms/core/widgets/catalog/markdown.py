"""The `markdown` widget."""

import html
import re

from askforms.core.values.formulas import Formula
from askforms.core.values.text import cut, prose
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import EXCERPT_CHARS, Excerpt, Text, View, Widget, given
from askforms.core.widgets.shared.files import file_block
from askforms.core.widgets.shared.texts import source_excerpt, text_view


def _view(context: Context) -> View | None:
    from askforms.core.render.markdown import render_markdown

    view = text_view(context)
    if view and "text" in view:
        top_level = 4 if context.item.get("label") else 3
        if (rendered := render_markdown(view["text"], top_level=top_level)) is not None:
            return given(html=rendered, file=view.get("file"))
    return view


def _text(context: Context) -> Text | None:
    if context.is_file:
        return file_block(context)
    return Text([text, ""]) if (text := prose(context.value)) else None


def _excerpt(context: Context) -> Excerpt | None:
    from askforms.core.render.markdown import render_markdown

    if (source := source_excerpt(context, "")) is None:
        return None
    # A little more than is kept, since markup does not count.
    text = cut(source.text, 2 * EXCERPT_CHARS)
    formulas: list[str] = []

    def as_written(formula: Formula) -> str:
        formulas.append(" ".join(formula.source.split()))
        return html.escape(formulas[-1])

    if (rendered := render_markdown(text, draw=as_written)) is None:
        return Excerpt(text, source.label)
    rows = re.sub(r"</t[dh]>\n(?=<t[dh])", " · ", rendered)
    plain = html.unescape(re.sub(r"<[^>]*>", "", rows))
    return Excerpt(plain, source.label, formulas=formulas, markdown=text)


WIDGET = Widget(
    name="markdown",
    description="Rendered Markdown.",
    manual="""
CommonMark with tables, strikethrough, highlighted code and [maths](guides/maths.md). HTML is shown
as text, and remote images are not loaded. Past 200,000 characters the text is shown unformatted.
""",
    binds="text",
    view=_view,
    text=_text,
    excerpt=_excerpt,
)

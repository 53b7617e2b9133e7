"""The `image` widget."""

from askforms.core.messages.message import say
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, View, Widget, given
from askforms.core.widgets.keys import text_key
from askforms.core.widgets.shared.files import file_block, one_file


def _view(context: Context) -> View | None:
    view = one_file(context, "image")
    return view and view | given(caption=context.setting("caption") or None)


def _excerpt(context: Context) -> Excerpt:
    name = scalar_text(context.value)
    caption = context.setting("caption") or name
    return Excerpt(
        caption, say("shown.image").text(), pictures=[(caption, context.ask.file_for(name))]
    )


WIDGET = Widget(
    name="image",
    description="One image.",
    manual="One image, which can be enlarged, opened in a tab or downloaded.",
    keys={"caption": text_key("The caption.")},
    binds="file",
    view=_view,
    prose=("caption",),
    text=file_block,
    excerpt=_excerpt,
)

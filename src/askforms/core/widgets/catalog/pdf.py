"""The `pdf` widget."""

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Widget
from askforms.core.widgets.shared.files import file_block, one_file


def _excerpt(context: Context) -> Excerpt | None:
    block = file_block(context)
    return block and Excerpt(block.lines[0], "PDF")


WIDGET = Widget(
    name="pdf",
    description="A PDF in the browser's viewer.",
    manual="A PDF in the browser's own viewer.",
    binds="file",
    view=lambda context: one_file(context, "a PDF"),
    text=file_block,
    excerpt=_excerpt,
)

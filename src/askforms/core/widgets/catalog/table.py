"""The `table` widget."""

from askforms.core.values.text import cut
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, View, Widget
from askforms.core.widgets.keys import COLUMNS
from askforms.core.widgets.shared.files import file_block
from askforms.core.widgets.shared.tables import table_of_file, table_of_list, table_text

_MOST_KEPT_ROWS = 8
_LONGEST_KEPT_ROW = 100


def _view(context: Context) -> View:
    return table_of_file(context) if context.is_file else table_of_list(context.item, context.value)


def _excerpt(context: Context) -> Excerpt | None:
    """A short table in full, since it may be what was approved. Of a long one, only its size."""
    if context.is_file:
        return None
    size = len(context.value) if isinstance(context.value, list) else 0
    block = table_text(context) if 0 < size <= _MOST_KEPT_ROWS else None
    if block is None:
        return Excerpt(f"{size:,} {'row' if size == 1 else 'rows'}", "Table")
    lines = (cut(" ".join(line.split()), _LONGEST_KEPT_ROW) for line in block.lines)
    return Excerpt("\n".join(lines), "Table", whole=True)


WIDGET = Widget(
    name="table",
    description="A table of rows or a CSV file.",
    manual="Rows of the data, or a CSV file with a header line. A click on a heading sorts it.",
    keys={"columns": COLUMNS},
    binds="list",
    view=_view,
    text=lambda context: file_block(context) if context.is_file else table_text(context),
    excerpt=_excerpt,
)

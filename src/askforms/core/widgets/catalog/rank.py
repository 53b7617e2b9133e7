"""The `rank` widget."""

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Text, View, Widget
from askforms.core.widgets.keys import META_KEY, TITLE_KEY
from askforms.core.widgets.kinds.base import list_of_strings
from askforms.core.widgets.kinds.lists import Order
from askforms.core.widgets.rows import row_labels
from askforms.core.widgets.shared.row_lists import named_rows, names_view, row_line, texts_view


def _view(context: Context) -> View:
    rows = named_rows(context)
    metas = texts_view("metas", rows, context.setting("metaKey"))
    return names_view(rows, row_labels(rows, context.item)) | metas


WIDGET = Widget(
    name="rank",
    description="Rows to put in order.",
    manual="""
Rows to put in order, by dragging, by buttons or with Alt+Up and Alt+Down. The answer is their
ids.
""",
    keys={"titleKey": TITLE_KEY, "metaKey": META_KEY},
    binds="rows",
    answers=(list_of_strings(Order),),
    view=_view,
    prose=("ids", "titles", "metas"),
    text=lambda context: Text([row_line(row, context.item) for row in context.rows]),
)

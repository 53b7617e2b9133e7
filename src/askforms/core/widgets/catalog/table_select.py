"""The `table-select` widget."""

from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget
from askforms.core.widgets.keys import COLUMNS
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.lists import PickedRows
from askforms.core.widgets.kinds.scalar import OneOf
from askforms.core.widgets.rows import LayoutItem, Row, row_label
from askforms.core.widgets.shared.row_lists import named_rows, names_view
from askforms.core.widgets.shared.tables import table_of_rows, table_text


def _view(context: Context) -> View:
    rows, default = named_rows(context), context.input.default()
    view = names_view(context.item, rows) | table_of_rows(context.item, rows)
    if not isinstance(default, list | None) and default not in view["ids"]:
        view["start"] = None  # or it would be sent unseen
    return view


def _row_name(row: Row, item: LayoutItem) -> str:
    """A table's row may have no title. It is then known by its first cells."""
    if (label := row_label(row, item)) != row["id"]:
        return label
    keys = [column["key"] for column in item.get("columns", ())] or list(row)
    return " · ".join(filter(None, (scalar_text(row.get(key)) for key in keys[:2]))) or label


WIDGET = Widget(
    name="table-select",
    description="A table in which to pick one row or several.",
    manual="""
A table in which to pick one row (a `string` field) or several (an `array`). Sorting and
searching never change what is picked.
""",
    keys={"columns": COLUMNS},
    binds="rows",
    answers=(*of_type(OneOf, "string"), *of_type(PickedRows, "array")),
    view=_view,
    text=table_text,
    row_name=_row_name,
)

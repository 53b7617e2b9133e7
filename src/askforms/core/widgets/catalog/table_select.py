"""The `table-select` widget."""

from askforms.core.values.display import GAP
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget
from askforms.core.widgets.keys import COLUMNS
from askforms.core.widgets.kinds.base import of_type
from askforms.core.widgets.kinds.lists import PickedRows
from askforms.core.widgets.kinds.scalar import OneOf
from askforms.core.widgets.rows import LayoutItem, Row, row_labels
from askforms.core.widgets.shared.row_lists import named_rows, names_view
from askforms.core.widgets.shared.tables import (
    columns_of,
    heading_of,
    table_of_rows,
    table_text,
    texts_of,
)


def _view(context: Context) -> View:
    rows, default = named_rows(context), context.input.default()
    view = names_view(rows, _row_names(rows, context.item)) | table_of_rows(context.item, rows)
    if not isinstance(default, list | None) and default not in view["ids"]:
        view["start"] = None  # or it would be sent unseen
    return view


def _row_names(rows: list[Row], item: LayoutItem) -> list[str]:
    """A table's row may have no title. It is then known by its first cells."""
    names = row_labels(rows, item)
    if untitled := [n for n, row in enumerate(rows) if names[n] == row["id"]]:
        columns = [texts_of(column, rows) for column in columns_of(item, rows)[0][:2]]
        for n in untitled:
            names[n] = " · ".join([texts[n] for texts in columns if texts[n] != GAP]) or names[n]
    return names


def _row_cells(rows: list[Row], item: LayoutItem) -> list[tuple[str, list[str]]]:
    return [(heading_of(column), texts_of(column, rows)) for column in columns_of(item, rows)[0]]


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
    row_names=_row_names,
    row_cells=_row_cells,
)

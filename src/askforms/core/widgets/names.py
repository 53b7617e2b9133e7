"""The options of an input, under the names that people see on every surface."""

from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import Option, row_id, rows_of, told_apart


def shown_options(entry: Input) -> list[Option]:
    """As `entry.options()`, whose labels are those that the format fixes for the projection."""
    if entry.binds_rows:
        rows = [row for row in rows_of(entry.item.get("bind"), entry.data) if row_id(row)]
        names = widget_of(entry.item).row_names(rows, entry.item)
        return [Option(row["id"], name) for row, name in zip(rows, names, strict=True)]
    return told_apart(entry.options())

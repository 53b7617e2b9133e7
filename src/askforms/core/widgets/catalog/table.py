"""The `table` widget."""

from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, View, Widget
from askforms.core.widgets.keys import COLUMNS
from askforms.core.widgets.shared.files import file_block
from askforms.core.widgets.shared.tables import table_of_file, table_of_list, table_text
from askforms.core.widgets.shared.texts import prose
from askforms.core.widgets.units import with_unit

_SHOWN_ROWS = 12
_KEPT_ROWS = 200


def _view(context: Context) -> View:
    return table_of_file(context) if context.is_file else table_of_list(context.item, context.value)


def _excerpt(context: Context) -> Excerpt | None:
    """A short table in full, since it may be what was approved. A long one is folded away."""
    if context.is_file or context.value is None:
        return None
    rows = context.value if isinstance(context.value, list) else [context.value]
    columns = table_of_list(context.item, rows[:_KEPT_ROWS])["columns"]
    cells = (
        [
            column["label"],
            *(with_unit(prose(cell), column.get("unit")) or "—" for cell in column["cells"]),
        ]
        for column in columns
    )
    lines = [" ".join(" | ".join(line).split()) for line in zip(*cells, strict=True)]
    if lines and 0 < len(rows) <= _SHOWN_ROWS:
        return Excerpt("\n".join(lines), "Table", lines_shown=_SHOWN_ROWS + 1)
    lines += [f"and {len(rows) - _KEPT_ROWS:,} more"] * (len(rows) > _KEPT_ROWS)
    size = f"{len(rows):,} {'row' if len(rows) == 1 else 'rows'}"
    return Excerpt("\n".join([size, *lines]), "Table", lines_shown=1)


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

"""The `table` widget."""

from askforms.core.messages.message import say
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget
from askforms.core.widgets.keys import COLUMNS
from askforms.core.widgets.shared.files import file_block
from askforms.core.widgets.shared.tables import (
    rows_in,
    table_cells,
    table_lines,
    table_of_file,
    table_of_rows,
    table_text,
)

_SHOWN_ROWS = 12
_KEPT_ROWS = 200


def _view(context: Context) -> View:
    if context.is_file:
        return table_of_file(context)
    return table_of_rows(context.item, rows_in(context.value))


def _printed(context: Context) -> Text | None:
    if context.is_file:
        return None
    rows = rows_in(context.value)
    more = [say("rows.more", count=len(rows) - _KEPT_ROWS).text()] * (len(rows) > _KEPT_ROWS)
    return Text(table_lines(context.item, rows, _KEPT_ROWS) + more)


def _kept_lines(cells: list[tuple[str, ...]], count: int) -> list[str]:
    more = [say("more.and", count=count - _KEPT_ROWS).text()] * (count > _KEPT_ROWS)
    return [" ".join(" | ".join(row).split()) for row in cells] + more


def _excerpt(context: Context) -> Excerpt | None:
    """A short table in full, since it may be what was approved. A long one is folded away."""
    if context.is_file or context.value is None:
        return None
    rows = rows_in(context.value)
    cells, label = table_cells(context.item, rows, _KEPT_ROWS), say("shown.table").text()
    lines = _kept_lines(cells, len(rows))
    if lines and 0 < len(rows) <= _SHOWN_ROWS:
        return Excerpt("\n".join(lines), label, lines_shown=_SHOWN_ROWS + 1, cells=cells)
    size = say("rows.total", count=len(rows)).text()
    return Excerpt(
        "\n".join([size, *lines]),
        label,
        lines_shown=1,
        cells=cells if len(rows) <= _KEPT_ROWS else (),
    )


def _file_in_full(context: Context) -> Excerpt | None:
    if not context.is_file or not (view := table_of_file(context))["columns"]:
        return None
    columns = [[c["label"], *(t or "" for t in c["cells"][:_KEPT_ROWS])] for c in view["columns"]]
    cells, count = list(zip(*columns, strict=True)), view["count"]
    text = "\n".join(_kept_lines(cells, count))
    return Excerpt(text, "", cells=cells if count <= _KEPT_ROWS else ())


WIDGET = Widget(
    name="table",
    description="A table of rows or a CSV file.",
    manual="Rows of the data, or a CSV file with a header line. A click on a heading sorts it.",
    keys={"columns": COLUMNS},
    binds="list",
    view=_view,
    text=lambda context: file_block(context) if context.is_file else table_text(context),
    printed=_printed,
    excerpt=_excerpt,
    in_full=_file_in_full,
)

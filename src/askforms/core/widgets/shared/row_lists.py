"""What the widgets that list rows have in common."""

from askforms.core.values.display import remark_texts
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View
from askforms.core.widgets.rows import LayoutItem, Row, row_id, row_label


def named_rows(context: Context) -> list[Row]:
    """The rows that an answer can name."""
    rows = context.rows
    return rows if len(rows) == len(context.input.row_values or ()) else list(filter(row_id, rows))


def names_view(rows: list[Row], titles: list[str]) -> View:
    """The ids of `rows`, and their titles unless those say no more."""
    ids = [row["id"] for row in rows]
    return {"ids": ids} if titles == ids else {"ids": ids, "titles": titles}


def texts_view(name: str, rows: list[Row], key: str) -> View:
    """Each row's text under `key`, unless none has any."""
    texts = remark_texts([row.get(key) for row in rows])
    return {name: texts} if any(texts) else {}


def id_prefix(row: Row) -> str:
    return f"{row['id']}: " if row_id(row) else ""


def suffix(value: object) -> str:
    return f" — {text}" if (text := scalar_text(value)) else ""


def row_line(row: Row, item: LayoutItem) -> str:
    """A row as an entry of a list in the projection."""
    return f"- {id_prefix(row)}{row_label(row, item)}"

"""The options of an input, under the names that people see on every surface."""

from typing import Any

from askforms.core.messages.message import say
from askforms.core.values.display import value_text
from askforms.core.values.numbers import is_number
from askforms.core.values.text import identity, is_scalar
from askforms.core.widgets.kinds.base import Input, Namer
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import Option, row_id, rows_of, told_apart
from askforms.core.widgets.typed_numbers import in_notation


def shown_options(entry: Input) -> list[Option]:
    """As `entry.options()`, whose labels are those that the format fixes for the projection."""
    if entry.binds_rows:
        rows = [row for row in rows_of(entry.item.get("bind"), entry.data) if row_id(row)]
        names = widget_of(entry.item).row_names(rows, entry.item)
        return [Option(row["id"], name) for row, name in zip(rows, names, strict=True)]
    return told_apart(in_notation(entry.options(), entry.locale))


def namer(entry: Input) -> Namer:
    """What gives the words that the person saw for one value of an input, or one row's id."""
    labels = {identity(option.value): option.label for option in shown_options(entry)}

    def name(one: Any) -> str:
        if isinstance(one, bool):
            return say("label.yes" if one else "label.no").text(entry.locale)
        text = entry.locale.notation.shown(one) if is_number(one) else value_text(one)
        return (is_scalar(one) and labels.get(one)) or text

    return name

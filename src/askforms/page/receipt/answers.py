"""What was chosen, in the words that the person saw."""

from collections.abc import Mapping
from typing import Any

from askforms.answer import MASK
from askforms.core import Ask, json_text, row_id, scalar_text, when_holds
from askforms.core.messages.wording import first, short
from askforms.core.values.text import identity, is_scalar
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.registry import context_of, widget_of
from askforms.page.receipt.sheet import Line, excerpt
from askforms.page.receipt.thumbnails import thumbnail

MOST_FIELDS = 60
MOST_CHOICES = 10
MOST_THUMBNAILS = 4


def answer_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
    """An entry for each field that was visible."""
    visible = [entry for entry in ask.inputs.values() if when_holds(entry.when, values)]
    entries = [_entry(ask, entry, values.get(entry.field)) for entry in visible[:MOST_FIELDS]]
    if len(visible) > MOST_FIELDS:
        entries.append(Line("", [f"and {len(visible) - MOST_FIELDS:,} more"], faint=True))
    return entries


def question_entries(ask: Ask) -> list[Line]:
    """What an unanswered form asked for, unless its title says it all."""
    labels = [entry.label for entry in ask.inputs.values() if not entry.when]
    if not labels or labels == [ask.title]:
        return []
    return [Line("Asked for", [", ".join(first(labels, MOST_CHOICES, short))])]


def _entry(ask: Ask, entry: Input, value: Any) -> Line:
    if value is None or value == []:
        return Line(entry.label, ["Not answered" if value is None else "None"], faint=True)
    if entry.secret:
        return Line(entry.label, [MASK])
    widget, context = widget_of(entry.item), context_of(ask, entry.item)
    rows = {row_id(row): row for row in context.rows} if entry.binds_rows else {}
    labels = {} if entry.binds_rows else {identity(o.value): o.label for o in entry.options()}

    def name(one: Any) -> str:
        if not is_scalar(one):
            return json_text(one)
        if isinstance(one, bool):
            return "Yes" if one else "No"
        if one in rows:
            return short(widget.row_name(rows[one], entry.item))
        return labels.get(one) or scalar_text(one)

    lines = entry.describe(value, name)
    if not entry.is_list:
        lines = excerpt("\n".join(lines), lines=8, length=500)
    picked = (value if entry.is_list else [value])[:MOST_THUMBNAILS]
    files = {
        one: widget.row_picture(context, rows[one])
        for one in picked
        if is_scalar(one) and one in rows
    }
    pictures = [
        (name(one), url) for one, file in files.items() if file and (url := thumbnail(ask, file))
    ]
    return Line(entry.label, lines, pictures=pictures)

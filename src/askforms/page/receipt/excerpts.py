"""A few lines of what the form showed."""

from collections.abc import Mapping
from typing import Any

from askforms.core import (
    Ask,
    is_input,
    walk,
    when_holds,
)
from askforms.core.widgets.definition import Excerpt
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.rows import setting
from askforms.page.receipt.sheet import Line, excerpt

MOST_ITEMS = 3
MOST_LINES = 4
LONGEST = 280


def shown_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
    """An entry for each of the first display items that were visible."""
    items = [
        item
        for _, item, when in walk(ask.layout)
        if widget_of(item).role != "layout" and not is_input(item) and when_holds(when, values)
    ]
    entries = [entry for item in items[:MOST_ITEMS] if (entry := _entry(ask, item)).lines]
    if len(items) > MOST_ITEMS:
        entries.append(Line("", [f"and {len(items) - MOST_ITEMS:,} more"], faint=True))
    return entries


def _entry(ask: Ask, item: dict[str, Any]) -> Line:
    widget, context = widget_of(item), context_of(ask, item)
    if (kept := widget.excerpt(context)) is None:
        text = widget.text(context)
        start = text.lines[: MOST_LINES + 1] if text else []
        kept = Excerpt("\n".join(start), widget.name.replace("-", " ").capitalize())
    lines = (
        kept.text.split("\n")
        if kept.whole
        else excerpt(kept.text, lines=MOST_LINES, length=LONGEST)
    )
    return Line(setting(item, "label", kept.label), lines, mono=kept.mono)

"""A few lines of what the form showed."""

import html
import re
from collections.abc import Mapping
from typing import Any

from askforms.core import CATALOG, Ask, display_lines, is_input, resolve_path, walk, when_holds
from askforms.core.rows import setting
from askforms.surfaces.notebook.receipt.sheet import Entry, excerpt

MOST_ITEMS = 3
MOST_LINES = 4
LONGEST = 280
#: More of a text than this cannot reach an excerpt, so it is not looked at.
_HEAD = 2000
_KIND = re.compile(r"\[[a-z-]+\] ?")
_CHANGE = re.compile(r"^[-+](?!-- |\+\+ ).*", re.MULTILINE)


def shown_entries(ask: Ask, values: Mapping[str, Any]) -> list[Entry]:
    """An entry for each of the first display items that were visible."""
    items = [
        item
        for _, item, when in walk(ask.layout)
        if CATALOG[item["widget"]].role != "layout"
        and not is_input(item)
        and when_holds(when, values)
    ]
    entries = [entry for item in items[:MOST_ITEMS] if (entry := _entry(ask, item)).lines]
    if len(items) > MOST_ITEMS:
        entries.append(Entry("", [f"and {len(items) - MOST_ITEMS:,} more"], faint=True))
    return entries


def _entry(ask: Ask, item: dict[str, Any]) -> Entry:
    widget = item["widget"]
    prose = widget in ("markdown", "callout")
    kind = "" if prose else "JSON" if widget == "json" else widget.replace("-", " ").capitalize()
    label = setting(item, "label", setting(item, "name", "PDF" if widget == "pdf" else kind))
    value, in_file = resolve_path(item.get("bind"), ask.data), ask.is_file(item.get("bind"))
    if widget == "table" and not in_file:
        count = len(value) if isinstance(value, list) else 0
        return Entry(label, [f"{count:,} {'row' if count == 1 else 'rows'}"])
    lines = display_lines(ask, item)[: MOST_LINES + 1]
    if not prose or in_file:
        # The label takes the place of the projection's "[image]".
        source = widget in ("code", "diff") and not in_file
        lines = lines[1:] if source else [_KIND.sub("", line[:_HEAD], count=1) for line in lines]
    text = "\n".join(line[:_HEAD] for line in lines)
    if widget == "markdown" and not in_file:
        text = _without_markup(text)
    elif widget == "diff":
        text = "\n".join(_CHANGE.findall(text)) or text
    mono = widget in ("code", "diff", "json") and not in_file
    return Entry(label, excerpt(text, lines=MOST_LINES, length=LONGEST), mono=mono)


def _without_markup(markdown: str) -> str:
    from askforms.surfaces.notebook.markup import render_markdown

    rendered = render_markdown(markdown)
    if rendered is None:
        return markdown
    rows = re.sub(r"(</t[dh]>)\n", r"\1 ", rendered)
    return html.unescape(re.sub(r"<[^>]*>", "", rows))

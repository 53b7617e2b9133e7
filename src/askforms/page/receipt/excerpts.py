"""A few lines of what the form showed."""

import html
import re
from collections.abc import Mapping
from typing import Any

from askforms.core import (
    CATALOG,
    Ask,
    FileEntry,
    display_lines,
    is_input,
    resolve_path,
    walk,
    when_holds,
)
from askforms.core.values.text import cut
from askforms.core.widgets.rows import setting
from askforms.page.receipt.sheet import Line, excerpt

MOST_ITEMS = 3
MOST_LINES = 4
MOST_ROWS = 8
LONGEST = 280
LONGEST_ROW = 100
#: More of a text than this cannot reach an excerpt, so it is not looked at.
_HEAD = 2000
_KIND = re.compile(r"^\[[a-z-]+\] ?")
_CHANGE = re.compile(r"^[-+](?!-- |\+\+ ).*", re.MULTILINE)


def shown_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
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
        entries.append(Line("", [f"and {len(items) - MOST_ITEMS:,} more"], faint=True))
    return entries


def _entry(ask: Ask, item: dict[str, Any]) -> Line:
    widget = item["widget"]
    prose = widget in ("markdown", "callout")
    kind = "" if prose else "JSON" if widget == "json" else widget.replace("-", " ").capitalize()
    label = setting(item, "label", setting(item, "name", "PDF" if widget == "pdf" else kind))
    value, in_file = resolve_path(item.get("bind"), ask.data), ask.is_file(item.get("bind"))
    if widget == "table" and not in_file:
        return Line(label, _table_lines(ask, item, len(value) if isinstance(value, list) else 0))
    file = ask.file_for(value) if in_file else None
    if widget in ("markdown", "code", "diff") and (text := _source(ask, value, file)):
        label = label if item.get("label") or file is None else file.name
        if widget == "markdown":
            text = _without_markup(text)
        elif widget == "diff":
            text = "\n".join(_CHANGE.findall(text)) or text
        mono = not prose
    else:
        lines = [line[:_HEAD] for line in display_lines(ask, item)[: MOST_LINES + 1]]
        # The label takes the place of the projection's "[image]".
        text = "\n".join(lines if widget == "callout" else (_KIND.sub("", one) for one in lines))
        mono = widget == "json" and not in_file
    return Line(label, excerpt(text, lines=MOST_LINES, length=LONGEST), mono=mono)


def _table_lines(ask: Ask, item: dict[str, Any], count: int) -> list[str]:
    """A short table in full, since it may be what was approved. Of a long one, only its size."""
    lines = display_lines(ask, item) if 0 < count <= MOST_ROWS else []
    written = [cut(" ".join(line.split()), LONGEST_ROW) for line in lines]
    return written or [f"{count:,} {'row' if count == 1 else 'rows'}"]


def _source(ask: Ask, value: object, file: FileEntry | None) -> str:
    """The start of a text, or of a text file."""
    if file is None:
        return value[:_HEAD] if isinstance(value, str) else ""
    try:
        return ask.read_text(file.index)[:_HEAD] if file.mime.startswith("text/") else ""
    except OSError:
        return ""


def _without_markup(markdown: str) -> str:
    from askforms.core.render.markdown import render_markdown

    rendered = render_markdown(markdown)
    if rendered is None:
        return markdown
    rows = re.sub(r"</t[dh]>\n(?=<t[dh])", " · ", rendered)
    return html.unescape(re.sub(r"<[^>]*>", "", rows))

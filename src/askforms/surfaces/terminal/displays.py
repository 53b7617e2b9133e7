"""What a display widget shows in the terminal: its projection, and the text of a text file."""

from typing import Any

from askforms.core import Ask, display_lines, resolve_path
from askforms.core.messages.message import say
from askforms.core.render.escape import one_line
from askforms.core.widgets.registry import context_of, widget_of
from askforms.surfaces.terminal.console import Part

_FILE_LINES = 500
_STYLES = {"ok": "good", "warn": "warn", "bad": "bad", "mark": "mark"}


def display(ask: Ask, item: dict[str, Any]) -> list[Part]:
    """The lines of an item that collects nothing, each with its style."""
    widget, context = widget_of(item), context_of(ask, item)
    printed = widget.printed(context)
    blocks = printed.lines if printed else display_lines(ask, item) or []
    if widget.binds in ("rows", "list", "file", "two-files"):
        blocks = list(map(one_line, blocks))
    lines = "\n".join([*blocks, *_file_text(ask, item)]).replace("\r\n", "\n").rstrip().split("\n")
    if lines == [""]:
        return []
    heading: list[Part] = [("strong", one_line(item["label"]))] if item.get("label") else []
    return heading + [(_STYLES.get(widget.line_tone(context, line), ""), line) for line in lines]


def _file_text(ask: Ask, item: dict[str, Any]) -> list[str]:
    """Nobody can judge a patch by its name and size."""
    bind = item.get("bind")
    entry = ask.file_for(resolve_path(bind, ask.data)) if ask.is_file(bind) else None
    if entry is None or not entry.mime.startswith(("text/", "application/json")):
        return []
    decoded = ask.read_decoded(entry.index)
    lines = decoded.text.rstrip().split("\n")
    if (more := len(lines) - _FILE_LINES) > 0:
        lines[_FILE_LINES:] = [say("terminal.more-in-file", count=more).text()]
    return [decoded.notice, *lines] if decoded.notice else lines

"""Displays at their full size, for a receipt that is there to be read, as a quiz question is."""

from collections.abc import Sequence
from html import escape

from askforms.core import Ask, FileEntry
from askforms.core.render.escape import escape_controls, one_line
from askforms.core.render.markdown import render_markdown
from askforms.core.widgets.definition import EXCERPT_CHARS
from askforms.core.widgets.registry import context_of, widget_of
from askforms.page.receipt.excerpts import excerpt_of, visible_displays
from askforms.page.receipt.formulas import drawn_or_source
from askforms.page.receipt.lines import Line
from askforms.page.receipt.thumbnails import thumbnail

_SIZE = (1400, 1000)
_LARGEST_FILE = 400_000
_MOST_PICTURES = 12


def displays_in_full(ask: Ask) -> list[Line]:
    lines = []
    for item, _ in visible_displays(ask, {}):
        kept = widget_of(item).in_full(context_of(ask, item)) or excerpt_of(ask, item)
        label = item.get("label", "")
        pictures = "".join(_picture(ask, *named) for named in kept.pictures[:_MOST_PICTURES])
        if kept.markdown:
            lines.append(markdown_line(label, kept.markdown))
        elif pictures:
            lines.append(Line(label, [kept.text], html=pictures))
        else:
            text = kept.text[:EXCERPT_CHARS].rstrip().split("\n")
            table = _table(kept.cells) if len(kept.text) <= EXCERPT_CHARS else ""
            lines.append(Line(label, text, mono=kept.mono, prose=kept.formulas, html=table))
    return lines


def markdown_line(label: str, text: str) -> Line:
    """Markdown, drawn in a page and as it is written in plain text."""
    drawn = render_markdown(escape_controls(text), top_level=4, draw=drawn_or_source)
    # The margins of a host's own paragraphs would double the space between the receipt's rows.
    tight = drawn and drawn.replace("<p>", "<p style='margin:0 0 4px'>")
    html = f"<div dir='auto' style='white-space:normal'>{tight}</div>" if tight else ""
    return Line(label, text.strip().split("\n"), html=html)


def _table(cells: Sequence[Sequence[str]]) -> str:
    style = "padding:2px 12px;text-align:start;border-bottom:1px solid rgba(128,128,128,0.3)"
    rows = ""
    for number, row in enumerate(cells):
        tag = "td" if number else "th"
        texts = (escape(one_line(cell)) for cell in row)
        rows += f"<tr>{''.join(f'<{tag} style={style!r}>{text}</{tag}>' for text in texts)}</tr>"
    table = f"<table style='margin:0;width:auto;border-collapse:collapse'>{rows}</table>"
    return rows and f"<div style='overflow-x:auto'>{table}</div>"


def _picture(ask: Ask, name: str, file: FileEntry | None) -> str:
    url = file and thumbnail(ask, file, _SIZE, _LARGEST_FILE)
    style = "max-width:100%;max-height:420px"
    return f"<img src='{url}' alt='{escape(one_line(name))}' style='{style}'>" if url else ""

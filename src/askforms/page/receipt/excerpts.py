"""What the form showed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from askforms.core import Ask, FileEntry, is_input, walk, when_holds
from askforms.core.widgets.definition import EXCERPT_CHARS, Excerpt
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.rows import setting
from askforms.core.widgets.shared.tags import name_of
from askforms.page.receipt.lines import Line, Room, at_most, folded, headings, under
from askforms.page.receipt.thumbnails import thumbnail

MOST_ITEMS = 3
KEPT_ITEMS = 20
MOST_THUMBNAILS = 4
LINE_LENGTH = 70


def shown_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
    """An entry for each display item that was visible."""
    items = visible_displays(ask, values)
    lines = [line for placed in items[:KEPT_ITEMS] if (line := _entry(ask, *placed)).lines]
    return at_most(MOST_ITEMS, lines, len(lines) + len(items[KEPT_ITEMS:]))


def visible_displays(ask: Ask, values: Mapping[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Each item, with the titles of what it lies in."""
    return [
        (item, title)
        for (_, item, when), title in zip(walk(ask.layout), headings(ask.layout), strict=True)
        if widget_of(item).role != "layout" and not is_input(item) and when_holds(when, values)
    ]


def pictures_of(ask: Ask, files: Iterable[tuple[str, FileEntry | None]]) -> list[tuple[str, str]]:
    """The first of these named files, as thumbnails."""
    first = islice(files, MOST_THUMBNAILS)
    return [(name, url) for name, file in first if file and (url := thumbnail(ask, file))]


def excerpt_of(ask: Ask, item: dict[str, Any]) -> Excerpt:
    widget, context = widget_of(item), context_of(ask, item)
    if (kept := widget.excerpt(context)) is None:
        text = widget.text(context)
        kept = Excerpt("\n".join(text.lines if text else []), name_of(widget.name))
    return kept


def _entry(ask: Ask, item: dict[str, Any], title: str) -> Line:
    kept = excerpt_of(ask, item)
    room = Room(kept.lines_shown, kept.lines_shown * LINE_LENGTH, EXCERPT_CHARS)
    label = under(title, setting(item, "label", kept.label))
    line = folded(label, kept.text, room, prose=kept.formulas)
    return replace(line, mono=kept.mono, pictures=pictures_of(ask, kept.pictures))

"""From a cursor in the text to the place in the layout that it stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from askforms.core import effective_item
from askforms.core.widgets.layout import sections_of
from askforms.core.widgets.registry import widget_of
from askforms.editor.locating import Path
from askforms.editor.outline import Span, line_end, line_start

# What stands on a line before its first key or value, if it has one.
_MARGIN = re.compile(r"(?:[ \t]|-(?= ))*+(?=[^\s#])")
_NO_VALUES = re.compile(r"(?:\s|#.*)*+")


@dataclass(frozen=True)
class Place:
    """A position in a list of items. Both paths start at the form."""

    items: Path
    position: int
    #: The schema that has the fields of these items.
    scope: Path = ("answer",)
    #: The item that opens that scope, unless it is the form's own.
    opener: Any = None

    @property
    def is_top(self) -> bool:
        return len(self.items) == 1


def place_at(text: str, cursor: int, layout: Any, form: Span) -> Place:
    """After the item under the cursor, in the innermost list around it. Else after the last item.

    No value may stand twice in `layout`, since its lists are told apart by identity.
    """
    margin = _MARGIN.match(text, line_start(text, cursor))
    cursor = max(cursor, margin.end()) if margin else cursor
    place = Place(("layout",), len(layout) if isinstance(layout, list) else 0)
    span = form.parts.get("layout")
    if not (place.position and span and span.lead < cursor and _reaches(text, span, cursor)):
        return place
    while True:
        position = sum(entry.start <= cursor for entry in span.parts.values())
        place = replace(place, position=position)
        if not position or (item := effective_item(layout[position - 1])) is None:
            return place
        entry, path = layout[position - 1], (*place.items, position - 1)
        while entry is not item:
            entry, path = entry["fallback"], (*path, "fallback")
        if (inner := _section_at(text, cursor, item, form.at(*path))) is None:
            return place
        steps, layout = inner
        place = replace(place, items=(*path, *steps))
        if widget_of(item).opens_scope:
            scope = (*place.scope, "properties", str(item.get("field")), "items")
            place = replace(place, scope=scope, opener=item)
        span = form.at(*place.items)


def _section_at(text: str, cursor: int, item: Any, span: Span) -> tuple[Path, list[Any]] | None:
    """The list of an item that the cursor is in or at the head of, such as on a tab's label."""
    paths = {id(value): path for path, value in _lists_in(item, (), 3)}
    sections = [(paths[id(one)], one) for one in sections_of(item) if id(one) in paths]
    holder = span.parts.get(sections[0][0][0]) if sections else None
    if holder is None or cursor < max(holder.lead, span.start + 1):
        return None
    if not _reaches(text, holder, cursor):
        return None
    begun = [one for one in sections if span.at(*one[0][:2]).lead <= cursor]
    return begun[-1] if begun else sections[0]


def _lists_in(value: Any, path: Path, depth: int) -> Iterator[tuple[Path, list[Any]]]:
    if isinstance(value, list):
        yield path, value
    if depth and isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _lists_in(part, (*path, step), depth - 1)


def _reaches(text: str, span: Span, cursor: int) -> bool:
    """Whether a list has not ended before the cursor."""
    if not span.block:
        return cursor < span.end
    end = line_end(text, len(text[: span.end].rstrip()))
    if cursor <= end:
        return True
    # With no bracket to end it, the empty lines after it are its own as far as they are indented.
    is_indented = cursor - line_start(text, cursor) >= span.start - line_start(text, span.start)
    return is_indented and bool(_NO_VALUES.fullmatch(text, end, line_end(text, cursor)))

"""What was chosen, in the words that the person saw."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from askforms.answer import MASK
from askforms.core import Ask, is_input, row_id, walk, when_holds
from askforms.core.messages.message import say
from askforms.core.messages.wording import short
from askforms.core.values.text import is_scalar
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.names import namer
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.registry import context_of, widget_of
from askforms.core.widgets.scopes.entries import Entries
from askforms.page.receipt.excerpts import pictures_of
from askforms.page.receipt.lines import Line, Room, at_most, folded, headings, under
from askforms.page.receipt.regions import figure_of

MOST_FIELDS = 60
KEPT_FIELDS = 1000
MOST_CHOICES = 10


def answer_entries(ask: Ask, values: Mapping[str, Any]) -> list[Line]:
    """An entry for each field that was visible."""
    items = zip(walk(ask.layout), headings(ask.layout), strict=True)
    titles = {item["field"]: title for (_, item, _), title in items if is_input(item)}
    visible = [entry for entry in ask.inputs.values() if when_holds(entry.when, values)]
    lines = [
        answer_entry(ask, entry, under(titles[entry.field], entry.label), values.get(entry.field))
        for entry in visible[:KEPT_FIELDS]
    ]
    return at_most(MOST_FIELDS, lines, len(visible))


def question_entries(ask: Ask) -> list[Line]:
    """What an unanswered form asked for, unless its title says it all."""
    labels = [entry.label for entry in ask.inputs.values() if not entry.when]
    if not labels or labels == [ask.title]:
        return []
    named = list(map(short, labels[:MOST_CHOICES]))
    more = [say("more.and", count=len(labels) - len(named))] if len(labels) > len(named) else []
    listed = say("list", parts=(*named, *more)).text()
    return [Line(say("receipt.asked-for").text(), [listed], prose=named)]


def answer_entry(ask: Ask, entry: Input, label: str, value: Any) -> Line:
    """A value that has passed gate 3, or `None`, in words."""
    had_some = (isinstance(entry, Regions) and entry.predictions) or (
        isinstance(entry, Entries) and entry.given
    )
    if value is None or (value == [] and not had_some):
        nothing = say("receipt.not-answered" if value is None else "receipt.none")
        return Line(label, [nothing.text()], faint=True)
    if entry.secret:
        return Line(label, [MASK])
    widget, context = widget_of(entry.item), context_of(ask, entry.item)
    rows = {row_id(row): row for row in context.rows} if entry.binds_rows else {}
    name = namer(entry)
    lines = entry.describe(value, name)
    if entry.is_list:  # each on a line of its own, so that they can be counted
        lines = [" ".join(line.splitlines()) for line in lines]
    room = Room(entry.lines_shown, 1000 if entry.is_list else 500, folded=50_000)
    picked = [
        one for one in (value if entry.is_list else [value]) if is_scalar(one) and one in rows
    ]
    files = ((name(one), widget.row_picture(context, rows[one])) for one in picked)
    prose = lines[:KEPT_FIELDS] if widget.prose else ()
    line = folded(label, "\n".join(lines), room, is_list=entry.is_list, prose=prose)
    pictures, figure = pictures_of(ask, files), figure_of(entry, value)
    return replace(line, mono=entry.mono, pictures=pictures, figure=figure)

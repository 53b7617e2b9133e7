"""The form that every voter gets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from askforms.annotating.answers import COLUMNS
from askforms.authoring.builders.choices import select
from askforms.authoring.items import Call, Item
from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source
from askforms.authoring.values.foreign import type_name
from askforms.core import Ask
from askforms.core.messages.message import say
from askforms.core.widgets.kinds.uploaded import OneFile
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import widget_of
from askforms.opening import open_ask, pending_for
from askforms.pending import Pending

FIELD = "answer"
#: Up to so many choices each get a card, which a thumb cannot miss.
_MOST_CARDS = 20
_CALL = Call("poll", name="poll")


@dataclass(frozen=True)
class Ballot:
    """Whoever opens it discards its ask."""

    ask: Ask
    source: Source
    #: Whether the caller gave only choices, so that the question says it all.
    is_plain: bool

    @property
    def shape(self) -> Shape:
        return self.source.compiled.definition.shape or Shape()

    def blank(self) -> Pending:
        """A `Pending` for one vote of one voter."""
        return pending_for(self.ask, self.source.compiled.definition.shape, None)


def open_ballot(question: str, form: Any, *, is_stored: bool) -> Ballot:
    items = _items_in(form)
    opened = open_ask(items or [select(FIELD, form)], title=question)
    ask, source = opened.ask, opened.source
    assert isinstance(source, Source)
    try:
        _check(ask, source, is_stored)
    except BaseException:
        ask.discard()
        raise
    layout = ask.layout
    if not items:
        is_short = len(ask.inputs[FIELD].options()) <= _MOST_CARDS
        style = {"style": "cards"} if is_short else {}
        layout = [{**layout[0], "label": say("label.answer").text(ask.locale), **style}]
    submit = say("poll.vote").text(ask.locale)
    return Ballot(replace(ask, layout=layout, submit=submit), source, is_plain=not items)


def _items_in(form: Any) -> list[Item]:
    """None if it is choices."""
    if isinstance(form, Item):
        return [form]
    if isinstance(form, str | bytes) or not isinstance(form, Iterable):
        raise TypeError(
            f"poll: form must be a list of choices or of ui items, and not a {type_name(form)}."
        )
    has_items = isinstance(form, list | tuple) and any(isinstance(one, Item) for one in form)
    return list(form) if has_items else []


def _check(ask: Ask, source: Source, is_stored: bool) -> None:
    if source.compiled.definition.live:
        raise _CALL.error("the form cannot have ui.live. Use when= in its place")
    for widget in map(widget_of, all_items(ask.layout)):
        if widget.program_only:
            raise _CALL.error(
                "the form cannot have ui.embed, since a phone has no kernel to draw it. "
                "Show a figure with ui.image, and ask with another input"
            )
        if any(issubclass(pairing.kind, OneFile) for pairing in widget.answers):
            raise _CALL.error(
                "the form cannot have ui.upload, since a file can tell who sent it, and anybody "
                "with the link could fill your disk. Use ask for it"
            )
    if not ask.inputs:
        raise _CALL.error("the form asks for nothing. Add an input, such as ui.select")
    for name, entry in ask.inputs.items():
        if entry.holds_secret:
            raise _CALL.error(f'"{name}" is secret, and the room sees every vote. Use ask for it')
        if is_stored and name in COLUMNS:
            raise _CALL.error(
                f'load_answers gives every vote its own "{name}". Give the field another name',
                "dup-field",
            )

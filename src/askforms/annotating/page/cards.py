"""The items that pages hold, each as the very form that they were sent."""

import itertools
import traceback
from dataclasses import dataclass, field
from typing import Any

from askforms.annotating.forms import ItemForm
from askforms.annotating.ledger import Ledger
from askforms.annotating.run import Run, Turn
from askforms.core import walk
from askforms.core.values.text import cut
from askforms.page.session import PageSession
from askforms.pending import Pending

#: More than a page holds, which is those ahead and a few behind.
KEPT = 72
_MOST_BUTTONS = 30


@dataclass(repr=False)
class Card:
    """A function may show an item differently each time, so an answer names its card's `serial`."""

    serial: int
    position: int
    #: Both are `None` if the form could not be made, and `error` says why.
    turn: Turn | None = None
    #: It serves the files and the draft. Its ask never settles: each answer gets one of its own.
    session: PageSession | None = None
    error: str = ""
    #: By page, the request in whose response it was last sent.
    sent: dict[int, int] = field(default_factory=dict)

    def view(self) -> dict[str, Any]:
        view: dict[str, Any] = {"serial": self.serial, "position": self.position}
        if self.turn is None or self.session is None:
            return view | {"error": self.error}
        form, snapshot = self.turn.form, self.session.snapshot()
        snapshot["view"].pop("locale", None)  # The run's own view has brought the words.
        return view | {
            "snapshot": snapshot,
            "choosing": next((entry.field for entry in form.choice_inputs), None),
            "quick": is_quick(form),
            "suggested": bool(self.turn.suggested),
        }


class Cards:
    """By position. Those that were used longest ago are closed."""

    def __init__(self, run: Run) -> None:
        self.closed = False
        self._run = run
        self._cards: dict[int, Card] = {}
        self._serials = itertools.count(1)

    def held(self, position: int, serial: int | None = None) -> Card | None:
        card = self._cards.get(position)
        if card is None or serial not in (None, card.serial):
            return None
        self._cards[position] = self._cards.pop(position)
        return card

    def open(self, position: int) -> Card:
        return self.held(position) or self._add(self._card_of(self._run.open(position)))

    def open_or_excuse(self, position: int) -> Card:
        """One item that cannot be shown, perhaps far ahead, does not end the run."""
        try:
            return self.open(position)
        except Exception as error:
            text = cut(traceback.format_exception_only(error)[0].strip(), 1000)
            self._run.report("the form could not be made", position, text)
            return self._add(Card(next(self._serials), position, error=text))

    def renew(self, position: int) -> None:
        """Have an item's fields start from its latest answer. Buttons need no such thing."""
        card = self._cards.get(position)
        if card is not None and card.turn is not None and not is_quick(card.turn.form):
            self._cards[position] = self._card_of(card.turn)

    def close(self) -> None:
        self.closed = True
        while self._cards:
            self._drop_oldest()

    def _card_of(self, turn: Turn) -> Card:
        holder = Pending(turn.form.ask)
        holder.keep_draft(self._run.draft_for(turn))
        return Card(next(self._serials), turn.position, turn, PageSession(holder))

    def _add(self, card: Card) -> Card:
        self._cards[card.position] = card
        if len(self._cards) > KEPT:
            self._drop_oldest()
        return card

    def _drop_oldest(self) -> None:
        if (turn := self._cards.pop(next(iter(self._cards))).turn) is not None:
            turn.form.ask.discard()


def is_quick(form: ItemForm) -> bool:
    """Whether one choice is the whole answer, so that picking it can move on."""
    if len(form.ask.inputs) != 1 or not form.choice_inputs:
        return False
    entry = form.choice_inputs[0]
    return (
        entry.required
        and len(entry.options()) <= _MOST_BUTTONS
        and any(item is entry.item for item in form.ask.layout)
        and not any(placed.item.get("when") for placed in walk(form.ask.layout))
    )


def mark_view(ledger: Ledger, position: int) -> dict[str, Any] | None:
    if (mark := ledger.latest(position)) is None:
        return None
    return {
        "state": mark.state,
        "labels": [cut(label, 200) for label in dict.fromkeys(mark.labels)][:10],
        "flag": mark.record.flag,
        "outdated": None if mark.outdated is None else mark.outdated.text(),
        "saved": position not in ledger.unsaved,
    }

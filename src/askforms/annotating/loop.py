"""A run as one ask after another, for a script and for any surface that draws no page."""

import dataclasses
import time
from collections.abc import Callable, Mapping
from typing import Any

from askforms.annotating.run import Run, Turn
from askforms.core.messages.message import say
from askforms.pending import Pending
from askforms.surfaces import Surface


def ask_in_turn(run: Run, surface: Surface) -> None:
    """Ask for each item that is not done. Whatever ends an ask without an answer is raised."""
    for position in run.undone():
        ask_item(run, position, surface.wait).result()
        run.tell()


def ask_item(
    run: Run, position: int, wait: Callable[[Pending], None], draft: Mapping[str, Any] | None = None
) -> Pending:
    """Ask about one item, and store its answer if it gets one. Returns the settled ask."""
    turn = _with_reason(run, run.open(position))
    pending, started = run.pending(turn), time.monotonic()
    try:
        pending.keep_draft(draft or run.draft_for(turn))
        wait(pending)
    finally:
        pending.close()
        pending.join()
        run.accept(turn, pending, round(time.monotonic() - started, 2))
        turn.form.ask.discard()
    run.save()
    return pending


def _with_reason(run: Run, turn: Turn) -> Turn:
    """The turn, under a note on why its item is asked again."""
    if (mark := run.ledger.latest(turn.position)) is None or mark.outdated is None:
        return turn
    title, ask = say("labelling.again").text(), turn.form.ask
    note = {"widget": "callout", "tone": "warn", "title": title, "text": mark.outdated.text()}
    form = dataclasses.replace(turn.form, ask=dataclasses.replace(ask, layout=[note, *ask.layout]))
    return dataclasses.replace(turn, form=form)

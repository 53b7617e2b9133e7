"""A run as one ask after another, for a script and for any surface that draws no page."""

import dataclasses
import time

from askforms.annotating.run import Run, Turn
from askforms.core.messages.message import say
from askforms.surfaces import Surface


def ask_in_turn(run: Run, surface: Surface) -> None:
    """Ask for each item that is not done. Whatever ends an ask without an answer is raised."""
    for position in run.undone():
        turn = with_reason(run, run.open(position))
        pending, started = run.pending(turn), time.monotonic()
        try:
            pending.keep_draft(run.draft_for(turn))
            surface.wait(pending)
        finally:
            pending.close()
            pending.join()
            run.accept(turn, pending, round(time.monotonic() - started, 2))
            turn.form.ask.discard()
        run.save()
        pending.result()
        run.tell()


def with_reason(run: Run, turn: Turn) -> Turn:
    """The turn, under a note on why its item is asked again."""
    if (mark := run.ledger.latest(turn.position)) is None or mark.outdated is None:
        return turn
    title, ask = say("labelling.again").text(), turn.form.ask
    note = {"widget": "callout", "tone": "warn", "title": title, "text": mark.outdated.text()}
    form = dataclasses.replace(turn.form, ask=dataclasses.replace(ask, layout=[note, *ask.layout]))
    return dataclasses.replace(turn, form=form)

"""Hold a run on the wait that any ask has."""

import functools
import uuid

from askforms.annotating.page.cards import Cards
from askforms.annotating.page.receipt import run_receipt
from askforms.annotating.page.session import LINGER, RunSession
from askforms.annotating.run import Run
from askforms.core import Ask
from askforms.errors import AskTimeout, NobodyThere
from askforms.pending import Pending
from askforms.surfaces import Surface


def hold_on_page(run: Run, surface: Surface) -> None:
    """Return once the person has finished. Whatever else ends the run is raised."""
    envelope = {"askId": uuid.uuid4().hex, "title": run.question, "agent": run.agent}
    envelope["locale"] = run.forms.locale.tag
    pending, cards = Pending(Ask.from_dict(envelope)), Cards(run)
    pending.own_session = functools.cache(lambda: RunSession(pending, run, cards))
    pending.own_receipt = lambda: run_receipt(run, pending.error)
    try:
        if (first := next(run.undone(), None)) is None and not run.items.ids:
            pending.submit({}, source="remembered")
        elif first is None:
            pending.limit(LINGER)  # All is done, and this is the way back in to correct a label.
        elif run.ledger.latest(first) is None:
            cards.open(first)  # A fault of the caller's functions is raised with its traceback.
        surface.wait(pending)
    finally:
        pending.close()
        pending.join()
        cards.close()
    if not (run.is_complete and isinstance(pending.error, AskTimeout | NobodyThere)):
        pending.result()

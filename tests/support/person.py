"""A surface that a test plays: it sees each open ask, and can do whatever a person can."""

import asyncio
import contextlib
import queue

from askforms.core import project_form
from askforms.errors import nobody_there
from askforms.surfaces.select import providers

PATIENCE = 60


class Person:
    """Does `acts` in order, each a dict of values or a function of the `Pending`.

    Asks that come after the last act stay open, for the test to take with `next()`.
    """

    def __init__(self, acts):
        self.acts = list(acts)
        self.seen = []
        self._open = queue.SimpleQueue()

    def next(self):
        return self._open.get(timeout=PATIENCE)

    def wait(self, pending):
        self._meet(pending)
        while not pending.join(0.01):
            pending.expire_if_due()

    async def wait_async(self, pending):
        self._meet(pending)
        while pending.status == "open":
            await asyncio.sleep(0.02)
            pending.expire_if_due()

    def _meet(self, pending):
        self.seen.append(pending)
        if not self.acts:
            self._open.put(pending)
        elif callable(act := self.acts.pop(0)):
            act(pending)
        else:
            assert give(pending, act) == []


@contextlib.contextmanager
def person(*acts):
    playing = Person(acts)
    providers.append(provider := lambda: playing)
    try:
        yield playing
    finally:
        providers.remove(provider)
    assert not playing.acts, "fewer asks came than were expected"


def give(pending, values):
    """Change these values, leave the other fields as they started, and submit."""
    fields = pending.ask.answer_schema["properties"]
    untouched = {name: node["default"] for name, node in fields.items() if "default" in node}
    return pending.submit({**untouched, **pending.fields_of(values)})


def declines(reason=None):
    return lambda pending: pending.decline(reason)


def is_away(pending):
    pending.give_up(nobody_there("the test says so"))


def text_of(pending):
    return project_form(pending.ask)

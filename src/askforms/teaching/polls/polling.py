"""`poll`: ask a whole room, and show the result once it has voted."""

import asyncio
import contextlib
from collections.abc import Iterable
from typing import Any

from askforms.asking import seconds_of
from askforms.authoring.items import Item
from askforms.authoring.values.foreign import type_name
from askforms.core.messages.locales import speaking
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.inbox.address import Address
from askforms.pending import Pending
from askforms.store.location import check_key
from askforms.surfaces.script import ScriptSurface
from askforms.surfaces.select import choose_surface
from askforms.teaching.polls.ballot import Ballot, open_ballot
from askforms.teaching.polls.board import Board
from askforms.teaching.polls.box import Box
from askforms.teaching.polls.hosting import address_in, hosted
from askforms.teaching.polls.memory import Memory
from askforms.teaching.polls.receipt import blank_receipt, poll_receipt
from askforms.teaching.polls.teller import Teller
from askforms.teaching.polls.waiting import can_be_held, hold, show_result
from askforms.tracebacks import short_traceback

__all__ = ["poll"]

_STOPS = (KeyboardInterrupt, asyncio.CancelledError)


@short_traceback
def poll(
    question: str,
    form: Iterable[Any] | Item,
    *,
    timeout: float | None = None,
    remember: str | None = None,
    host: str | None = None,
    url: str | None = None,
) -> list[dict[str, Any]]:
    """Let a room vote on its phones. It shows a link and a count, and once it closes, a chart.

    It returns a dict for each voter, in a random order, also after the timeout or Stop.

    Args:
        form: Choices, which fill the field `answer`; or a list of `ui` items.
        timeout: Seconds after which it closes by itself.
        remember: A key to store each vote under. A closed poll then returns at once on a rerun.
        host: Where its own server listens: `"0.0.0.0"` for the local network, with `:PORT` if
            you like. Default: the inbox that `ASKFORMS_INBOX` names, or else this machine alone.
        url: What the link starts with, as behind a proxy or a tunnel.

    Raises:
        NobodyThere: Nobody could vote, or nothing would ever close the poll.

    >>> from askforms import testing
    >>> with testing.answering({"answer": "rises"}, {"answer": "falls"}):
    ...     poll("Will it rise or fall?", ["rises", "falls"])
    [{'answer': 'rises'}, {'answer': 'falls'}]
    """
    _check_texts(question=question, host=host, url=url)
    if remember is not None:
        check_key(remember)
    seconds, address = seconds_of(timeout), address_in(url)
    ballot = open_ballot(question, form, is_stored=remember is not None)
    try:
        with speaking(ballot.ask.locale):
            votes = _votes(ballot, Memory(remember, ballot), seconds, host, address)
        return [dict(vote.result()) for vote in votes]
    finally:
        ballot.ask.discard()


def _votes(
    ballot: Ballot, memory: Memory, timeout: float | None, host: str | None, url: Address | None
) -> list[Pending]:
    surface, box = choose_surface(), Box(memory.votes, memory.save)
    board = Board(ballot.ask, box)
    pending = board.pending
    pending.own_receipt = lambda: poll_receipt(ballot, box.close(), pending)
    if memory.recalled is not None:
        pending.recalled = memory.recalled
        box.close(shuffled=False)
        pending.submit({}, source="remembered")
        show_result(pending, surface)
        return box.close()
    if isinstance(surface, ScriptSurface):
        _play(surface, ballot, box)
    elif not can_be_held(surface, timeout):
        pending.own_receipt = lambda: blank_receipt(ballot)
        pending.submit({})
        show_result(pending, surface)
        return []
    else:
        memory.on_fault = lambda fault: board.note("store", fault)
        try:
            with hosted(Teller(ballot, box, board), board, memory, host, url):
                pending.limit(timeout)
                with contextlib.suppress(*_STOPS):
                    hold(board, surface)
        except _STOPS:  # before it was open, or again while it was closing
            if pending.status == "open":
                raise
        finally:
            pending.close()
            pending.join()
        if isinstance(pending.error, NobodyThere) and not box.close():
            raise pending.error
    memory.close(box.close())
    return box.close()


def _play(script: ScriptSurface, ballot: Ballot, box: Box) -> None:
    """Each answer is a voter, until they run out or one is an ending such as `Declined()`."""
    votes: dict[str, Pending] = {}
    with contextlib.suppress(AskTimeout, Declined, *_STOPS):
        while script.has_more:
            script.wait(vote := ballot.blank())
            vote.result()
            votes[f"script-{len(box) + len(votes)}"] = vote
    box.put(votes)
    box.close(shuffled=False)


def _check_texts(*, question: object, **optional: object) -> None:
    given = {"question": question} | {k: v for k, v in optional.items() if v is not None}
    for name, value in given.items():
        if not isinstance(value, str):
            raise TypeError(f"poll: {name} must be text, and not a {type_name(value)}.")
        if not value.strip():
            raise ValueError(f"poll: {name} must not be blank.")

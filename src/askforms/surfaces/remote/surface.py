"""An ask in two places at once: on the surface that is here, and in the inbox."""

import asyncio
import contextlib
import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from functools import partial

from askforms.errors import NobodyThere
from askforms.pending import Pending
from askforms.surfaces import Surface, attends
from askforms.surfaces.remote import notices, stderr
from askforms.surfaces.remote.address import Address
from askforms.surfaces.remote.audience import Audience
from askforms.surfaces.remote.errands import Errands
from askforms.surfaces.remote.link import link_to
from askforms.surfaces.remote.posting import Posting

#: Seconds that an ask waits for the inbox to confirm its ending. A forked worker or a kernel may
#: be ended straight afterwards, with no chance to flush.
FLUSH = 2.0
#: Python acts on a signal only once the main thread wakes, which on Windows a signal does not do.
LONGEST_SLEEP = 0.5


class WithInbox:
    """Waits for one ask. It is given up only once `here` and the inbox both reach nobody."""

    _pending: Pending
    _posting: Posting
    _errands: Errands

    def __init__(self, here: Surface, address: Address, audience: Audience) -> None:
        self._here, self._audience, self._link = here, audience, link_to(address)
        self._nobody_here: NobodyThere | None = None
        self._lock = threading.Lock()
        self._done: set[str] = set()

    def wait(self, pending: Pending) -> None:
        try:
            with self._posted(pending, attended=attends(self._here)):
                self._here.wait(pending)
                if pending.status == "open":
                    with self._outcome_shown():
                        self._wait_alone()
        finally:
            if delivered := self._to_flush():
                wait([delivered], FLUSH)

    async def wait_async(self, pending: Pending) -> None:
        try:
            # Not on the event loop, where one slow `check` would hold up every other ask.
            with self._posted(pending, attended=False):
                await self._here.wait_async(pending)
                if pending.status == "open":
                    with self._outcome_shown():
                        await self._wait_alone_async()
        finally:
            if delivered := self._to_flush():
                await asyncio.wait([asyncio.wrap_future(delivered)], timeout=FLUSH)

    def _wait_alone(self) -> None:
        pending = self._pending
        wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()
        wake = pending.wake = partial(wakeups.put, None)
        pending.on_settled(lambda _: wake())
        while True:
            pending.attend()
            if pending.status != "open":
                return
            left = pending.time_left()
            with contextlib.suppress(queue.Empty):
                wakeups.get(timeout=LONGEST_SLEEP if left is None else min(left, LONGEST_SLEEP))

    async def _wait_alone_async(self) -> None:
        pending = self._pending
        settled: Future[None] = Future()
        settled.set_running_or_notify_cancel()
        pending.on_settled(lambda _: settled.set_result(None))
        over = asyncio.wrap_future(settled)
        while not over.done() and pending.time_left() != 0:
            await asyncio.wait([over], timeout=pending.time_left())
        if not over.done():
            self._errands.add(pending.expire_if_due)  # after an answer that came in time
            await asyncio.wait([over])

    @contextlib.contextmanager
    def _posted(self, pending: Pending, *, attended: bool) -> Iterator[None]:
        self._pending, self._errands = pending, Errands(pending, attends=attended)
        self._posting = Posting(pending, self._link, self._audience.to, self._errands, self._review)
        pending.on_nobody = self._note_nobody
        with self._closing():
            self._posting.start()
            notices.announce(pending, self._audience, self._posting)
            yield

    @contextlib.contextmanager
    def _closing(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._pending.close(error)
            raise
        finally:
            self._pending.close()
            self._pending.join()

    @contextlib.contextmanager
    def _outcome_shown(self) -> Iterator[None]:
        try:
            with self._closing():
                yield
        finally:
            self._here.wait(self._pending)  # It has settled, so this only leaves its receipt.

    def _to_flush(self) -> Future[None] | None:
        posting = getattr(self, "_posting", None)
        return posting.delivered if posting and self._link.is_promising else None

    def _note_nobody(self, error: NobodyThere) -> None:
        self._nobody_here = error
        self._review()

    def _review(self) -> None:
        """Act on what is known of both places by now. Any thread may call this, and often."""
        pending, posting, nobody = self._pending, self._posting, self._nobody_here
        if pending.status != "open":
            return
        if (refusal := posting.refusal) is None:
            if nobody is not None and posting.heard.is_set() and self._is_first("line"):
                stderr.tell(self._line())
        elif nobody is not None and self._is_first("end"):
            self._errands.add(partial(self._give_up, nobody, refusal))
        elif nobody is None and self._is_first("warning"):
            stderr.warn(f"This ask shows only here, since {refusal}.")

    def _give_up(self, nobody: NobodyThere, refusal: str) -> None:
        text = f"Nobody can answer this form: {refusal}."
        error = NobodyThere(text)
        error.summary = text
        why = (nobody.summary or str(nobody)).removeprefix("Nobody can answer this form: ")
        error.add_note(f"Nor can it be answered here: {why}")
        if self._pending.auto:
            stderr.tell(text)
        self._pending.give_up(error)

    def _line(self) -> str:
        left, posting = self._pending.time_left(), self._posting
        time = "" if left is None else f" for up to {max(1, round(left)):,} s"
        state = f" The inbox does not have it yet: {posting.fault}." if posting.fault else ""
        return f'"{self._pending.ask.title}" waits{time}.{state} Answer it at {posting.url}'

    def _is_first(self, act: str) -> bool:
        with self._lock:
            is_first = act not in self._done
            self._done.add(act)
            return is_first

"""One open poll: its voters' websockets, and the way to the job that counts their votes."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any

from askforms.inbox.limits import MAX_TABS_PER_VOTER, MAX_VOTING_PAGES
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import Frame, Refusal

Deliver = Callable[[dict[str, Any], bytes | None], None]

#: Seconds for the job to answer, and for a page to read that the poll has closed.
_PATIENCE, _FAREWELL = 30, 2
#: All that a voter can say to a job. A draft never leaves its page.
_KINDS = ("hello", "submit", "file", "widget")


class Room:
    """A page has one message with the job at a time, so that none can hold up the others."""

    def __init__(
        self, job: str, snapshot: dict[str, Any], to_job: Callable[[dict[str, Any]], None]
    ) -> None:
        self.job = job
        self.snapshot = snapshot
        #: By voter, also those who have left.
        self.tabs: dict[str, set[Connection]] = {}
        self.pages = 0
        self._to_job = to_job
        self._tickets = itertools.count()
        self._asked: dict[int, tuple[Deliver, asyncio.Event]] = {}

    def has_room_for(self, voter: str) -> bool:
        return self.pages < MAX_VOTING_PAGES and len(self.tabs.get(voter, ())) < MAX_TABS_PER_VOTER

    async def serve(self, voter: str, page: Connection) -> None:
        def welcome(state: dict[str, Any], _: bytes | None) -> None:
            snapshot = self.snapshot | {"time_left": state.get("time_left")}
            page.send({"type": "welcome", "snapshot": snapshot, "vote": state.get("vote")})

        def deliver(message: dict[str, Any], buffer: bytes | None) -> None:
            if message.get("kind") == "counted":
                for tab in self.tabs[voter]:
                    tab.send({"type": "counted", "vote": message.get("vote")})
            else:
                page.send({"type": "message", "message": message}, buffer)

        async def handle(frame: Frame) -> None:
            match frame.content:
                case {"type": "ping"}:
                    page.send({"type": "pong"})
                case {"type": "message", "message": {"kind": kind} as message} if kind in _KINDS:
                    await self._ask(voter, dict(message), deliver)
                case _:
                    raise Refusal("malformed", "This link can only vote.")

        self.tabs.setdefault(voter, set()).add(page)
        self.pages += 1
        try:
            await self._ask(voter, {"kind": "hello"}, welcome)
            await page.serve(handle)
        finally:
            self.tabs[voter].discard(page)
            self.pages -= 1

    def answer(self, ticket: int, message: dict[str, Any], buffer: bytes | None) -> None:
        """Take the job's answer to a request."""
        if (asked := self._asked.pop(ticket, None)) is not None:
            asked[0](message, buffer)
            asked[1].set()

    def end(self, farewell: dict[str, Any]) -> None:
        """Tell every page, after all that was counted, and then hang up."""
        for page in itertools.chain(*self.tabs.values()):
            page.send(farewell)
            asyncio.get_running_loop().call_later(_FAREWELL, page.close, None)
        while self._asked:
            self._asked.popitem()[1][1].set()

    async def _ask(self, voter: str, message: dict[str, Any], deliver: Deliver) -> None:
        ticket, answered = next(self._tickets), asyncio.Event()
        self._asked[ticket] = (deliver, answered)
        try:
            self._to_job({"type": "request", "ticket": ticket, "voter": voter, "message": message})
            async with asyncio.timeout(_PATIENCE):
                await answered.wait()
        except TimeoutError:
            pass  # The page asks again.
        finally:
            self._asked.pop(ticket, None)

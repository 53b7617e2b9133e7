"""What is waiting, and who is looking. All of it is used from the event loop's thread alone."""

import asyncio
import time
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

from askforms.inbox.access import Person, audiences_of, may_answer
from askforms.inbox.errors import log_fault
from askforms.inbox.limits import MAX_AWAY, PAGE_ROWS
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import Refusal
from askforms.inbox.relay.waiting import Waiting
from askforms.inbox.rows import Row
from askforms.inbox.storage.asks import Asks
from askforms.inbox.storage.drafts import StoredDraft
from askforms.inbox.storage.folder import Folder
from askforms.inbox.storage.people import People

#: Seconds between looks at the clock and the tokens, and for which changes are gathered.
_TICK, _GATHER = 0.25, 0.05
#: Seconds that jobs get to come back after a start, before their time is presumed to have run out.
_RETURN = 5


class Hub:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.asks = Asks(folder.db)
        self.people = People(folder)
        #: By id, in the order of their numbers.
        self.waiting: dict[str, Waiting] = {}
        #: By the digest of their secrets.
        self.jobs: dict[str, Connection] = {}
        self.pages: dict[Connection, Person] = {}
        #: How many asks wait, by their job, and by each entry of their audience.
        self.by_job: Counter[str] = Counter()
        self._by_audience: Counter[str | None] = Counter()
        self._changed: dict[str, Row] = {}
        self._data_version: int | None = None
        self._started = time.time()
        for row in self.asks.waiting():
            self._add(replace(row, away_since=row.away_since or self._started))
        self.asks.update(ask.row for ask in self.waiting.values())

    def total(self, person: Person) -> int:
        return sum(self._by_audience[audience] for audience in audiences_of(person))

    def listed(self, person: Person, after: int) -> list[Row]:
        """A page of the waiting list, and one more row if there is one."""
        rows = (ask.row for ask in self.waiting.values() if (ask.row.number or 0) > after)
        return list(islice((row for row in rows if may_answer(person, row)), PAGE_ROWS + 1))

    def post(self, row: Row, snapshot: str) -> Waiting:
        """List an ask, for the first time or again."""
        is_new, row = row.number is None, self.asks.post(row, snapshot)
        if row.id in self.waiting:
            self.waiting[row.id].row = row
        else:
            self._add(row)
            if not is_new:
                ordered = sorted(self.waiting.values(), key=lambda ask: ask.row.number or 0)
                self.waiting = {ask.row.id: ask for ask in ordered}
        self._announce(row)
        return self.waiting[row.id]

    def change(self, asks: list[Waiting], **columns: Any) -> None:
        for ask in asks:
            ask.row = replace(ask.row, **columns)
            self._announce(ask.row)
        self.asks.update(ask.row for ask in asks)

    def presume_dead(self, left: dict[str, Row]) -> None:
        """Mark those of a job's asks that are still as it left them."""
        asks = filter(None, map(self.waiting.get, left))
        dead = [ask for ask in asks if ask.row.away_since == left[ask.row.id].away_since]
        self.change(dead, presumed=True)

    def end(self, row: Row, receipt: str | None = None, **columns: Any) -> None:
        """Move an ask to the history, or correct what was presumed of it there."""
        row = self.asks.end(replace(row, ended_at=time.time(), **columns), receipt)
        self._announce(row)
        if (ask := self.waiting.pop(row.id, None)) is None:
            return
        self._count(row, -1)
        if ask.pages:
            self._flush()  # a page is to know who answered by the time it hears that somebody has
        for page in ask.pages:
            ask.tell(page, final_state(row, receipt))

    def drop_revoked(self) -> None:
        """Close the pages of those whose links `revoke` has ended. It takes microseconds."""
        (version,) = self.folder.db.execute("PRAGMA data_version").fetchone()
        if version != self._data_version:
            for page, person in self.pages.items():
                if not self.people.is_current(person):
                    page.close(Refusal("revoked", "This link has been revoked."))
            self._data_version = version

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            try:
                self.drop_revoked()
                if (now := time.time()) > self._started + _RETURN:
                    self.expire(now)
            except Exception as error:
                log_fault(error)
                await asyncio.sleep(5)

    def expire(self, now: float) -> None:
        """End what a job that is away would have ended by now."""
        away = [ask.row for ask in self.waiting.values() if ask.job is None]
        for row in away:
            if row.deadline is not None and row.deadline < now:
                self.end(row, status="timed-out", presumed=True)
            elif (row.away_since or now) + MAX_AWAY < now:
                self.end(row, status="cleared", presumed=True)

    def _add(self, row: Row) -> None:
        self.waiting[row.id] = Waiting(row, StoredDraft(self.folder.db, row.number))
        self._count(row, 1)

    def _count(self, row: Row, step: int) -> None:
        _tally(self.by_job, row.job, step)
        for audience in row.audience or [None]:
            _tally(self._by_audience, audience, step)

    def _announce(self, row: Row) -> None:
        if self.pages:
            if not self._changed:
                asyncio.get_running_loop().call_later(_GATHER, self._flush)
            self._changed[row.id] = row

    def _flush(self) -> None:
        changed, self._changed = self._changed, {}
        self.drop_revoked()
        for page, person in self.pages.items():
            if rows := [row.view() for row in changed.values() if may_answer(person, row)]:
                page.send({"type": "changed", "rows": rows, "total": self.total(person)})


def final_state(row: Row, receipt: str | None) -> dict[str, Any]:
    """The `state` message of an ask that has ended."""
    status = row.status if row.status in ("answered", "declined") else "closed"
    return {"kind": "state", "status": status, "time_left": None, "receipt": receipt, "version": 0}


def _tally(counts: Counter[Any], key: object, step: int) -> None:
    counts[key] += step
    if not counts[key]:
        del counts[key]

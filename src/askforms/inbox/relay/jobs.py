"""What a job may say. surfaces/remote/protocol.py has the messages."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from typing import Any, TypeVar

from askforms.inbox import limits
from askforms.inbox.access import credited, is_own, name_key
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import Frame, Refusal
from askforms.inbox.relay.hub import Hub
from askforms.inbox.relay.posts import deadline_of, is_ask_id, read_row, read_snapshot
from askforms.inbox.relay.sanitising import clean_receipt, sanitise, secret_fields
from askforms.inbox.relay.waiting import Waiting
from askforms.inbox.rows import Row
from askforms.surfaces.remote.protocol import PROTOCOL

T = TypeVar("T")

_VERSION = version("askforms")
_ENDINGS = ("answered", "declined", "timed-out", "closed")
#: Seconds after which a job is to try a full inbox again, and that it gets to change connections.
_RETRY, _HANDOVER = 10, 3
#: A larger message is cleaned in a thread, where it keeps nobody else waiting.
_QUICK_BYTES = 50_000


def welcome(url: str | None) -> dict[str, Any]:
    return {"type": "welcome", "protocol": PROTOCOL, "version": _VERSION, "url": url}


class JobEnd:
    """The inbox's end of one job's connection. `job` is the digest of that job's secret."""

    def __init__(self, hub: Hub, connection: Connection, job: str) -> None:
        self._hub = hub
        self._connection = connection
        self._job = job
        #: The latest asks to end with a page open. The reply to an answer comes after the end.
        self._just_ended: dict[str, Waiting] = {}

    async def serve(self, url: str | None) -> None:
        hub, connection = self._hub, self._connection
        if (earlier := hub.jobs.get(self._job)) is not None:
            earlier.close(None)
        hub.jobs[self._job] = connection
        try:
            connection.send(welcome(url))
            await connection.serve(self._handle)
        finally:
            if hub.jobs.get(self._job) is connection:
                del hub.jobs[self._job]
                self._leave()
            else:
                asyncio.get_running_loop().call_later(_HANDOVER, self._leave)

    def _leave(self) -> None:
        own = [ask for ask in self._hub.waiting.values() if ask.job is self._connection]
        for ask in own:
            ask.job = None
        self._hub.change(own, away_since=time.time())
        if own and self._connection.was_dropped:
            loop, rows = asyncio.get_running_loop(), {ask.row.id: ask.row for ask in own}
            loop.call_later(limits.DEAD_AFTER, self._hub.presume_dead, rows)

    async def _handle(self, frame: Frame) -> None:
        content = frame.content
        if not is_ask_id(id := content.get("ask")):
            raise Refusal("malformed", "An ask's id is 16 to 64 letters, digits, - or _.")
        match content:
            case {"type": "message", "message": dict(message)}:
                await self._clean(frame, lambda: sanitise(message))
                self._relay(id, message, frame.buffer)
            case {"type": "post", "snapshot": dict(snapshot)}:
                try:
                    stored = await self._clean(frame, lambda: read_snapshot(snapshot))
                    self._post(read_row(self._job, content), snapshot, stored)
                except Refusal as refusal:
                    self._refuse(id, str(refusal))
            case {"type": "end", "status": status} if status in _ENDINGS:
                receipt = await self._clean(frame, lambda: clean_receipt(content.get("receipt")))
                self._end(content, receipt)
                self._connection.send({"type": "ended", "ask": id})
            case _:
                raise Refusal("malformed", "The inbox takes no such message from a job.")

    async def _clean(self, frame: Frame, clean: Callable[[], T]) -> T:
        is_quick = frame.size - len(frame.buffer or b"") < _QUICK_BYTES
        return clean() if is_quick else await asyncio.to_thread(clean)

    def _relay(self, id: str, message: dict[str, Any], buffer: bytes | None) -> None:
        ask = self._hub.waiting.get(id)
        if ask is None and message.get("kind") == "reply":
            ask = self._just_ended.get(id)
        if ask is not None and ask.job is self._connection:
            self._hub.drop_revoked()
            ask.from_job(message, buffer)

    def _post(self, row: Row, snapshot: dict[str, Any], stored: str) -> None:
        hub = self._hub
        row = replace(row, deadline=deadline_of(snapshot))
        if (known := hub.asks.find(row.id)) is not None:
            if not self._may_change(known):
                raise Refusal("malformed", "The inbox has had an ask with this id already.")
            row = replace(row, number=known.number, asked_at=known.asked_at, senders=known.senders)
            if row.audience != known.audience:
                raise Refusal("malformed", "to= cannot change while an ask waits.")
        if row.id not in hub.waiting and (limit := self._reached_limit()):
            self._refuse(row.id, limit, retry_after=_RETRY)
            return
        ask = hub.post(row, stored)
        if ask.pages:
            ask.secrets |= secret_fields(snapshot)
        ask.attach(self._connection, snapshot["version"])
        invited = hub.people.names() if row.recipients else {}
        uninvited = [name for name in row.recipients or () if name_key(name) not in invited]
        self._connection.send({"type": "posted", "ask": row.id, "uninvited": uninvited})

    def _end(self, end: dict[str, Any], receipt: str | None) -> None:
        try:
            row = self._hub.asks.find(end["ask"]) or read_row(self._job, end)
        except Refusal:  # as its post was
            return
        if not self._may_change(row):
            return
        if (ask := self._hub.waiting.get(row.id)) is not None and ask.pages:
            self._just_ended = dict([*self._just_ended.items(), (row.id, ask)][-20:])
        where = end.get("where")
        self._hub.end(
            row,
            receipt,
            status=end["status"],
            presumed=False,
            answered_by=credited(end.get("by"), row),
            answered_in=where if where in ("inbox", "job", "auto") else None,
        )

    def _may_change(self, row: Row) -> bool:
        return is_own(self._job, row) and (row.status == "open" or row.presumed)

    def _reached_limit(self) -> str | None:
        if self._hub.by_job[self._job] >= limits.MAX_WAITING_PER_JOB:
            return f"A job may have {limits.MAX_WAITING_PER_JOB:,} asks waiting in the inbox."
        if len(self._hub.waiting) >= limits.MAX_WAITING:
            return f"The inbox is full, with {limits.MAX_WAITING:,} asks waiting."
        return None

    def _refuse(self, id: str, message: str, **more: float) -> None:
        self._connection.send({"type": "refused", "ask": id, "message": message, **more})

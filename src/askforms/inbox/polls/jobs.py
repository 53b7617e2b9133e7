"""What the job of a poll may say to an inbox. docs/inbox-protocol.md has the messages."""

import asyncio
from typing import Any

from askforms.inbox import limits
from askforms.inbox.polls.codes import is_code
from askforms.inbox.polls.room import Room
from askforms.inbox.polls.rooms import Rooms
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import Frame, Refusal
from askforms.inbox.relay.posts import read_snapshot
from askforms.inbox.relay.sanitising import sanitise


class PollEnd:
    """The inbox's end of one poll's connection. `job` is the digest of that poll's secret."""

    def __init__(self, rooms: Rooms, connection: Connection, job: str) -> None:
        self._rooms = rooms
        self._connection = connection
        self._job = job
        self._code = ""
        self._room: Room | None = None

    async def serve(self, welcome: dict[str, Any]) -> None:
        try:
            self._connection.send(welcome)
            await self._connection.serve(self._handle)
        finally:
            if self._room is not None:
                self._rooms.remove(self._code, self._room, has_closed=False)

    async def _handle(self, frame: Frame) -> None:
        room = self._room
        match frame.content:
            case {"type": "open", "code": code, "snapshot": dict(snapshot)} if room is None:
                await asyncio.to_thread(read_snapshot, snapshot)  # which cleans it
                self._open(code, snapshot)
            case {"type": "answer", "ticket": int(ticket), "message": dict(message)} if room:
                sanitise(message)
                room.answer(ticket, message, frame.buffer)
            case {"type": "end"} if room:
                self._rooms.remove(self._code, room, has_closed=True)
                self._connection.send({"type": "ended"})
            case _:
                raise Refusal("malformed", "The inbox takes no such message from a poll.")

    def _open(self, code: str, snapshot: dict[str, Any]) -> None:
        polls = self._rooms.open
        if not is_code(code) or (code in polls and polls[code].job != self._job):
            raise Refusal("malformed", "A poll needs a code of its own.")
        if code not in polls and len(polls) >= limits.MAX_POLLS:
            raise Refusal("too-many", f"The inbox takes {limits.MAX_POLLS} polls at once.")
        self._code, self._room = code, Room(self._job, snapshot, self._connection.send)
        self._rooms.add(code, self._room)
        self._connection.send({"type": "opened"})

"""A poll through the inbox that is set, over a websocket of its own."""

import asyncio
import contextlib
import functools
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any

from askforms.core.messages.message import say
from askforms.errors import NobodyThere
from askforms.surfaces.remote import protocol
from askforms.surfaces.remote.address import Address
from askforms.surfaces.remote.connection import Connection, Loop, Unreachable, open_connection
from askforms.teaching.polls.board import Board
from askforms.teaching.polls.teller import Teller
from askforms.threads import background_thread

#: Seconds: to connect, between two tries, and for the inbox to confirm the close.
_PATIENCE, _PAUSE, _FLUSH = 10.0, 0.5, 2.0


class _PollAddress(Address):
    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}{protocol.POLL_PATH}"


class InboxLink:
    """Opens the poll again after every loss of the connection, since the inbox stores none."""

    def __init__(
        self, address: Address, code: str, secret: str, teller: Teller, board: Board
    ) -> None:
        self._address, self._secret = _PollAddress(address.base, address.key), secret
        self._open = protocol.pack({"type": "open", "code": code, "snapshot": teller.snapshot()})
        self._teller, self._board = teller, board
        self._connection: Connection | None = None
        self._fault = "it closes the connection at once"
        #: What links start with, or why the first try failed.
        self._opened: Future[str] = Future()
        self._ended: Future[None] = Future()

    @contextlib.contextmanager
    def held(self) -> Iterator[str]:
        """Gives what the link starts with. Raises `NobodyThere`."""
        loop = Loop()
        task = loop.create_task(self._stay_connected())

        def run() -> None:
            with contextlib.closing(loop), contextlib.suppress(asyncio.CancelledError):
                loop.run_until_complete(task)

        thread = background_thread(run, "askforms-poll-link")
        thread.start()
        try:
            if not wait([self._opened], 2 * _PATIENCE).done:
                raise self._nobody_there("it does not open the poll")
            yield self._opened.result()
        finally:
            try:
                if (connection := self._connection) is not None:
                    connection.post(protocol.pack({"type": "end"}))
                    wait([self._ended], _FLUSH)
            finally:
                loop.call_soon_threadsafe(task.cancel)
                thread.join()

    async def _stay_connected(self) -> None:
        while True:
            try:
                connection = await open_connection(self._address, self._secret, _PATIENCE)
                connection.post(self._open)
                await connection.serve(functools.partial(self._hear, connection))
            except Unreachable as error:
                self._fault = str(error)
            self._connection = None
            if not self._opened.done():
                self._opened.set_exception(self._nobody_there(self._fault))
            elif not self._ended.done():
                self._board.note("inbox", say("poll.offline"))
            await asyncio.sleep(_PAUSE)

    def _hear(self, connection: Connection, content: dict[str, Any]) -> None:
        def reply(message: dict[str, Any], buffers: list[bytes]) -> None:
            answer = {"type": "answer", "ticket": content["ticket"], "message": message}
            connection.post(protocol.pack(answer, buffers))

        match content:
            case {"type": "request", "ticket": _, "voter": str(voter), "message": dict(message)}:
                self._teller.take(voter, message, reply)
            case {"type": "opened"}:
                self._connection = connection
                self._board.note("inbox", None)
                if not self._opened.done():
                    self._opened.set_result(connection.welcome.get("url") or self._address.base)
            case {"type": "ended"} if not self._ended.done():
                self._ended.set_result(None)
            case {"type": "error", "message": str(why)}:
                self._fault = f"it refuses the poll: {why.rstrip('.')}"

    def _nobody_there(self, why: str) -> NobodyThere:
        return NobodyThere(
            f"Nobody can vote: the inbox at {self._address.base} cannot be used, since {why}. "
            'For a poll with a server of its own, pass host="0.0.0.0".'
        )

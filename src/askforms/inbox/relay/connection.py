"""One websocket, which can neither flood the server nor make it wait."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from askforms.core.limits import limit_text
from askforms.inbox.errors import log_fault
from askforms.inbox.limits import MAX_BACKLOG_BYTES, Allowance
from askforms.inbox.relay.frames import CLOSE_CODES, Frame, Refusal, read_frame
from askforms.surfaces.remote.protocol import pack

#: Seconds that one message may wait for the other end to read those before it.
_PATIENCE = 120
_TOO_SLOW = "The inbox has more to send than this connection reads."
#: What Starlette raises on a socket that has gone.
_GONE = (WebSocketDisconnect, RuntimeError)
#: The close codes with which the server gives up on a silent socket, and shuts down.
_BY_THE_SERVER = (1011, 1012)


class Connection:
    """`send` only queues, so whatever handles one message never waits for another's reader."""

    def __init__(self, socket: WebSocket, allowance: Allowance) -> None:
        #: Whether the other end closed it, as the system does for a process that dies.
        self.was_dropped = False
        self._socket = socket
        self._allowance = allowance
        self._credit, self._credited_at = float(allowance.burst), time.monotonic()
        self._outbox: deque[str | bytes] = deque()
        self._queued = self._largest = 0
        self._has_mail = asyncio.Event()
        self._ended: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

    @property
    def is_behind(self) -> bool:
        """Whether whatever can be sent again later had better not be queued now."""
        return self._queued > MAX_BACKLOG_BYTES // 2

    def send(self, content: Mapping[str, Any], buffer: bytes | None = None) -> None:
        if self._ended.done():
            return
        self._outbox.append(data := pack(content, [] if buffer is None else [buffer]))
        self._queued += len(data)
        self._largest = max(self._largest, len(data))
        self._has_mail.set()
        if self._queued - self._largest > MAX_BACKLOG_BYTES:
            self.close(Refusal("too-slow", _TOO_SLOW))

    def close(self, refusal: Refusal | None) -> None:
        """Nothing more is handled, and nothing is sent but the reason."""
        self._outbox.clear()
        if not self._ended.done():
            self._ended.set_result(refusal)

    async def serve(self, handle: Callable[[Frame], Awaitable[None]]) -> None:
        """Hand each message to `handle`, one at a time, until either end closes."""
        tasks = [asyncio.create_task(self._run(job)) for job in (self._read(handle), self._write())]
        try:
            refusal = await self._ended
        finally:
            for task in tasks:
                task.cancel()
        if refusal is not None:
            await refuse(self._socket, refusal)

    async def _run(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Refusal as refusal:
            self.close(Refusal(refusal.code, str(refusal)))  # without the frames that it holds
        except Exception as error:
            log_fault(error)
            self.close(Refusal("fault", "The inbox could not handle a message. See its log."))
        self.close(None)

    async def _read(self, handle: Callable[[Frame], Awaitable[None]]) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            if self._ended.done():
                return
            await handle(self._admit(event.get("text") or event.get("bytes") or ""))
            del event  # or an idle connection would hold on to its last message
            await asyncio.sleep(0)  # a burst must not keep the other connections waiting
        self.was_dropped = event["code"] not in _BY_THE_SERVER

    def _admit(self, data: str | bytes) -> Frame:
        allowed, now = self._allowance, time.monotonic()
        earned = (now - self._credited_at) * allowed.rate
        self._credit, self._credited_at = min(self._credit + earned, allowed.burst) - 1, now
        if self._credit < 0:
            limit = f"{allowed.burst:,} messages at once, and then {allowed.rate:,} a second"
            raise Refusal("too-fast", f"A connection may send {limit}.")
        if len(data.encode() if isinstance(data, str) else data) > allowed.message_bytes:
            limit = limit_text(allowed.message_bytes)
            raise Refusal("too-large", f"A message may be {limit} at most.")
        return read_frame(data)

    async def _write(self) -> None:
        with contextlib.suppress(*_GONE):
            while await self._has_mail.wait():
                self._has_mail.clear()
                while self._outbox:
                    await self._write_one(self._outbox.popleft())
                self._largest = 0

    async def _write_one(self, data: str | bytes) -> None:
        key = "text" if isinstance(data, str) else "bytes"
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._socket.send({"type": "websocket.send", key: data})
        except TimeoutError:
            raise Refusal("too-slow", _TOO_SLOW) from None
        self._queued -= len(data)


async def refuse(socket: WebSocket, refusal: Refusal, first: object = None) -> None:
    """Say why, and close. A browser would not show its page why a handshake was refused."""
    with contextlib.suppress(TimeoutError, *_GONE):
        async with asyncio.timeout(1):
            if first is not None:
                await socket.send_json(first)
            await socket.send_json({"type": "error", "code": refusal.code, "message": str(refusal)})
            await socket.close(CLOSE_CODES[refusal.code], str(refusal))

"""One websocket to the inbox: opening it, naming what went wrong, and noticing that it is dead."""

import asyncio
import contextlib
import itertools
import logging
import os
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, cast

from websockets import exceptions
from websockets.asyncio.client import ClientConnection, connect

from askforms.surfaces.remote import protocol
from askforms.surfaces.remote.address import THE_RIGHT_LINE, VARIABLE, Address
from askforms.threads import background_thread

PING_SECONDS = 5.0
#: A connection is given up when no byte has come during so many pings in a row.
SILENT_PINGS = 3

_NOT_AN_INBOX = f"Check the address and its path in {VARIABLE}, and that a proxy passes websockets"
# Outside the tree of loggers, since websockets logs headers and frames: the key, and secrets.
_NO_LOG = logging.Logger("askforms", logging.CRITICAL + 1)


class Unreachable(Exception):
    """Its text says why. It is `lasting` if only a change of settings can mend it."""

    def __init__(self, why: str, *, lasting: bool = False) -> None:
        super().__init__(why)
        self.lasting = lasting


class Loop(asyncio.SelectorEventLoop):
    """Looks names up on a daemon thread. A pool takes no work once the main thread has ended."""

    async def getaddrinfo(self, *arguments: Any, **options: Any) -> Any:
        found: Future[Any] = Future()
        found.set_running_or_notify_cancel()

        def look_up() -> None:
            try:
                found.set_result(socket.getaddrinfo(*arguments, **options))
            except Exception as error:
                found.set_exception(error)

        background_thread(look_up, "askforms-lookup").start()
        return await asyncio.wrap_future(found)


class Connection(ClientConnection):
    """Lives on the event loop that opened it. Only `post` may be called from another thread."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.welcome: dict[str, Any] = {}
        self._frames: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._silent_pings = 0

    def data_received(self, data: bytes) -> None:
        self._silent_pings = 0
        super().data_received(data)

    def post(self, frame: str | bytes) -> None:
        """Send a frame after those before it. It is lost if the connection is."""
        if not self.transport.is_closing():
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self.loop.call_soon_threadsafe(self._frames.put_nowait, frame)

    def disown(self) -> None:
        """Let go of the socket without a word. Its number stays taken, for whatever holds that."""
        held = self.transport.get_extra_info("socket")
        if held is not None and held.fileno() >= 0:
            with contextlib.suppress(OSError), Path(os.devnull).open("rb") as nothing:
                os.dup2(nothing.fileno(), held.fileno(), inheritable=False)

    async def serve(self, receive: Callable[[dict[str, Any]], None]) -> None:
        """Carry messages both ways until the connection is lost."""
        jobs = (self._read(receive), self._write(), self._ping(), self._watch())
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait([tasks[0]])
        finally:
            for task in tasks:
                task.cancel()
            self.transport.abort()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, receive: Callable[[dict[str, Any]], None]) -> None:
        async for frame in self:
            receive(protocol.unpack(frame)[0])

    async def _write(self) -> None:
        while True:
            await self.send(await self._frames.get())

    async def _ping(self) -> None:
        # Not the library's own pings, which draw on `random` and so would change a seeded run.
        for number in itertools.count():
            await asyncio.sleep(PING_SECONDS)
            await self.ping(str(number))

    async def _watch(self) -> None:
        # Counted and not timed, so that a process that was frozen does not blame the network.
        while self._silent_pings <= SILENT_PINGS:
            self._silent_pings += 1
            await asyncio.sleep(PING_SECONDS)
        self.transport.abort()


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # The key goes to the address that was given, and to no other.


async def open_connection(address: Address, secret: str, seconds: float) -> Connection:
    """A connection that the inbox has welcomed. Raises `Unreachable`."""
    connection = None
    try:
        async with asyncio.timeout(seconds):
            opened = await _Connect(
                address.socket,
                additional_headers={
                    "Authorization": f"Bearer {address.key}",
                    protocol.JOB_HEADER: secret,
                },
                proxy=None if address.is_loopback else True,
                open_timeout=None,
                ping_interval=None,
                close_timeout=1,
                max_size=protocol.MAX_FRAME_BYTES,
                logger=_NO_LOG,
                create_connection=Connection,
            )
            connection = cast(Connection, opened)
            connection.welcome = _welcome(await connection.recv())
            return connection
    except BaseException as error:
        if connection is not None:
            connection.transport.abort()
        if isinstance(error, Unreachable) or not isinstance(error, Exception):
            raise
        raise _explained(error, seconds) from None


def _welcome(frame: str | bytes) -> dict[str, Any]:
    message = {}
    with contextlib.suppress(ValueError):
        message = protocol.unpack(frame)[0]
    match message:
        case {"type": "welcome", "protocol": protocol.PROTOCOL}:
            return message
        case {"type": "welcome", "protocol": int(theirs)}:
            older = "the inbox" if theirs < protocol.PROTOCOL else "this job"
            raise Unreachable(
                f"it runs askforms {message.get('version')}, whose protocol is {theirs}, and this "
                f"job's is {protocol.PROTOCOL}. Upgrade askforms for {older}",
                lasting=True,
            )
        case {"type": "error", "message": str(why)}:
            raise Unreachable(f"it refuses the connection: {why.rstrip('.')}")
    raise Unreachable(f"what answers there is not an inbox. {_NOT_AN_INBOX}", lasting=True)


def _explained(error: Exception, seconds: float) -> Unreachable:
    """In our own words. The library's can hold a proxy's password."""
    match error:
        case exceptions.InvalidStatus():
            return _of_status(error.response.status_code)
        case ssl.SSLCertVerificationError():
            return Unreachable(
                f"its certificate is not trusted ({error.verify_message.rstrip('.')}). For one "
                "from an authority of your own, name that authority's file in SSL_CERT_FILE",
                lasting=True,
            )
        case ssl.SSLError() if not isinstance(error, ssl.SSLEOFError | ssl.SSLZeroReturnError):
            why = f"TLS failed ({error.reason}). An inbox with no TLS in front of it has http://"
            return Unreachable(why, lasting=True)
        case exceptions.InvalidProxyStatus():
            status = error.response.status_code
            why = f"the proxy answers HTTP {status}. Check HTTPS_PROXY and NO_PROXY"
            return Unreachable(why, lasting=status in (401, 403, 407))
        case exceptions.InvalidProxy():
            why = "the proxy's address cannot be used. Check HTTPS_PROXY and HTTP_PROXY"
            return Unreachable(why, lasting=True)
        case ImportError():
            return Unreachable("a SOCKS proxy needs `pip install python-socks`", lasting=True)
        case exceptions.InvalidMessage() if isinstance(error.__cause__, ValueError):
            return Unreachable(f"it does not speak HTTP. {_NOT_AN_INBOX}", lasting=True)
        case exceptions.InvalidHeader() | exceptions.InvalidURI() | UnicodeError():
            return Unreachable(f"no websocket opens there. {_NOT_AN_INBOX}", lasting=True)
        case TimeoutError():
            return Unreachable(f"it does not respond within {seconds:g} s")
        case socket.gaierror():
            return Unreachable("its host's name is not found")
        case OSError(errno=int(number)):
            return Unreachable(os.strerror(number).lower())
        case exceptions.InvalidMessage() | exceptions.ConnectionClosed() | EOFError():
            return Unreachable("it closes the connection at once")
    return Unreachable(f"the connection fails ({type(error).__name__})")


def _of_status(status: int) -> Unreachable:
    if status == 401:
        return Unreachable(f"it refuses this key (HTTP 401). {THE_RIGHT_LINE}", lasting=True)
    if status >= 500 or status in (408, 429):
        return Unreachable(f"it answers HTTP {status}")
    if status in (400, 403, 421):
        why = f"it refuses the connection (HTTP {status}). {_NOT_AN_INBOX}, and the inbox's --url"
    elif 300 <= status < 400:
        why = f"it redirects (HTTP {status}). Put the address that it leads to in {VARIABLE}"
    else:
        why = f"what answers there is not an inbox (HTTP {status}). {_NOT_AN_INBOX}"
    return Unreachable(why, lasting=True)

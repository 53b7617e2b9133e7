"""Listens on a port, and serves the application there."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from askforms.inbox import limits
from askforms.inbox.errors import InboxError

_CLOSE_FRAME_BYTES = 131
#: The most that macOS grants.
_OPEN_FILES = 10_240


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, place = min(found, key=lambda one: one[0] != socket.AF_INET)
        listener = socket.create_server(place, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                reason = f"Port {port} is in use. Stop what uses it, or give another with --port."
            case errno.EACCES:
                reason = f"You may not listen on port {port}. Give another with --port."
            case _:
                reason = f"--host must name this machine, such as 127.0.0.1, and {host!r} does not."
        raise InboxError(reason) from None
    # Connections inherit this. asyncio sets it only on the sockets that it makes itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_files() -> None:
    """Each connection is an open file, and the 256 that macOS starts with are less than a class."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class _WebSocket(WebSocketsSansIOProtocol):
    """uvicorn's, but one that has been closed or refused can no longer take up memory."""

    def data_received(self, data: bytes) -> None:
        if not self.close_sent or len(data) <= _CLOSE_FRAME_BYTES:
            super().data_received(data)

    def keepalive_timeout(self) -> None:
        # uvicorn would report it just as it does a connection that the other end has dropped.
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1011})
        super().keepalive_timeout()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        # Closing waits until all has been read, which a stalled reader puts off for ever.
        self.loop.call_later(self.close_timeout, self._abort_if_stalled)

    def _abort_if_stalled(self) -> None:
        if not self.disconnected:
            self.transport.abort()


class Server(uvicorn.Server):
    """`run([listener])` serves until a signal, or in another thread until `should_exit` is set."""

    def __init__(
        self,
        app: ASGIApp,
        on_started: Callable[[], None],
        *,
        max_message_bytes: int = limits.JOB.message_bytes,
    ) -> None:
        config = uvicorn.Config(
            app,
            lifespan="on",
            # The address of a request may hold a token, and uvicorn logs it at the level "info".
            access_log=False,
            log_level="error",
            log_config=None,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            ws=_WebSocket,
            ws_max_size=max_message_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=limits.PING_EVERY,
            ws_ping_timeout=limits.PING_PATIENCE,
        )
        super().__init__(config)
        self._on_started = on_started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_files()
        await super().startup(sockets)
        self._on_started()

"""Listens on a port, and serves the application there."""

import errno
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from askforms.inbox import limits
from askforms.inbox.errors import InboxError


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


class Server(uvicorn.Server):
    """`run([listener])` serves until a signal, or in another thread until `should_exit` is set."""

    def __init__(self, app: ASGIApp, on_started: Callable[[], None]) -> None:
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
            ws="websockets-sansio",
            ws_max_size=limits.JOB.message_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=limits.PING_EVERY,
            ws_ping_timeout=limits.PING_PATIENCE,
        )
        super().__init__(config)
        self._on_started = on_started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_started()

"""The ASGI application: signing in, the page, and each kind of websocket."""

import asyncio
import contextlib
import hmac
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from askforms.core.messages.locales import find_locale
from askforms.inbox import limits
from askforms.inbox.access import digest_of
from askforms.inbox.address import Address
from askforms.inbox.errors import InboxError
from askforms.inbox.polls.jobs import PollEnd
from askforms.inbox.polls.rooms import Rooms
from askforms.inbox.relay.connection import Connection, refuse
from askforms.inbox.relay.frames import Refusal
from askforms.inbox.relay.hub import Hub
from askforms.inbox.relay.jobs import JobEnd, welcome
from askforms.inbox.relay.pages import PageEnd
from askforms.inbox.storage.folder import Folder
from askforms.inbox.web.guard import Guard
from askforms.inbox.web.static import FrontEnd
from askforms.page.words import locale_view
from askforms.surfaces.remote.protocol import JOB_HEADER, JOB_PATH, POLL_PATH

#: The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600
_SHORTEST_SECRET = 32


def create_app(folder: Folder, address: Address, listening: str) -> ASGIApp:
    """An inbox on this folder. It has no global state, and any one thread may serve it."""
    site = _Site(folder, address)
    routes = [
        *(Route(path, site.page) for path in ("/", "/history", "/ask/{id}")),
        Route("/signout", site.sign_out, methods=["POST"]),
        Route("/static/{build}/{name:path}", site.front_end.serve),
        WebSocketRoute("/ws/page", site.page_socket),
        WebSocketRoute(f"/{JOB_PATH}", site.job_socket),
        WebSocketRoute(f"/{POLL_PATH}", site.poll_socket),
        *site.rooms.routes(),
    ]
    return Guard(Router(routes, redirect_slashes=False, lifespan=site.running), address, listening)


class _Site:
    def __init__(self, folder: Folder, address: Address) -> None:
        self.front_end = FrontEnd()
        self._hub = Hub(folder)
        self._keys = folder.keys
        self._address = address
        self._shell = self.front_end.shell(f"{address.prefix}/")
        self._url = address.url if address.is_given else None
        ballot = self.front_end.shell(f"{address.prefix}/", "poll.html")
        self.rooms = Rooms(ballot, _own_locale())
        # Lax, so that a link in a notice finds the person signed in. No GET changes anything.
        self._cookie: dict[str, Any] = {
            "key": folder.keys.cookie_name,
            "path": address.prefix or "/",
            "secure": address.is_secure,
            "httponly": True,
            "samesite": "lax",
        }

    @contextlib.asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._hub.keep_watch())
        yield
        watch.cancel()

    async def page(self, request: Request) -> Response:
        given = request.query_params.get("token")
        token = request.cookies.get(self._keys.cookie_name, "") if given is None else given.strip()
        is_known = self._hub.people.holder_of(token) is not None
        if given is None and "key" not in request.query_params:
            response: Response = HTMLResponse(self._shell)
        else:
            # Neither a token nor the key for jobs is to stay in the address bar.
            place = self._address.prefix + quote(request.scope["path"])
            response = RedirectResponse(place if is_known else f"{place}?signin=failed", 303)
        if is_known:
            response.set_cookie(value=token, max_age=_COOKIE_SECONDS, **self._cookie)
        return response

    async def sign_out(self, _: Request) -> Response:
        response = Response(status_code=204)
        response.delete_cookie(**self._cookie)
        return response

    async def page_socket(self, socket: WebSocket) -> None:
        if "origin" not in socket.headers:
            await _deny(socket, 403, "Only the inbox's own page may connect here.")
            return
        await socket.accept()
        hub, most = self._hub, limits.MAX_PAGES_PER_PERSON
        person = hub.people.holder_of(socket.cookies.get(self._keys.cookie_name, ""))
        if person is None:
            await refuse(socket, Refusal("signed-out", "Open your own link to sign in."))
        elif sum(other.name == person.name for other in hub.pages.values()) >= most:
            await refuse(socket, Refusal("too-many", f"A person may have {most} pages open."))
        else:
            await PageEnd(hub, Connection(socket, limits.PAGE), person).serve(self.front_end.build)

    async def job_socket(self, socket: WebSocket) -> None:
        if job := await self._admit_job(socket):
            await JobEnd(self._hub, Connection(socket, limits.JOB), job).serve(self._url)

    async def poll_socket(self, socket: WebSocket) -> None:
        if job := await self._admit_job(socket):
            await PollEnd(self.rooms, Connection(socket, limits.POLL), job).serve(
                welcome(self._url)
            )

    async def _admit_job(self, socket: WebSocket) -> str | None:
        """The digest of its secret, unless it is denied."""
        key = socket.headers.get("authorization", "").removeprefix("Bearer ")
        secret = socket.headers.get(JOB_HEADER, "")
        if not hmac.compare_digest(digest_of(key), digest_of(self._keys.job_key)):
            await _deny(socket, 401, "This is not the inbox's key. Copy its ASKFORMS_INBOX line.")
        elif len(secret) < _SHORTEST_SECRET:
            await _deny(socket, 400, f"{JOB_HEADER} needs {_SHORTEST_SECRET} characters or more.")
        elif len(self._hub.jobs) >= limits.MAX_JOBS:
            await _deny(socket, 503, f"The inbox takes {limits.MAX_JOBS:,} jobs at once.")
        else:
            await socket.accept()
            return digest_of(secret)
        return None


def _own_locale() -> object:
    try:
        return locale_view(find_locale(None)).get("locale")
    except ValueError as error:
        raise InboxError(str(error)) from None


async def _deny(socket: WebSocket, status: int, reason: str) -> None:
    await socket.send_denial_response(PlainTextResponse(reason, status))

"""The polls of one server, and the two routes by which a voter reaches one."""

import re
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from askforms.inbox import limits
from askforms.inbox.access import digest_of
from askforms.inbox.polls.codes import as_meant
from askforms.inbox.polls.rates import Rates
from askforms.inbox.polls.room import Room
from askforms.inbox.relay.connection import Connection, refuse
from askforms.inbox.relay.frames import Refusal

_KEPT_CODES = 1_000
_BROWSER = re.compile("[0-9a-f]{32}")
_STATUS = {"open": 200, "unknown": 404, "closed": 410, "busy": 429}


class Rooms:
    """`locale` is that of a view, for the words that a link to no open poll gets."""

    def __init__(self, shell: str, locale: object = None) -> None:
        self.open: dict[str, Room] = {}
        self._shell, self._locale = shell, locale
        #: The latest codes to close, each with its poll's locale.
        self._closed: dict[str, object] = {}
        #: The latest wrong ones. Trying one again is no further guess.
        self._wrong: dict[str, object] = {}
        self._guesses, self._arrivals = Rates(limits.WRONG_CODES), Rates(limits.ARRIVALS)

    def routes(self) -> list[BaseRoute]:
        pages = [Route(path, self._page) for path in ("/p/{code}", "/p/{code}/")]
        return [*pages, WebSocketRoute("/ws/vote/{code}", self._socket)]

    def add(self, code: str, room: Room) -> None:
        if (earlier := self.open.get(code)) is not None:
            self.remove(code, earlier, has_closed=False)
        self.open[code] = room

    def remove(self, code: str, room: Room, *, has_closed: bool) -> None:
        """If the poll has not closed, its job may come back, and its pages go on trying."""
        if self.open.get(code) is room:
            del self.open[code]
            room.end({"type": "closed" if has_closed else "unknown"})
            if has_closed:
                _keep(self._closed, code, room.snapshot["view"].get("locale"))

    async def _page(self, request: Request) -> Response:
        """The same page for every code. It learns the rest from its websocket."""
        return HTMLResponse(self._shell, _STATUS[self._look_up(request, None)])

    async def _socket(self, socket: WebSocket) -> None:
        # As a subprotocol, which unlike a query no proxy logs beside the phone's address.
        browser = socket.headers.get("sec-websocket-protocol", "")
        if not _BROWSER.fullmatch(browser):
            await socket.close()
            return
        await socket.accept(browser)
        code, address = as_meant(socket.path_params["code"]), _address_of(socket)
        voter = digest_of(code + browser)[:32]
        state = self._look_up(socket, voter)
        if state == "open" and not self._admits(self.open[code], voter, address):
            state = "busy"
        if state == "open":
            await self.open[code].serve(voter, Connection(socket, limits.VOTER))
        else:
            told: dict[str, Any] = {"type": state, "locale": self._closed.get(code, self._locale)}
            await refuse(socket, Refusal("no-poll", "This link takes no vote now."), first=told)

    def _admits(self, room: Room, voter: str, address: str) -> bool:
        is_known = voter in room.tabs
        if not room.has_room_for(voter) or not (is_known or self._arrivals.allows(address)):
            return False
        if not is_known:
            self._arrivals.spend(address)
        return True

    def _look_up(self, request: HTTPConnection, voter: str | None) -> str:
        """Past the limit a right code is refused too, or the refusals would tell it apart."""
        code, address = as_meant(request.path_params["code"]), _address_of(request)
        room = self.open.get(code)
        if not self._guesses.allows(address) and (room is None or voter not in room.tabs):
            return "busy"
        if room is not None:
            return "open"
        if code in self._closed:
            return "closed"
        if code not in self._wrong:
            _keep(self._wrong, code, None)
            self._guesses.spend(address)
        return "unknown"


def _address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def _keep(latest: dict[str, object], code: str, value: object) -> None:
    latest[code] = value
    if len(latest) > _KEPT_CODES:
        del latest[next(iter(latest))]

"""A server for one poll, in a thread. It has no folder, no key and no route but a voter's."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

from starlette.routing import Route, Router

from askforms.inbox import limits
from askforms.inbox.polls.room import Room
from askforms.inbox.polls.rooms import Rooms
from askforms.inbox.serving import Server
from askforms.inbox.web.guard import Guard
from askforms.inbox.web.static import FrontEnd
from askforms.teaching.polls.network import Place
from askforms.teaching.polls.teller import Teller
from askforms.threads import background_thread

#: Seconds for the pages to hear that the poll has closed.
_FAREWELL = 1.0


@contextlib.contextmanager
def serving(place: Place, code: str, teller: Teller) -> Iterator[None]:
    started: Future[asyncio.AbstractEventLoop] = Future()

    def reply(ticket: int, message: dict[str, Any], buffers: list[bytes]) -> None:
        buffer = buffers[0] if buffers else None
        started.result().call_soon_threadsafe(room.answer, ticket, message, buffer)

    def to_job(request: dict[str, Any]) -> None:
        answer = functools.partial(reply, request["ticket"])
        teller.take(request["voter"], request["message"], answer)

    async def close() -> None:
        rooms.remove(code, room, has_closed=True)
        until = time.monotonic() + _FAREWELL
        while room.pages and time.monotonic() < until:
            await asyncio.sleep(0.02)

    def run() -> None:
        try:
            server.run([place.listener])
        except BaseException as error:
            if not started.done():
                started.set_exception(error)
            raise

    front_end, room = FrontEnd(), Room("", teller.snapshot(), to_job)
    shell = front_end.shell(f"{place.address.prefix}/", "poll.html")
    rooms = Rooms(shell, room.snapshot["view"].get("locale"))
    rooms.add(code, room)
    routes = [*rooms.routes(), Route("/static/{build}/{name:path}", front_end.serve)]
    server = Server(
        Guard(Router(routes, redirect_slashes=False), place.address, place.host),
        lambda: started.set_result(asyncio.get_running_loop()),
        max_message_bytes=limits.VOTER.message_bytes,
    )
    thread = background_thread(run, "askforms-poll-server")
    thread.start()
    try:
        loop = started.result()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(close(), loop).result()
    finally:
        server.should_exit = True
        thread.join()

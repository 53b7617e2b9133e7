"""A process's one connection to an inbox, which comes back whenever it is lost."""

import asyncio
import atexit
import contextlib
import os
import random
import secrets
import threading
import time
from concurrent.futures import Future, wait
from importlib import metadata
from typing import Any, Protocol

from askforms.surfaces.remote import stderr
from askforms.surfaces.remote.address import Address
from askforms.surfaces.remote.connection import Connection, Loop, Unreachable, open_connection
from askforms.threads import background_thread

#: Seconds that the first attempt to connect may take, so that a fault is told soon; and later ones.
FIRST_ATTEMPT, LATER_ATTEMPTS = 5.0, 15.0
SHORTEST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
#: Seconds for which the link outlasts the last ask; or if an ending is still to be delivered.
LINGER, LINGER_WITH_ENDINGS = 30.0, 3600.0
#: Seconds after which an outage in mid-wait is worth a warning.
LONG_OUTAGE = 60.0
EXIT_FLUSH = 3.0
MOST_ENDINGS = 10_000


class Follower(Protocol):
    """An open ask. The link's thread calls its methods, which must return at once."""

    #: Whether the inbox has ever confirmed it, and whether on the latest connection.
    was_listed: bool
    is_listed: bool

    def connected(self, connection: Connection) -> None: ...

    def unreachable(self, fault: Unreachable) -> None: ...

    def receive(self, message: dict[str, Any]) -> None: ...

    def abandon(self) -> None: ...


class Link:
    """Has a thread only while it has something to carry. No code of the caller's runs on that."""

    def __init__(self, address: Address) -> None:
        self.address = address
        #: What links start with.
        self.base = address.base
        #: False from a failed attempt until the next good one.
        self.is_promising = True
        self._secret = secrets.token_urlsafe(32)
        self._lock = threading.RLock()
        self._open: dict[str, Follower] = {}
        self._endings: dict[str, tuple[str | bytes, Future[None]]] = {}
        self._connection: Connection | None = None
        self._loop: Loop | None = None
        self._retry = asyncio.Event()
        self._used = self._lost = time.monotonic()
        self._ever_connected = self._warned = False
        self._last_words: str | None = None

    def add(self, id: str, follower: Follower) -> None:
        with self._lock:
            self._open[id] = follower
            if self._connection is not None:
                follower.connected(self._connection)
            else:
                self._try_now()

    def remove(self, id: str, ending: str | bytes | None = None) -> Future[None]:
        """Forget an ask. The future is done once the inbox has the `ending`, if there is one."""
        delivered: Future[None] = Future()
        delivered.set_running_or_notify_cancel()
        with self._lock:
            self._open.pop(id, None)
            self._used = time.monotonic()
            if ending is None or len(self._endings) >= MOST_ENDINGS:
                delivered.set_result(None)
                return delivered
            self._endings[id] = ending, delivered
            if self._connection is not None:
                self._connection.post(ending)
            elif self._loop is not None:
                self._loop.call_soon_threadsafe(self._retry.set)
        return delivered

    def leave(self, seconds: float) -> None:
        """End the asks of daemon threads, and give all endings some time to arrive."""
        for follower in list(self._open.values()):
            follower.abandon()
        with self._lock:
            waiting = [delivered for _, delivered in self._endings.values()]
            if not (waiting and self._ever_connected and self._loop):
                return
            self._try_now()
        wait(waiting, seconds)

    def disown(self) -> None:
        """In a forked child, whose copy of the socket would hide its parent's death."""
        if self._connection is not None:
            self._connection.disown()

    def _try_now(self) -> None:
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._retry.set)
            return
        loop, self._retry, self.is_promising = Loop(), asyncio.Event(), True

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(self._live())

        background_thread(run, "askforms-inbox").start()
        self._loop = loop

    async def _live(self) -> None:
        # The runner cancels this task when we return.
        self._connecting = asyncio.create_task(self._stay_connected())
        while True:
            await asyncio.sleep(LINGER / 4)
            with self._lock:
                linger = LINGER_WITH_ENDINGS if self._endings else LINGER
                if not self._open and time.monotonic() - self._used > linger:
                    self._connecting.cancel()
                    self._loop = self._connection = None
                    self._warned = False
                    return

    async def _stay_connected(self) -> None:
        pause = SHORTEST_PAUSE
        while True:
            seconds = FIRST_ATTEMPT if self.is_promising else LATER_ATTEMPTS
            try:
                connection = await open_connection(self.address, self._secret, seconds)
                if await self._serve(connection):
                    pause = SHORTEST_PAUSE
            except Unreachable as fault:
                self._failed(fault)
            except Exception as error:  # such as a thread too many. No ask may wait unheard of.
                self._failed(Unreachable(f"askforms itself fails with {error!r}"))
            self._retry.clear()
            # At random, so that many jobs do not come back at once. Not with the seeded `random`.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(random.SystemRandom().uniform(pause / 2, pause)):
                    await self._retry.wait()
            pause = min(2 * pause, LONGEST_PAUSE)
            while not (self._open or self._endings):
                self._retry.clear()
                await self._retry.wait()

    async def _serve(self, connection: Connection) -> bool:
        """Use a connection until it is lost. Returns whether it was of any use."""
        self._greet(connection.welcome)
        try:
            with self._lock:
                self._connection, self._last_words = connection, None
                self.is_promising = self._ever_connected = True
                for ending, _ in self._endings.values():
                    connection.post(ending)
                for follower in list(self._open.values()):
                    follower.connected(connection)
            await connection.serve(self._receive)
        finally:
            connection.transport.abort()
            with self._lock:
                if self._connection is connection:
                    self._connection = None
                useful = not self._last_words and all(f.is_listed for f in self._open.values())
        if useful:
            self._lost, self._warned = time.monotonic(), False
        else:
            why = (self._last_words or "").rstrip(".") or "no reason was given"
            self._failed(Unreachable(f"it closes the connection ({why})"))
        return useful

    def _greet(self, welcome: dict[str, Any]) -> None:
        url, theirs, ours = welcome.get("url"), welcome.get("version"), metadata.version("askforms")
        if isinstance(url, str) and url.startswith(("http://", "https://")):
            self.base = url
        if theirs != ours and not self._ever_connected:
            stderr.warn(
                f"The inbox at {self.address.base} runs askforms {theirs}, and this job {ours}. "
                "The inbox draws the forms, so install the same version for both."
            )

    def _failed(self, fault: Unreachable) -> None:
        with self._lock:
            self.is_promising = False
            followers = list(self._open.values())
        # A new ask gives the inbox up over a lasting fault, and says so itself.
        staying = [one for one in followers if one.was_listed or not fault.lasting]
        is_news = fault.lasting or self._last_words or time.monotonic() - self._lost > LONG_OUTAGE
        if not self._warned and any(is_news or not one.was_listed for one in staying):
            self._warned = True
            # A warning is shown only once, if at all, and the last line said that all was well.
            say = stderr.tell if any(one.was_listed for one in staying) else stderr.warn
            say(
                f"The inbox at {self.address.base} cannot be reached: {fault}. askforms keeps "
                "trying for as long as an ask waits."
            )
        for follower in followers:
            follower.unreachable(fault)

    def _receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "error", "message": str(why)}:
                self._last_words = why
            case {"type": "ended", "ask": str(id)}:
                with self._lock:
                    if ending := self._endings.pop(id, None):
                        ending[1].set_result(None)
            case {"ask": str(id)} if follower := self._open.get(id):
                follower.receive(message)


_links: dict[Address, Link] = {}
#: A parent's links, which a forked child must neither use nor, by collecting them, close.
_inherited: list[Link] = []


def link_to(address: Address) -> Link:
    return _links.get(address) or _links.setdefault(address, Link(address))


@atexit.register
def _leave_all() -> None:
    for link in list(_links.values()):
        link.leave(EXIT_FLUSH)


def _start_afresh() -> None:
    for link in _links.values():
        link.disown()
    _inherited.extend(_links.values())
    _links.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)

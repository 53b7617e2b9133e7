"""Keep the shell socket read during a wait: on ipykernel 6 the main thread cannot read it."""

import contextlib
import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator

from askforms.surfaces.notebook.kernel.host import Host, main_stack, on_main_thread

#: Seconds for which the main loop must ignore a ping before it counts as blocked.
STALL = 0.1


class Pump:
    """A thread that sleeps on the shell socket and looks around between messages.

    A ZeroMQ socket is not thread-safe, so the thread reads only while the main thread is away:
    parked in a wait of ours, or blocked in the user's code. The main thread comes back through
    `_lock`, in `parked` or in `_main_is_back`.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._stream = host.kernel.shell_stream
        # ipykernel 7 reads the socket in a thread of its own.
        self._needed = self._stream.io_loop is host.kernel.io_loop
        self._lock = threading.RLock()
        self._changed = threading.Event()
        self._parked = False
        self._ping_is_out = False
        self._silent_since = 0.0
        self._bell: socket.socket | None = None

    @contextlib.contextmanager
    def running(self, look: Callable[[], None], every: float) -> Iterator[threading.Thread]:
        """Run the thread, which calls `look` after each message or `ring`, and `every` so often.

        Leaving tells it to end. Join it afterwards, outside any lock that `look` takes.
        """
        ear, bell = socket.socketpair()
        with bell, self._host.hooked("post_execute", self._main_is_back):
            bell.setblocking(False)
            self._bell, self._silent_since = bell, time.monotonic()
            thread = threading.Thread(
                target=self._run, args=(ear, bell, look, every), name="askforms", daemon=True
            )
            try:
                thread.start()
                yield thread
            finally:
                self._bell = None
                self._changed.set()
                with contextlib.suppress(OSError):
                    bell.send(b"\0")  # closing is not enough if a forked child holds a copy

    def ring(self) -> None:
        """Have the thread call `look` soon."""
        if (bell := self._bell) is not None:
            with contextlib.suppress(OSError):
                bell.send(b"\0")

    @contextlib.contextmanager
    def parked(self) -> Iterator[None]:
        """Promise that the calling thread will only sleep until the block ends."""
        if not (self._needed and on_main_thread()):
            yield
            return
        try:
            self._parked = True
            self._changed.set()
            yield
        finally:
            with self._lock:
                self._parked = False

    def _run(
        self, ear: socket.socket, bell: socket.socket, look: Callable[[], None], every: float
    ) -> None:
        with ear, selectors.DefaultSelector() as selector:
            selector.register(ear, selectors.EVENT_READ)
            if self._needed:
                selector.register(self._stream.socket.FD, selectors.EVENT_READ)
            while self._bell is bell:
                if any(key.fileobj is ear for key, _ in selector.select(every)):
                    with contextlib.suppress(OSError):
                        ear.recv(4096)
                try:
                    if self._bell is bell:
                        (self._read if self._needed else self._nudge)()
                    if self._bell is bell:
                        look()
                except Exception:
                    self._host.kernel.log.exception("askforms carried on after an error")

    def _nudge(self) -> None:
        # Before 7.4 a reply can use up the signal of a message that arrives at the same moment,
        # and the kernel then never reads again.
        self._stream.io_loop.add_callback(self._stream.flush)

    def _read(self) -> None:
        self._changed.clear()
        if not self._parked and self._bell is not None:
            if not self._ping_is_out:
                self._ping_is_out, self._silent_since = True, time.monotonic()
                self._host.kernel.io_loop.add_callback(self._answer_ping)
            self._changed.wait(max(0.0, self._silent_since + STALL - time.monotonic()))
        with self._lock:
            if self._parked or self._main_is_blocked():
                self._stream.flush()
                return
        if self._ping_is_out:  # the socket may stay readable, and must not make this loop spin
            self._changed.wait(STALL / 10)

    def _main_is_blocked(self) -> bool:
        if not self._ping_is_out or time.monotonic() - self._silent_since < STALL:
            return False
        if self._host.kernel.eventloop is not None and self._host.running_cell() is None:
            return False  # it idles in a GUI's loop, which watches the socket itself
        return not any(f.f_globals is self._stream.flush.__globals__ for f in main_stack())

    def _answer_ping(self) -> None:
        with self._lock:
            self._ping_is_out = False
        self._changed.set()

    def _main_is_back(self) -> None:
        if on_main_thread():
            with self._lock:
                self._silent_since = time.monotonic()

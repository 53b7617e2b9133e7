"""Keep the shell socket read during a wait: on ipykernel 6 the main thread cannot read it."""

import contextlib
import functools
import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator

from askforms.surfaces.notebook.kernel.host import Host, main_stack, on_main_thread
from askforms.threads import background_thread

#: Seconds for which the main loop must ignore a ping before it counts as blocked.
STALL = 0.1


class Pump:
    """A thread that sleeps on the shell socket and polls between messages.

    A ZeroMQ socket is not thread-safe, so the thread reads only while the main thread is away:
    parked in a wait of ours, or blocked in the user's code. The main thread comes back through
    `_lock`, in `parked` or in `_main_is_back`.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._stream = host.kernel.shell_stream
        # ipykernel 7 reads the socket in a thread of its own.
        self._needed = self._stream.io_loop is host.kernel.io_loop
        # The stream's, since after %autoreload a second pump reads the same socket.
        self._lock = vars(self._stream).setdefault("_askforms_lock", threading.RLock())
        self._changed = threading.Event()
        self._parked = False
        self._ping_is_out = False
        self._silent_since = 0.0
        self._wake_writer: socket.socket | None = None

    @contextlib.contextmanager
    def running(self, poll: Callable[[], None], every: float) -> Iterator[threading.Thread]:
        """Run the thread, which calls `poll` after each message or `wake`, and `every` so often.

        Leaving tells it to end. Join it afterwards, outside any lock that `poll` takes.
        """
        wake_reader, wake_writer = socket.socketpair()
        with wake_writer, self._host.hooked("post_execute", self._main_is_back):
            wake_writer.setblocking(False)
            self._wake_writer, self._silent_since = wake_writer, time.monotonic()
            run = functools.partial(self._run, wake_reader, wake_writer, poll, every)
            thread = background_thread(run, "askforms")
            try:
                thread.start()
                yield thread
            finally:
                self._wake_writer = None
                self._changed.set()
                with contextlib.suppress(OSError):
                    wake_writer.send(b"\0")  # closing is not enough if a forked child holds a copy

    def wake(self) -> None:
        """Have the thread call `poll` soon."""
        if (wake_writer := self._wake_writer) is not None:
            with contextlib.suppress(OSError):
                wake_writer.send(b"\0")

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
        self,
        wake_reader: socket.socket,
        wake_writer: socket.socket,
        poll: Callable[[], None],
        every: float,
    ) -> None:
        with wake_reader, selectors.DefaultSelector() as selector:
            selector.register(wake_reader, selectors.EVENT_READ)
            if self._needed:
                selector.register(self._stream.socket.FD, selectors.EVENT_READ)
            while self._wake_writer is wake_writer:
                if any(key.fileobj is wake_reader for key, _ in selector.select(every)):
                    with contextlib.suppress(OSError):
                        wake_reader.recv(4096)
                try:
                    if self._wake_writer is wake_writer:
                        (self._read if self._needed else self._nudge)()
                    if self._wake_writer is wake_writer:
                        poll()
                except Exception:
                    self._host.kernel.log.exception("askforms carried on after an error")

    def _nudge(self) -> None:
        # Before 7.4 a reply can use up the signal of a message that arrives at the same moment,
        # and the kernel then never reads again.
        self._stream.io_loop.add_callback(self._stream.flush)

    def _read(self) -> None:
        self._changed.clear()
        if not self._parked and self._wake_writer is not None:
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

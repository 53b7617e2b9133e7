"""Every wait in this kernel, and the machinery that runs while there is one."""

import asyncio
import contextlib
import functools
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from askforms.pending import Pending
from askforms.surfaces.notebook.kernel import (
    Host,
    IdleStop,
    Interrupts,
    Message,
    Neighbours,
    Pump,
    StopWatch,
    Tap,
    id_of,
)
from askforms.surfaces.notebook.kernel.host import on_main_thread, on_subshell
from askforms.surfaces.notebook.open_forms import OpenForms
from askforms.surfaces.notebook.silence import Grace, Silence
from askforms.surfaces.notebook.waiter import Waiter

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

#: Seconds between polls for what sends no message: a Stop, a missing page, a blocked caller.
POLL_INTERVAL = 0.15
#: The longest sleep of a caller. Python acts on Stop only once the main thread wakes. The signal
#: does not wake it on Windows, or anywhere if it comes just as the thread goes to sleep.
LONGEST_SLEEP = 0.5


def sleep_for(pending: Pending) -> float:
    left = pending.time_left()
    return LONGEST_SLEEP if left is None else min(left, LONGEST_SLEEP)


class Coordinator:
    """While nobody waits it has no thread, no hook and no signal handler."""

    _thread: threading.Thread

    def __init__(self, host: Host) -> None:
        self.host = host
        self.tap = Tap(host, self._take_for_neighbour)
        self._neighbours = Neighbours(host, self._wake_for_neighbours)
        self._pump = Pump(host)
        self._open_forms = OpenForms(host, self.tap, self._pump.wake)
        self._stops = StopWatch(host, self._stop)
        self._idle_stop = IdleStop(host)
        self._silence = Silence(host, self.tap)
        self._lock = threading.RLock()
        self._waiters: dict[Waiter, Grace] = {}
        self._blocked: dict[int, Waiter] = {}
        #: The waits that block a thread on which the kernel handles messages.
        self._blocking_a_shell: set[Waiter] = set()
        self._running = contextlib.ExitStack()
        self._polled = 0.0

    def wait(self, pending: Pending, widget: "FormWidget | None" = None) -> None:
        """Show the ask, in the user's `widget` if there is one, and block until it has settled."""
        wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()
        waiter = Waiter(self.host, pending, functools.partial(wakeups.put, None))
        with (
            Interrupts(waiter.stop) as interrupts,
            self._idle_stop.calling(waiter.stop),
            self._waiting(waiter, widget),
            self._blocking(waiter),
            interrupts.allowed(),
        ):
            while self._step(waiter):
                # Tasks of this thread's event loop cannot run now, so their forms are served here.
                for other in list(self._waiters):
                    if other.thread == waiter.thread:
                        other.deliver()
                if on_main_thread() or self._needs_a_worker():
                    self._neighbours.serve()
                with self._pump.parked(), contextlib.suppress(queue.Empty):
                    wakeups.get(timeout=sleep_for(pending))

    async def wait_async(self, pending: Pending, widget: "FormWidget | None" = None) -> None:
        loop, woken, thread = asyncio.get_running_loop(), asyncio.Event(), threading.get_ident()

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # the loop has been closed
                loop.call_soon_threadsafe(woken.set)
            if (blocker := self._blocked.get(thread)) is not None:
                blocker.wake()

        waiter = Waiter(self.host, pending, wake)
        with self._waiting(waiter, widget):
            while self._step(waiter):
                if not on_main_thread() and self._needs_a_worker():
                    self._neighbours.serve()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(sleep_for(pending)):
                        await woken.wait()
                woken.clear()

    def _step(self, waiter: Waiter) -> bool:
        if on_main_thread():
            self._neighbours.add_older(self.tap.take_backlog())
        return waiter.step()

    def _take_for_neighbour(self, idents: Any, message: Message) -> bool:
        """A kernel with nothing else to do handles the message itself."""
        if self._blocking_a_shell or self._neighbours.is_busy or self.host.running_cell():
            self._neighbours.add(idents, message)
            return True
        return False

    def _needs_a_worker(self) -> bool:
        """Whether the main thread is blocked, and not in a wait of ours."""
        return self._neighbours.is_overdue and threading.main_thread().ident not in self._blocked

    def _wake_for_neighbours(self) -> None:
        if (waiter := self._blocked.get(threading.main_thread().ident or 0)) is not None:
            waiter.wake()
        elif self._neighbours.is_overdue:
            for waiter in list(self._waiters):
                waiter.wake()

    @contextlib.contextmanager
    def _blocking(self, waiter: Waiter) -> Iterator[None]:
        outer = self._blocked.get(waiter.thread)  # there is one if a `check` asks
        self._blocked[waiter.thread] = waiter
        try:
            if on_main_thread() or on_subshell():
                self._blocking_a_shell.add(waiter)
            yield
        finally:
            self._blocking_a_shell.discard(waiter)
            if outer is None:
                del self._blocked[waiter.thread]
            else:
                self._blocked[waiter.thread] = outer

    @contextlib.contextmanager
    def _waiting(self, waiter: Waiter, widget: "FormWidget | None") -> Iterator[None]:
        pending = waiter.pending
        pending.wake = waiter.wake
        pending.on_settled(lambda _: waiter.wake())
        waiter.before_submit = self._neighbours.catch_up
        try:
            with self._registered(waiter), self._shown(waiter, widget):
                try:
                    yield
                except BaseException as error:
                    pending.close(error)
                    raise
                finally:
                    pending.join()  # the thread that settled it may still be telling the page
        finally:
            waiter.deliver()  # late messages need their idle status too
            if not self._waiters:
                self._neighbours.catch_up()

    def _shown(self, waiter: Waiter, widget: "FormWidget | None") -> AbstractContextManager[None]:
        return (
            self._open_forms.showing(waiter)
            if widget is None
            else self._open_forms.waiting_on(waiter, widget)
        )

    @contextlib.contextmanager
    def _registered(self, waiter: Waiter) -> Iterator[None]:
        grace = self._silence.grace()
        with self._lock:
            if not self._waiters:
                self._start()
            self._waiters[waiter] = grace
        try:
            yield
        finally:
            with self._lock:
                del self._waiters[waiter]
                last, thread = not self._waiters, self._thread
                if last:
                    self._running.close()
            if last:
                thread.join()
            self._silence.listen(waiter)

    def _start(self) -> None:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.host.hooked("post_run_cell", self.host.cell_ended))
            stack.enter_context(self.host.hooked("post_run_cell", self._stops.cell_ended))
            self.tap.rescue(True)
            stack.callback(self.tap.rescue, False)
            self._polled = time.monotonic()
            self._thread = stack.enter_context(self._pump.running(self._poll, POLL_INTERVAL))
            self._running = stack.pop_all()

    def _poll(self) -> None:
        self._open_forms.refresh()
        if self._needs_a_worker():
            self._wake_for_neighbours()
        passed = time.monotonic() - self._polled
        if passed < POLL_INTERVAL:
            return
        self._polled += passed
        self._stops.poll()
        for waiter, grace in list(self._waiters.items()):
            waiter.deliver_overdue()
            self._silence.poll(waiter, grace, passed)

    def _stop(self, cell: str | None) -> None:
        for waiter in list(self._waiters):
            if cell is None or id_of(waiter.request) == cell:
                waiter.stop()

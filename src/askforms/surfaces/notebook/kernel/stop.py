"""Make the Stop button reach a wait, whichever thread it is in."""

import asyncio
import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from askforms.surfaces.notebook.kernel.host import Host, id_of, main_stack, on_main_thread

STOPS = (KeyboardInterrupt, asyncio.CancelledError)


class Interrupts:
    """SIGINT for a wait that blocks the main thread. In any other thread it does nothing.

    In a cell with `await`, the kernel's handler only schedules a cancellation on the loop that
    the wait is blocking, so `on_stop` is called as well. Outside `allowed` the signal is held
    back, so that it cannot leave a form half opened or half closed.
    """

    def __init__(self, on_stop: Callable[[], None]) -> None:
        self._on_stop = on_stop
        self._before: Any = None
        self._allowed = False
        self._held = False

    def __enter__(self) -> "Interrupts":
        if on_main_thread() and (before := signal.getsignal(signal.SIGINT)) is not None:
            self._before = before
            signal.signal(signal.SIGINT, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        if self._before is not None:
            signal.signal(signal.SIGINT, self._before)
            self._pass_on()

    @contextlib.contextmanager
    def allowed(self) -> Iterator[None]:
        try:
            self._allowed = True
            self._pass_on()
            yield
        finally:
            self._allowed = False

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        self._held = True
        if self._allowed:
            self._pass_on()

    def _pass_on(self) -> None:
        if self._held:
            self._held = self._allowed = False
            self._on_stop()
            if callable(self._before):
                self._before(signal.SIGINT, None)


class StopWatch:
    """Notices Stop for waits in other threads and tasks, which no signal reaches.

    Only the main thread can set a signal handler, and it may never call us, so this watches what
    the signal does. `on_stop` gets the id of the cell that was stopped, or `None` for every wait.
    """

    def __init__(self, host: Host, on_stop: Callable[[str | None], None]) -> None:
        self._host = host
        self._on_stop = on_stop
        self._suspect = 0

    def cell_ended(self, result: Any) -> None:
        stopped = result is None or isinstance(result.error_in_exec, STOPS)
        if stopped and on_main_thread() and (cell := id_of(self._host.running_cell())):
            self._on_stop(cell)

    def poll(self) -> None:
        """Act on a Stop that cannot end its cell, if the last poll saw the same one."""
        undelivered, joining = self._undelivered(), self._joining()
        before, self._suspect = self._suspect, undelivered or joining
        if not self._suspect or self._suspect != before:
            return
        if undelivered:
            self._on_stop(None)
        elif cell := id_of(self._host.running_cell()):
            self._on_stop(cell)

    def _undelivered(self) -> int:
        """The id of a cancellation that the kernel has scheduled on a loop which is blocked."""
        if getattr(signal.getsignal(signal.SIGINT), "__name__", "") == "default_int_handler":
            return 0
        for handle in list(getattr(self._host.kernel.io_loop.asyncio_loop, "_ready", ())):
            for argument in handle._args or ():
                if getattr(getattr(argument, "func", None), "__name__", "") == "set_sigint_result":
                    return id(handle)
        return 0

    def _joining(self) -> int:
        """The id of an interrupt that is held up by a thread, as on leaving `with pool:`."""
        error: Any = sys._current_exceptions().get(threading.main_thread().ident or 0)
        if isinstance(error, tuple):  # before Python 3.12
            error = error[1]
        join = threading.Thread.join.__code__
        if isinstance(error, STOPS) and any(frame.f_code is join for frame in main_stack()):
            return id(error)
        return 0

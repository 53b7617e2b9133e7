"""Make Stop reach a widget's callback that waits on a subshell, where no signal goes."""

import contextlib
import signal
import traceback
from collections.abc import Callable, Iterator
from types import FrameType

from askforms.surfaces.notebook.kernel.host import Host, on_subshell

#: Seconds between tries to change the handler while a cell has its own in place.
RETRY = 0.1


def in_subshell_handler() -> bool:
    """Whether the caller handles a message on a subshell, which survives `KeyboardInterrupt`."""
    stack = traceback.walk_stack(None)
    return on_subshell() and any(frame.f_code.co_name == "dispatch_shell" for frame, _ in stack)


class IdleStop:
    """Hears the Stop that the kernel ignores because its main shell is idle."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._listeners: list[Callable[[], None]] = []

    @contextlib.contextmanager
    def calling(self, on_stop: Callable[[], None]) -> Iterator[None]:
        """Call `on_stop` for such a Stop. Outside a subshell's handler it does nothing."""
        if not in_subshell_handler():
            yield
            return
        loop = self._host.kernel.io_loop
        self._listeners.append(on_stop)
        try:
            loop.add_callback(self._set_handler)
            yield
        finally:
            self._listeners.remove(on_stop)
            loop.add_callback(self._set_handler)

    def _set_handler(self) -> None:
        """Runs on the main thread, since no other can. A cell puts back the handler it found."""
        if signal.getsignal(signal.SIGINT) in (signal.SIG_IGN, self._handle):
            signal.signal(signal.SIGINT, self._handle if self._listeners else signal.SIG_IGN)
        elif self._host.running_cell() is not None:
            self._host.kernel.io_loop.call_later(RETRY, self._set_handler)

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        for on_stop in list(self._listeners):
            on_stop()

"""Handle the messages of all other widgets during a wait. They would queue behind the cell."""

import collections
import contextlib
import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from askforms.surfaces.notebook.kernel.host import Host, Message, on_main_thread
from askforms.surfaces.notebook.kernel.plots import cell_figures_set_aside

#: Seconds for which the main thread may leave a message before a waiting worker handles it.
PATIENCE = 0.1
#: The longest that a submit is held back for a callback that another thread is running.
LONGEST_CATCH_UP = 5.0


class _Held(NamedTuple):
    idents: Any
    message: Message
    arrived: float


class Neighbours:
    """Runs their callbacks one at a time and in order, on the main thread if that is free.

    `wake` has every waiting thread call `serve` soon.
    """

    def __init__(self, host: Host, wake: Callable[[], None]) -> None:
        self._host = host
        self._wake = wake
        self._held: collections.deque[_Held] = collections.deque()
        self._turn = threading.RLock()  # reentrant, because a callback may itself ask
        self._handling = 0
        #: When the main thread's event loop was asked to serve, if it has yet to.
        self._called_at: float | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a message that went to the kernel now could overtake one that is here."""
        return bool(self._held or self._handling)

    @property
    def is_overdue(self) -> bool:
        """Whether a message is here, and the main thread is blocked."""
        called_at = self._called_at
        return bool(self._held) and called_at is not None and _since(called_at) >= PATIENCE

    def add(self, idents: Any, message: Message) -> None:
        self._held.append(_Held(idents, message, time.monotonic()))
        self._call_main_loop()
        self._wake()

    def add_older(self, messages: list[tuple[Any, Message]]) -> None:
        """Put in front those that were on their way before the wait began."""
        if messages:
            self._held.extendleft(_Held(idents, one, 0.0) for idents, one in reversed(messages))
            self._call_main_loop()

    def serve(self, until: float | None = None) -> None:
        """Handle what has arrived so far, unless another thread is at it."""
        until = time.monotonic() if until is None else until
        if not self._held or not self._turn.acquire(blocking=False):
            return
        try:
            while self._has(until):
                self._handling += 1
                try:
                    idents, message, _ = self._held.popleft()
                    # So that the message stays the parent of nothing that this thread does later.
                    contextvars.copy_context().run(self._handle, idents, message)
                finally:
                    self._handling -= 1
        finally:
            self._turn.release()
            if self._held:
                self._call_main_loop()
                self._wake()

    def catch_up(self, until: float | None = None) -> None:
        """Return once all that had arrived by then has been handled, by whichever thread."""
        began = time.monotonic()
        until = began if until is None else until
        while _since(began) < LONGEST_CATCH_UP:
            if on_main_thread() or self.is_overdue:
                self.serve(until)
            if self._turn.acquire(timeout=PATIENCE):
                try:
                    if not self._has(until):
                        return
                finally:
                    self._turn.release()
                time.sleep(PATIENCE / 20)

    def _has(self, until: float) -> bool:
        return bool(self._held) and self._held[0].arrived <= until

    def _call_main_loop(self) -> None:
        if self._called_at is None:
            self._called_at = time.monotonic()
            self._host.kernel.io_loop.add_callback(self._serve_on_loop)

    def _serve_on_loop(self) -> None:
        self._called_at = None
        with contextlib.suppress(KeyboardInterrupt):  # which would end the kernel's event loop
            self.serve()

    def _handle(self, idents: Any, message: Message) -> None:
        kernel, kind = self._host.kernel, message["msg_type"]
        manager = kernel.comm_manager
        with self._host.handling(message), self._host.working_for(idents, message), self._logged():
            if on_main_thread():
                with cell_figures_set_aside():
                    getattr(manager, kind)(kernel.shell_stream, idents, message)
            elif kind != "comm_msg":
                getattr(manager, kind)(kernel.shell_stream, idents, message)
            elif (comm := manager.get_comm(message["content"]["comm_id"])) and comm._msg_callback:
                # Without IPython's events, whose hooks would act on the running cell's figures.
                comm._msg_callback(message)

    @contextlib.contextmanager
    def _logged(self) -> Iterator[None]:
        """Only Stop passes from a callback to the cell that happens to be waiting."""
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException:
            self._host.kernel.log.exception("A widget's callback failed while a form was waiting")


def _since(moment: float) -> float:
    return time.monotonic() - moment

"""Where the inbox's messages are acted on: in order, and never on the connection's thread."""

import collections
import contextvars
import threading
import traceback
from collections.abc import Callable
from functools import partial

from askforms.pending import Pending
from askforms.surfaces.remote import stderr
from askforms.threads import background_thread


class Errands:
    """Has the thread that waits for the ask do them if it `attends`, else a thread of their own.

    They call `check`, which may use what belongs to its caller's thread, as SQLite does.
    """

    def __init__(self, pending: Pending, *, attends: bool) -> None:
        self._pending, self._attends = pending, attends
        self._waiting = pending.errands if attends else collections.deque()
        self._context = contextvars.copy_context()
        self._lock = threading.Lock()
        self._has_thread = False

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, errand: Callable[[], None]) -> None:
        self._waiting.append(partial(self._do, errand))
        if self._attends:
            self._pending.wake()
            return
        with self._lock:
            if not self._has_thread:
                background_thread(self._do_all, "askforms-ask").start()
                self._has_thread = True

    def _do(self, errand: Callable[[], None]) -> None:
        try:
            errand()
        except Exception as error:
            # Not its message, which may quote a secret.
            where = traceback.extract_tb(error.__traceback__)[-1]
            stderr.warn(
                f"askforms could not act on a message from the inbox: {type(error).__name__} "
                f"in {where.filename}, line {where.lineno}."
            )

    def _do_all(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._has_thread = False
                    return
            try:
                self._context.run(self._waiting.popleft())
            except BaseException as error:  # such as `sys.exit` in `check`
                self._pending.close(error)

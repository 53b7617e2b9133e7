"""Work in the background, of which only the newest piece is worth doing."""

import sys
import threading
import traceback
import warnings
from collections.abc import Callable

from askforms.threads import background_thread


class Latest:
    """Does one job at a time. A job that has not begun gives way to the next.

    It has a thread only while it has work. Under Pyodide, which has none, a job is done at once.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._next: Callable[[], None] | None = None
        self.is_busy = False

    def run(self, job: Callable[[], None]) -> None:
        with self._changed:
            was_busy, self._next, self.is_busy = self.is_busy, job, True
        if was_busy:
            return
        if sys.platform == "emscripten":
            self._work()
        else:
            background_thread(self._work, "askforms-live").start()

    def join(self, timeout: float) -> None:
        """Wait until there is no work, or for `timeout` seconds."""
        with self._changed:
            self._changed.wait_for(lambda: not self.is_busy, timeout)

    def _work(self) -> None:
        while job := self._take():
            try:
                job()
            except BaseException:  # The next job must still be done.
                fault = f"askforms carried on after an error:\n{traceback.format_exc()}"
                warnings.warn(fault, RuntimeWarning, 1)

    def _take(self) -> Callable[[], None] | None:
        with self._changed:
            job, self._next, self.is_busy = self._next, None, self._next is not None
            self._changed.notify_all()
            return job

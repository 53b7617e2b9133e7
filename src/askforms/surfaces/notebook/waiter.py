"""One caller, waiting for one ask."""

import asyncio
import collections
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from askforms.errors import nobody_there
from askforms.pending import Pending
from askforms.surfaces.notebook.kernel import Host, Message, in_subshell_handler

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import AskWidget

#: Seconds that a message may wait for a blocked caller before another thread delivers it.
OVERDUE = 0.5


@dataclass(frozen=True)
class Letter:
    """A message from the page, and the widget that it is for."""

    widget: "AskWidget"
    message: Message
    late: bool
    arrived: float = field(default_factory=time.monotonic)

    def part(self, name: str) -> dict[str, Any]:
        """The `state` of an update or the `content` of a custom message, else nothing."""
        data = self.message["content"].get("data")
        part = data.get(name) if isinstance(data, dict) else None
        return part if isinstance(part, dict) else {}

    def is_submit(self) -> bool:
        return "answer" in self.part("state") or "answer" in self.part("content")


class Waiter:
    """The messages for an ask, which are delivered in the caller's thread, where `check` runs."""

    def __init__(self, host: Host, pending: Pending, wake: Callable[[], None]) -> None:
        self.pending = pending
        self.request = host.request()
        self.thread = threading.get_ident()
        self.wake = wake
        #: Whether a page has shown any sign of life, and when the person last did something.
        self.seen = False
        self.touched = 0.0
        #: Called with the number of an ask that the person picks from this one's queue.
        self.on_pick: Callable[[object], None] = lambda number: None
        #: Held while a message is delivered. A widget's traits are not thread-safe.
        self.delivering = threading.Lock()
        self._host = host
        self._letters: collections.deque[Letter] = collections.deque()
        self._stopped = False
        self._unheard: str | None = None

    def receive(self, widget: "AskWidget", message: Message) -> None:
        letter = Letter(widget, message, late=self.pending.time_left() == 0)
        self.seen = True
        if letter.part("state"):
            self.touched = letter.arrived
        self._letters.append(letter)
        self.wake()

    def stop(self) -> None:
        """End the wait as interrupted. Safe in a signal handler."""
        self._stopped = True
        self.wake()

    def abandon(self, cause: str) -> None:
        """End the wait because no page has answered."""
        self._unheard = cause
        self.wake()

    def step(self) -> bool:
        """Do all that is due, in the caller's thread. Returns whether to go on waiting."""
        self.deliver()
        if self._stopped and self.pending.status == "open":
            if in_subshell_handler():
                raise KeyboardInterrupt
            # Not KeyboardInterrupt, which ends the kernel's event loop when a task passes it on.
            raise asyncio.CancelledError("The wait was interrupted.")
        self.pending.expire_if_due()
        if self._unheard is not None and not self.seen:
            self.pending.give_up(nobody_there(self._unheard))
        return self.pending.status == "open"

    def deliver(self) -> None:
        if self._letters and self.delivering.acquire(blocking=False):
            try:
                while self._letters:
                    letter = self._letters.popleft()
                    if letter.late:
                        self.pending.expire_if_due()
                    self._hand_over(letter)
            finally:
                self.delivering.release()

    def deliver_overdue(self) -> None:
        """Keep the form alive for a caller that is blocked: deliver all but its submits."""
        overdue = time.monotonic() - OVERDUE
        if self._letters and self.delivering.acquire(blocking=False):
            try:
                for letter in list(self._letters):
                    if letter.arrived < overdue and not letter.is_submit():
                        self._letters.remove(letter)
                        self._hand_over(letter)
            finally:
                self.delivering.release()
            if self._letters:
                self.wake()

    def _hand_over(self, letter: Letter) -> None:
        with self._host.handling(letter.message):
            content = letter.part("content")
            if content.get("kind") == "pick":
                self.on_pick(content.get("number"))
                return
            try:
                # Not through the comm, whose `post_execute` event would show unfinished plots.
                letter.widget._handle_msg(letter.message)
                if content.get("kind") == "hello":
                    letter.widget.send({"kind": "welcome"})
            except Exception:
                self._host.kernel.log.exception("askforms could not read a message from the page")

"""One caller, waiting for one ask."""

import asyncio
import collections
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from askforms.errors import NobodyThere
from askforms.pending import Pending
from askforms.surfaces.notebook.kernel import Host, Message, in_subshell_handler

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

#: Seconds that a message may wait for a blocked caller before another thread delivers it.
OVERDUE = 0.5


@dataclass(frozen=True)
class Received:
    """A message from the page, and the widget that it is for."""

    widget: "FormWidget"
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
        #: Whether a message has got through to this very wait.
        self.heard = False
        #: Called with the number of an ask that the person picks from this one's queue.
        self.on_pick: Callable[[object], None] = lambda number: None
        #: Called when the page has lost the form's output, and cannot float the form instead.
        self.on_cleared: Callable[[], None] = lambda: None
        #: Called with the time at which a submit arrived, before that is judged.
        self.before_submit: Callable[[float], None] = lambda arrived: None
        #: Held while a message is delivered. A widget's traits are not thread-safe.
        self.delivering = threading.Lock()
        self._host = host
        self._received: collections.deque[Received] = collections.deque()
        self._stopped = False
        self._unheard: NobodyThere | None = None

    def receive(self, widget: "FormWidget", message: Message) -> None:
        received = Received(widget, message, late=self.pending.time_left() == 0)
        self.seen = self.heard = True
        if received.part("state") or received.part("content").get("changes"):
            self.touched = received.arrived
        self._received.append(received)
        self.wake()

    def stop(self) -> None:
        """End the wait as interrupted. Safe in a signal handler."""
        self._stopped = True
        self.wake()

    def abandon(self, error: NobodyThere) -> None:
        """End the wait because no page has answered."""
        self._unheard = error
        self.wake()

    def step(self) -> bool:
        """Do all that is due, in the caller's thread. Returns whether to go on waiting."""
        self.deliver()
        if self._stopped and self.pending.status == "open":
            if in_subshell_handler():
                raise KeyboardInterrupt
            # Not KeyboardInterrupt, which ends the kernel's event loop when a task passes it on.
            raise asyncio.CancelledError("The wait was interrupted.")
        self.pending.attend()
        if self._unheard is not None and not self.heard:
            self.pending.reaches_nobody(self._unheard)
        return self.pending.status == "open"

    def deliver(self) -> None:
        if self._received and self.delivering.acquire(blocking=False):
            try:
                while self._received:
                    received = self._received.popleft()
                    if received.is_submit():
                        self.before_submit(received.arrived)
                    if received.late:
                        self.pending.expire_if_due()
                    self._hand_over(received)
            finally:
                self.delivering.release()

    def deliver_overdue(self) -> None:
        """Keep the form alive for a caller that is blocked: deliver all but its submits."""
        overdue = time.monotonic() - OVERDUE
        if self._received and self.delivering.acquire(blocking=False):
            try:
                for received in list(self._received):
                    if received.arrived < overdue and not received.is_submit():
                        self._received.remove(received)
                        self._hand_over(received)
            finally:
                self.delivering.release()
            if self._received:
                self.wake()

    def _hand_over(self, received: Received) -> None:
        with self._host.handling(received.message):
            content = received.part("content")
            if content.get("kind") == "pick":
                self.on_pick(content.get("number"))
                return
            if content.get("kind") == "cleared":
                if self.pending.status == "open":
                    self.on_cleared()
                return
            try:
                # Not through the comm, whose `post_execute` event would show unfinished plots.
                received.widget._handle_msg(received.message)
                if content.get("kind") == "hello":
                    received.widget.send({"kind": "welcome"})
            except Exception:
                self._host.kernel.log.exception("askforms could not read a message from the page")

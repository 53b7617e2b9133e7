"""The way from one widget in the page to the code that waits for it."""

import threading
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING

from askforms.surfaces.notebook.kernel import Host, Message, Tap, id_of
from askforms.surfaces.notebook.kernel.host import on_main_thread

if TYPE_CHECKING:
    from askforms.surfaces.notebook.widget import FormWidget

Receiver = Callable[["FormWidget", Message], None]


class CommRoute:
    """A widget that is made for one wait. All its messages go to `receive`."""

    def __init__(self, tap: Tap, build: Callable[[str], "FormWidget"], receive: Receiver) -> None:
        self._tap = tap
        self._receive = receive
        self._comm_id = uuid.uuid4().hex
        self._building = threading.Lock()
        with self._building:
            tap.route(self._comm_id, self._take)  # first, because the page can reply at once
            try:
                self.widget = build(self._comm_id)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._tap.unroute(self._comm_id, closed=True)

    def _take(self, message: Message, _offer: Callable[[], bool]) -> bool:
        with self._building:
            self._receive(self.widget, message)
        return True


class SharedRoute:
    """An `AskWidget` of the user's, which the kernel serves unless someone is waiting for it.

    A message sent just before a wait may be queued behind the very cell that waits, and the page
    sends no other until it is answered. So each is noted on its way in, and a wait takes over
    those that the kernel has not come to.
    """

    def __init__(self, host: Host, tap: Tap, widget: "FormWidget") -> None:
        self._host = host
        self._widget = widget
        self._lock = threading.Lock()
        self._receivers: list[Receiver] = []
        self._queued: dict[str | None, Message] = {}
        self._taken_over: set[str | None] = set()
        comm_id = widget.model_id
        widget.comm.on_msg(self._from_kernel)
        tap.route(comm_id, self._take)
        widget._pending.on_settled(lambda _: tap.unroute(comm_id, closed=False))

    def connect(self, receive: Receiver) -> None:
        with self._lock:
            self._receivers.append(receive)
            self._taken_over.update(self._queued)
            for message in self._queued.values():
                receive(self._widget, message)
            self._queued.clear()

    def disconnect(self, receive: Receiver) -> None:
        with self._lock:
            self._receivers.remove(receive)

    def _take(self, message: Message, offer: Callable[[], bool]) -> bool:
        with self._lock:
            if self._receivers:
                self._receivers[-1](self._widget, message)
                return True
            if offer():
                return True
            self._queued[id_of(message)] = message
            return False

    def _from_kernel(self, message: Message) -> None:
        with self._lock:
            if id_of(message) in self._taken_over:
                self._taken_over.remove(id_of(message))
                return
            self._queued.pop(id_of(message), None)
        if on_main_thread() and self._host.running_cell():
            # ipykernel 7.4 serves comms during a cell that awaits, but never reports them idle.
            with self._host.handling(message):
                self._widget._handle_msg(message)
        else:
            self._widget._handle_msg(message)

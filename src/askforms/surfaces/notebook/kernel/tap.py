"""Take a form's messages off the shell channel, where they would queue behind the cell."""

import collections
import functools
import threading
from collections.abc import Callable, Container
from typing import Any

from askforms.surfaces.notebook.kernel.backlog import sift_backlog
from askforms.surfaces.notebook.kernel.host import Host, Message
from askforms.surfaces.notebook.kernel.rescue import KINDS, Rescue

#: Called in the thread that reads the socket. It returns whether the message was taken: by
#: itself, or by its second argument, which offers it as that of any other widget.
Route = Callable[[Message, Callable[[], bool]], bool]

_COMM_KINDS = ("comm_open", "comm_msg", "comm_close")


class Tap:
    """A filter on `kernel.shell_stream`, in place only while it has something to do.

    What it does not take reaches the kernel at once and in order, so nothing is replayed. While
    someone waits, `others` is offered the messages of all other comms, each after its sender.
    """

    def __init__(self, host: Host, others: Callable[[Any, Message], bool]) -> None:
        self._host = host
        self._others = others
        self._lock = threading.RLock()
        self._layer: _Layer | None = None
        self._routes: dict[str, Route] = {}
        self._rescuing = False
        self._closed: collections.deque[str] = collections.deque(maxlen=256)
        self._rescue = Rescue(host)
        #: How many routed comms a page has closed, as one does that has no widget manager.
        self.refusals = 0

    def route(self, comm_id: str, route: Route) -> None:
        with self._lock:
            self._routes[comm_id] = route
            self._fit()

    def unroute(self, comm_id: str, *, closed: bool) -> None:
        """Stop routing. Late messages for a `closed` comm are acknowledged and dropped."""
        with self._lock:
            if closed:
                self._closed.append(comm_id)
            self._routes.pop(comm_id, None)
            self._fit()

    def rescue(self, on: bool) -> None:
        """Whether to serve what a page needs before it can draw any widget, as after a reload."""
        with self._lock:
            self._rescuing = on
            self._fit()

    def _fit(self) -> None:
        # The callback is assigned, since `on_recv` touches a socket that another thread owns.
        stream = self._host.kernel.shell_stream
        wanted = self._rescuing or bool(self._routes)
        if wanted and self._layer is None:
            self._layer = stream._recv_callback = _Layer(
                self._take, self._routes, stream._recv_callback
            )
        elif not wanted and self._layer is not None:
            self._layer.take, self._layer = None, None
            # After %autoreload a second tap may lie on top. The last to go removes both.
            while getattr(stream._recv_callback, "take", True) is None:
                stream._recv_callback = stream._recv_callback.downstream

    def take_backlog(self) -> list[tuple[Any, Message]]:
        """Other widgets' messages that got past before the wait. Only for the main thread."""
        found: list[tuple[Any, Message]] = []

        def take(frames: list[Any]) -> bool:
            if (read := self._read(frames)) is None or not self._is_others(read[1]):
                return False
            if read[1]["content"]["comm_id"] in self._routes:  # Its route has noted it.
                return False
            found.append(read)
            return True

        sift_backlog(self._host.kernel, take)
        return found

    def _read(self, frames: list[Any]) -> tuple[Any, Message] | None:
        """The message with its sender, if it is of a kind that may be taken."""
        session = self._host.kernel.session
        try:
            idents, parts = session.feed_identities(frames, copy=False)
            # This checks the signature without recording it, so the kernel sees no duplicate.
            message = session.deserialize(parts, content=False, copy=False)
            if message["msg_type"] not in (*KINDS, *_COMM_KINDS):
                return None
            message["content"] = session.unpack(message["content"])
            if message["msg_type"] in _COMM_KINDS:
                hash(message["content"]["comm_id"])
        except Exception:
            return None  # the kernel reports what is wrong with it
        return idents, message

    def _take(self, frames: list[Any]) -> bool:
        if (read := self._read(frames)) is None:
            return False
        idents, message = read
        kind = message["msg_type"]
        if kind == "comm_close":
            self.refusals += message["content"]["comm_id"] in self._routes
        comm_id = kind == "comm_msg" and message["content"]["comm_id"]
        serve = self._rescue.server(message) if self._rescuing else None
        if serve is None and comm_id not in self._closed:
            offer = functools.partial(self._offer, idents, message)
            route = self._routes.get(comm_id)
            return offer() if route is None else route(message, offer)
        with self._host.handling(message):
            try:
                if serve is not None:
                    serve(idents, message)
            except Exception:
                self._host.kernel.log.exception("askforms could not serve a reloaded page")
        return True

    def _offer(self, idents: Any, message: Message) -> bool:
        return self._rescuing and self._is_others(message) and self._others(idents, message)

    def _is_others(self, message: Message) -> bool:
        """Whether it is a comm's, and neither ends one of ours nor is for a tap below this one."""
        if message["msg_type"] not in _COMM_KINDS:
            return False
        comm_id, layer = message["content"]["comm_id"], self._layer
        while layer := getattr(layer, "downstream", None):
            if comm_id in getattr(layer, "routes", ()):
                return False
        return message["msg_type"] != "comm_close" or comm_id not in self._routes


class _Layer:
    def __init__(
        self,
        take: Callable[[list[Any]], bool],
        routes: Container[str],
        downstream: Callable[..., Any],
    ) -> None:
        self.routes = routes
        self.take: Callable[[list[Any]], bool] | None = take
        self.downstream = downstream

    def __call__(self, frames: list[Any]) -> Any:
        take = self.take
        # On ipykernel 7 the kernel's callback returns a coroutine, which the stream must get.
        return None if take is not None and take(frames) else self.downstream(frames)

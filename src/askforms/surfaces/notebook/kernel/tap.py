"""Take a form's messages off the shell channel, where they would queue behind the cell."""

import collections
import threading
from collections.abc import Callable
from typing import Any

from askforms.surfaces.notebook.kernel.host import Host, Message
from askforms.surfaces.notebook.kernel.rescue import KINDS, Rescue

#: Called in the thread that reads the socket. It returns whether it has taken the message.
Route = Callable[[Message], bool]


class Tap:
    """A filter on `kernel.shell_stream`, in place only while it has something to do.

    What it does not take reaches the kernel at once and in order, so nothing is replayed.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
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
            self._layer = stream._recv_callback = _Layer(self._take, stream._recv_callback)
        elif not wanted and self._layer is not None:
            self._layer.take, self._layer = None, None
            # After %autoreload a second tap may lie on top. The last to go removes both.
            while getattr(stream._recv_callback, "take", True) is None:
                stream._recv_callback = stream._recv_callback.downstream

    def _take(self, frames: list[Any]) -> bool:
        session = self._host.kernel.session
        try:
            idents, parts = session.feed_identities(frames, copy=False)
            # This checks the signature without recording it, so the kernel sees no duplicate.
            message = session.deserialize(parts, content=False, copy=False)
            if message["msg_type"] == "comm_close":
                self.refusals += session.unpack(message["content"])["comm_id"] in self._routes
            if message["msg_type"] not in KINDS:
                return False
            message["content"] = session.unpack(message["content"])
            comm_id = message["msg_type"] == "comm_msg" and message["content"]["comm_id"]
            route = self._routes.get(comm_id)
        except Exception:
            return False  # the kernel reports what is wrong with it
        serve = self._rescue.server(message) if self._rescuing else None
        if serve is None and comm_id not in self._closed:
            return route is not None and route(message)
        with self._host.handling(message):
            try:
                if serve is not None:
                    serve(idents, message)
            except Exception:
                self._host.kernel.log.exception("askforms could not serve a reloaded page")
        return True


class _Layer:
    def __init__(self, take: Callable[[list[Any]], bool], downstream: Callable[..., Any]) -> None:
        self.take: Callable[[list[Any]], bool] | None = take
        self.downstream = downstream

    def __call__(self, frames: list[Any]) -> Any:
        take = self.take
        # On ipykernel 7 the kernel's callback returns a coroutine, which the stream must get.
        return None if take is not None and take(frames) else self.downstream(frames)

"""One ask, as the inbox knows it. Its `PageSession` stays here, so the job judges every answer."""

import contextlib
import os
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from askforms.errors import AskTimeout, Declined, Dismissed
from askforms.live.pending import LivePending
from askforms.page.messages import ToPage
from askforms.page.session import session_for
from askforms.pending import Pending
from askforms.surfaces.remote import protocol, stderr
from askforms.surfaces.remote.connection import Connection, Unreachable
from askforms.surfaces.remote.errands import Errands
from askforms.surfaces.remote.link import Link
from askforms.surfaces.remote.protocol import About, End, Post, pack

#: Messages that may wait for a slow `check`. Further ones are dropped, and pages send them again.
MOST_WAITING = 1000
#: Seconds after a revision until the form is posted again, for pages that open while we are away.
REPOST = 1.0


class Posting:
    """`on_news` is called, from any thread, when `heard`, `fault` or `refusal` may have changed."""

    def __init__(
        self,
        pending: Pending,
        link: Link,
        to: tuple[str, ...] | None,
        errands: Errands,
        on_news: Callable[[], None],
    ) -> None:
        self.was_listed = self.is_listed = False
        #: Set once the inbox has listed the ask, or has failed to.
        self.heard = threading.Event()
        #: Why it is not listed yet, and why it never will be.
        self.fault: str | None = None
        self.refusal: str | None = None
        #: Once the ask has ended or is withdrawn: done when the inbox has the ending.
        self.delivered: Future[None] | None = None
        self._pending, self._link, self._to = pending, link, to
        self._errands, self._on_news = errands, on_news
        self._id, self._asked = secrets.token_urlsafe(18), time.monotonic()
        #: The connection that has had the post, and so can have the session's messages.
        self._connection: Connection | None = None
        self._warned: set[str] = set()
        # Or a post could follow the ending, and list the ask again.
        self._lock = threading.RLock()
        self._session = session_for(pending)
        self._session.listen(self._send)
        self._is_stale = self._is_sent = False
        if isinstance(pending, LivePending):
            pending.on_revised(self._revised)

    @property
    def url(self) -> str | None:
        """Opens the ask for someone who is signed in."""
        return None if self.refusal else f"{self._link.base}ask/{self._id}"

    def start(self) -> None:
        try:
            self._link.add(self._id, self)
        finally:
            self._pending.on_settled(self._end)
        self._withdraw_if_embedding()

    def connected(self, connection: Connection) -> None:
        self.is_listed = False
        self._errands.add(partial(self._post, connection))

    def unreachable(self, fault: Unreachable) -> None:
        if self.was_listed:
            return
        if fault.lasting:
            self._withdraw(f"cannot be reached: {fault}")
        else:
            self.fault = str(fault)
            self._hear()

    def receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "message", "message": dict(content)}:
                by, late = message.get("by"), self._pending.time_left() == 0
                if len(self._errands) < MOST_WAITING:
                    name = by if isinstance(by, str) else None
                    self._errands.add(partial(self._deliver, content, name, late))
            case {"type": "posted", "uninvited": list(names)}:
                self.was_listed = self.is_listed = True
                self.fault = None
                if names:
                    self._warn_of(names)
                self._hear()
            case {"type": "refused", "message": str(why), "retry_after": int(wait) | float(wait)}:
                self.fault = why.rstrip(".")
                self._warn(f"The inbox has no room for an ask yet, so askforms tries again: {why}")
                self._post_after(wait)
                self._hear()
            case {"type": "refused", "message": str(why)}:
                self._is_sent = False
                self._withdraw(f"refuses this ask: {why.rstrip('.')}")

    def abandon(self) -> None:
        self._pending.close(SystemExit())

    def _revised(self, _: object) -> None:
        self._withdraw_if_embedding()
        if not self._is_stale:
            self._is_stale = True
            self._post_after(REPOST)

    def _withdraw_if_embedding(self) -> None:
        # A submit would take the widget's value, which the person there has not even seen.
        if self._pending.ask.needs_kernel:
            self._withdraw("cannot show the embedded widget that a live part has made an input")

    def _post_after(self, seconds: float) -> None:
        if (connection := self._connection) is not None:
            loop, post = connection.loop, partial(self._post, connection)
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(loop.call_later, seconds, self._errands.add, post)

    def _post(self, connection: Connection) -> None:
        if self._pending.status != "open" or connection.transport.is_closing():
            return
        # Before the snapshot, so that no change after it is missed.
        self._connection, self._is_stale = connection, False
        try:
            post: Post = {"type": "post", **self._about(), "snapshot": self._session.snapshot()}
            frame = pack(post)
        except Exception as error:
            self._pending.close(error)  # as on any surface that cannot draw it
            return
        if (size := len(frame.encode() if isinstance(frame, str) else frame)) > (
            most := protocol.MAX_FRAME_BYTES
        ):
            self._withdraw(
                f"takes forms of up to {most / 2**20:g} MiB, and this one has {size / 2**20:.1f}. "
                "Show less, or pass large data as files, which travel on demand"
            )
        with self._lock:
            if self.delivered is None:
                self._is_sent = True
                connection.post(frame)

    def _deliver(self, content: dict[str, Any], by: str | None, late: bool) -> None:
        if self.refusal is not None:
            return
        if late:
            self._pending.expire_if_due()
        with self._pending.acting_in_inbox(by):
            self._session.receive(content)

    def _send(self, message: ToPage, buffers: list[bytes]) -> None:
        if (connection := self._connection) is not None and self.refusal is None:
            relayed: protocol.Relayed = {"type": "message", "ask": self._id, "message": message}
            connection.post(pack(relayed, buffers))

    def _withdraw(self, why: str) -> None:
        if self.refusal is None:
            self.refusal = f"the inbox at {self._link.address.base} {why}"
            with self._lock:
                if self.delivered is None:
                    ending = pack(self._ending()) if self.was_listed or self._is_sent else None
                    self.delivered = self._link.remove(self._id, ending)
            self._hear()

    def _hear(self) -> None:
        self.heard.set()
        self._on_news()

    def _warn_of(self, uninvited: list[object]) -> None:
        nobody = len(uninvited) >= len(self._to or ())
        self._warn(
            f"to= names {', '.join(map(repr, uninvited))}, whom the inbox does not know. "
            f"{'Nobody can answer there' if nobody else 'They cannot answer'} until you run "
            "`askforms inbox invite NAME`.",
            stderr.tell if nobody else stderr.warn,  # which no filter of warnings can silence
        )

    def _warn(self, text: str, say: Callable[[str], None] = stderr.warn) -> None:
        if text not in self._warned:
            self._warned.add(text)
            say(text)

    def _end(self, _: Pending) -> None:
        with self._lock:
            if self.delivered is None:
                self.delivered = self._link.remove(self._id, pack(self._ending()))
        self.heard.set()

    def _ending(self) -> End:
        pending, receipt = self._pending, self._session.receipt
        ending: End = {
            "type": "end",
            **self._about(),
            "status": "closed",
            "by": None,
            "where": None,
            "receipt": receipt["text/html"] if receipt else None,
        }
        if pending.status == "answered" or pending.status == "declined":
            ending["status"] = pending.status
        elif isinstance(pending.error, AskTimeout):
            ending["status"] = "timed-out"
        if pending.answer is not None and pending.answer.source == "auto":
            ending["where"] = "auto"
        elif pending.answer is not None or isinstance(pending.error, Declined | Dismissed):
            ending["where"], ending["by"] = "inbox" if pending.in_inbox else "job", pending.by
        return ending

    def _about(self) -> About:
        return {
            "ask": self._id,
            "title": self._pending.ask.title,
            "agent": self._pending.ask.agent,
            "program": _program(),
            "host": socket.gethostname(),
            "to": None if self._to is None else list(self._to),
            "waited": time.monotonic() - self._asked,
        }


def _program() -> str:
    """The name of the script, module or notebook. Never its arguments, which may be secret."""
    main = getattr(sys.modules.get("__main__"), "__dict__", {})
    if "get_ipython" in main:
        known = (main.get(name) for name in ("PAPERMILL_INPUT_PATH", "__vsc_ipynb_file__"))
        path = next(filter(None, known), os.environ.get("JPY_SESSION_NAME", ""))
        return Path(str(path)).name if str(path).endswith(".ipynb") else "notebook"
    if (spec := main.get("__spec__")) is not None:
        return str(spec.name).removesuffix(".__main__")
    script = Path(sys.argv[0]).name if sys.argv else ""
    return "python" if script in ("", "-", "-c") else script

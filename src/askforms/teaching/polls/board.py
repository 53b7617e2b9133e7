"""What the teacher sees while a poll is open: the link and the count, and never a vote."""

import functools
import uuid
from collections.abc import Mapping, Sized
from typing import Any, cast

from askforms.core import Ask
from askforms.core.messages.message import Message
from askforms.page.messages import ToPage
from askforms.page.session import PageSession
from askforms.pending import Pending


class Board:
    """The teacher waits on `pending`, which has no fields. Settling it closes the poll."""

    def __init__(self, ask: Ask, votes: Sized) -> None:
        envelope = {"askId": uuid.uuid4().hex, "title": ask.title, "locale": ask.locale.tag}
        self.pending = Pending(Ask.from_dict(envelope))
        self.pending.own_session = functools.cache(self._start_session)
        self.link = ""
        self._votes = votes
        self._notes: dict[str, Message | None] = {}
        self._session: _BoardSession | None = None
        self._is_due = False

    @property
    def count(self) -> int:
        return len(self._votes)

    @property
    def notes(self) -> list[str]:
        """What stands in the voters' way."""
        locale = self.pending.ask.locale
        return [note.text(locale) for note in list(self._notes.values()) if note is not None]

    def modules(self) -> list[str]:
        """The QR code with its margin, as rows of `0` for light and `1` for dark."""
        import segno

        code = segno.make_qr(self.link, error="l")  # the fewest modules, to be read from afar
        return ["".join("01"[bool(dark)] for dark in row) for row in code.matrix_iter(border=3)]

    def note(self, topic: str, note: Message | None) -> None:
        self._notes[topic] = note
        self.changed()

    def changed(self) -> None:
        """Any thread may call this. The one that waits tells the page, once for many changes."""
        if self._session is not None and not self._is_due:
            self._is_due = True
            self.pending.errands.append(self._tell)
            self.pending.wake()

    def _tell(self) -> None:
        self._is_due = False
        if self._session is not None:
            self._session.tell()

    def _start_session(self) -> PageSession:
        self._session = _BoardSession(self)
        return self._session


class _BoardSession(PageSession):
    def __init__(self, board: Board) -> None:
        super().__init__(board.pending)
        self._board = board
        self._told: dict[str, Any] = {}

    def header(self, *, with_modules: bool = False) -> dict[str, Any]:
        return super().header(with_modules=True)

    def view(self) -> dict[str, Any]:
        own = {"widget": "poll", "id": "poll", "link": self._board.link}
        own |= {"code": " ".join(self._board.modules())}
        return {**super().view(), "items": [own | self._tally()], "unframed": True}

    def receive(self, content: Mapping[str, Any]) -> None:
        if content.get("kind") == "hello":
            self._told = {}
            self.tell()
        super().receive(content)

    def tell(self) -> None:
        if self.pending.status == "open" and (tally := self._tally()) != self._told:
            self._told = tally
            self._send(cast(ToPage, {"kind": "tally", "id": None, **tally}))

    def _tally(self) -> dict[str, Any]:
        return {"count": self._board.count, "notes": self._board.notes}

    @property
    def _modules(self) -> list[str]:
        return ["poll-view"]

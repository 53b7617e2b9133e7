"""What a person's page may say. docs/inbox-protocol.md has the messages."""

import asyncio
import time
from dataclasses import replace
from typing import Any

from askforms.inbox.access import Person, may_answer, may_clear
from askforms.inbox.limits import MAX_LABEL_CHARS, MAX_OPEN_PER_PAGE, PAGE_ROWS
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import Frame, Refusal, is_count
from askforms.inbox.relay.hub import Hub, final_state
from askforms.inbox.relay.posts import is_ask_id
from askforms.inbox.relay.sanitising import secret_fields
from askforms.inbox.rows import Row
from askforms.inbox.storage.asks import Asks
from askforms.inbox.storage.database import reading
from askforms.inbox.storage.folder import DATABASE


class PageEnd:
    """The inbox's end of one page's connection."""

    def __init__(self, hub: Hub, connection: Connection, person: Person) -> None:
        self._hub = hub
        self._connection = connection
        self._person = person
        self._open: set[str] = set()

    async def serve(self, build: str) -> None:
        hub, person = self._hub, self._person
        hub.pages[self._connection] = person
        try:
            welcome = {"type": "welcome", "name": person.name, "now": time.time(), "build": build}
            self._connection.send(welcome | {"total": hub.total(person)})
            await self._connection.serve(self._handle)
        finally:
            del hub.pages[self._connection]
            for id in list(self._open):
                self._close(id)

    async def _handle(self, frame: Frame) -> None:
        if not self._hub.people.is_current(self._person):
            raise Refusal("revoked", "This link has been revoked.")
        match content := frame.content:
            case {"type": "message", "ask": id, "message": dict(message)} if is_ask_id(id):
                self._relay(id, message)
            case {"type": "ping"}:
                self._connection.send({"type": "pong", "now": time.time()})
            case {"type": "list"}:
                rows = self._hub.listed(self._person, _cursor(content, "after") or 0)
                total = self._hub.total(self._person)
                self._connection.send(_paged(content, rows, "number") | {"total": total})
            case {"type": "history", "query": str(query)}:
                before = _cursor(content, "before")
                rows = await asyncio.to_thread(self._search, query[:MAX_LABEL_CHARS], before)
                self._connection.send(_paged(content, rows, "end_number"))
            case {"type": "open", "ask": str(id)}:
                self._show(id)
            case {"type": "close", "ask": str(id)}:
                self._close(id)
            case {"type": "clear", "ask": str(id)}:
                if (ask := self._hub.waiting.get(id)) and may_clear(self._person, ask.row):
                    self._hub.end(ask.row, status="cleared", presumed=True)
            case _:
                raise Refusal("malformed", "The inbox takes no such message from a page.")

    def _search(self, query: str, before: int | None) -> list[Row]:
        with reading(self._hub.folder.path / DATABASE) as db:
            return Asks(db).history(self._person, query, before)

    def _find(self, id: str) -> Row | None:
        """An ask for somebody else is not told from one that does not exist."""
        if (ask := self._hub.waiting.get(id)) is not None:
            row: Row | None = ask.row
        else:
            row = self._hub.asks.find(id) if is_ask_id(id) else None
        return row if row is not None and may_answer(self._person, row) else None

    def _show(self, id: str) -> None:
        hub, row = self._hub, self._find(id)
        if row is None:
            self._connection.send({"type": "opened", "ask": id[:MAX_LABEL_CHARS], "row": None})
        elif row.status != "open":
            opened = {"type": "opened", "ask": id, "row": row.view()}
            self._connection.send(opened | {"receipt": hub.asks.receipt(row)})
        else:
            self._open = {other for other in self._open if other in hub.waiting} | {id}
            if len(self._open) > MAX_OPEN_PER_PAGE:
                raise Refusal("too-many", f"A page may have {MAX_OPEN_PER_PAGE} asks open.")
            ask, snapshot = hub.waiting[id], hub.asks.snapshot(row)
            ask.secrets |= secret_fields(snapshot)
            snapshot["time_left"] = row.deadline and max(0.0, row.deadline - time.time())
            ask.show(self._connection, snapshot)

    def _close(self, id: str) -> None:
        self._open.discard(id)
        if (ask := self._hub.waiting.get(id)) is not None:
            ask.pages.pop(self._connection, None)

    def _relay(self, id: str, message: dict[str, Any]) -> None:
        hub, name = self._hub, self._person.name
        if (ask := hub.waiting.get(id)) is None:
            if (row := self._find(id)) is not None:
                state = final_state(row, hub.asks.receipt(row)) | {"id": message.get("id")}
                self._connection.send({"type": "message", "ask": id, "message": state})
        elif self._connection in ask.pages:
            may_end = "answer" in message or message.get("kind") in ("decline", "dismiss")
            if may_end and name is not None and name not in ask.row.senders:
                hub.asks.update([row := replace(ask.row, senders=(*ask.row.senders, name))])
                ask.row = row
            ask.from_page(self._connection, self._person, message)


def _cursor(request: dict[str, Any], key: str) -> int | None:
    if (cursor := request.get(key)) is None or is_count(cursor):
        return cursor
    raise Refusal("malformed", f"{key} must be the next of an earlier list.")


def _paged(request: dict[str, Any], rows: list[Row], order: str) -> dict[str, Any]:
    shown, more = rows[:PAGE_ROWS], rows[PAGE_ROWS:]
    return {
        "type": request["type"],
        "id": request.get("id"),
        "rows": [row.view() for row in shown],
        "next": getattr(shown[-1], order) if more else None,
    }

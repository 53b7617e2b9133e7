"""One waiting ask: what passes between its job and the pages that have it open."""

import asyncio
import contextlib
import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from askforms.core.limits import MIB
from askforms.inbox.access import Person
from askforms.inbox.relay.connection import Connection
from askforms.inbox.relay.frames import is_count, to_json
from askforms.inbox.rows import Row
from askforms.inbox.storage.drafts import Edit, StoredDraft

#: Seconds until the inbox confirms a change itself. A page sends no more until that is done.
_SYNC_PATIENCE = 1.0
#: Of requests that have no answer yet. A page asks again for one that is forgotten.
_MOST_REMEMBERED = 2_000
#: What only the page that asked may hear. A problem's message can quote a secret.
_PRIVATE = ("reply", "response")


class Waiting:
    def __init__(self, row: Row, draft: StoredDraft) -> None:
        self.row = row
        self.draft = draft
        self.job: Connection | None = None
        #: The pages that have it open, each with the ids of its requests, oldest first.
        self.pages: dict[Connection, dict[int, None]] = {}
        #: The names of its secret fields, once a page has opened it.
        self.secrets: set[str] = set()
        #: The version of the job's draft that the snapshot and the stored changes add up to.
        self._version = 0
        #: By the id of a `sync`: the held edits that the job will have once it answers that.
        self._sent: dict[int, list[tuple[str, int]]] = {}

    def attach(self, job: Connection, version: int) -> None:
        """A job has posted a snapshot. If it was away, it gets what was typed meanwhile."""
        self._version = version
        if self.job is job:
            return
        self.job, self._sent = job, {}
        for batch in _batches(self.draft.edits(held=True)):
            asked, changes = secrets.randbits(48), [edit.change() for edit in batch]
            self._sent[asked] = [(edit.path, edit.at) for edit in batch]
            sync = {"kind": "sync", "id": asked, "page": batch[0].page, "seen": version}
            job.send(self._wrapped(sync | {"changes": changes}) | {"by": None})

    def show(self, page: Connection, snapshot: dict[str, Any]) -> None:
        """Send all that a page starts from, which needs nothing of the job."""
        self.pages.setdefault(page, {})
        since, version = snapshot["version"], self.draft.version()
        changes = [edit.change() for edit in self.draft.edits(held=True)]
        held = {"seen": max(since, version), "changes": changes}
        opened = {"type": "opened", "ask": self.row.id, "row": self.row.view()}
        page.send(opened | {"snapshot": snapshot, "held": held})
        if version > since:
            changes = [edit.change() for edit in self.draft.edits(held=False)]
            self.tell(
                page, {"kind": "draft", "since": since, "version": version, "changes": changes}
            )

    def tell(self, page: Connection, message: dict[str, Any], buffer: bytes | None = None) -> None:
        page.send(self._wrapped({"id": None} | message), buffer)

    def from_page(self, page: Connection, person: Person, message: dict[str, Any]) -> None:
        """Pass a message on. If the job is away or behind it is lost, and the page repeats it."""
        asked = message.get("id")
        if is_count(asked):
            _remember(self.pages[page], asked, None)
            if message.get("kind") == "sync":
                self._hold(page, asked, message)
        if self.job is not None and not self.job.is_behind:
            self.job.send(self._wrapped(message) | {"by": person.name})

    def from_job(self, message: dict[str, Any], buffer: bytes | None) -> None:
        asked = message["id"] if is_count(message.get("id")) else None
        if message.get("kind") == "draft":
            since, version = message.get("since"), message.get("version")
            follows_on = is_count(since) and is_count(version) and since <= self._version < version
            if follows_on and self.draft.report(list(_edits(message, ())), message["version"]):
                self._version = message["version"]
            if asked in self._sent:
                self.draft.release(self._sent.pop(asked))
        for page, requests in self.pages.items():
            if asked in requests:
                del requests[asked]
                self.tell(page, message, buffer)
            elif message.get("kind") not in _PRIVATE:
                # Without the id, with which another page could ask for the reply.
                self.tell(page, message | {"id": None}, buffer)

    def _hold(self, page: Connection, asked: int, sync: dict[str, Any]) -> None:
        """Store the changes before they travel, since a job may be gone long before that shows."""
        edits, seen = list(_edits(sync, self.secrets)), sync.get("seen")
        if edits and not self.draft.hold(edits):
            return
        will_travel = self.job is not None and not self.job.is_behind
        if edits and will_travel:
            _remember(self._sent, asked, [(edit.path, edit.at) for edit in edits])

        def confirm() -> None:
            with contextlib.suppress(KeyError):  # it has been answered, or the page has gone
                del self.pages[page][asked]
                versions = {"since": seen, "version": seen}
                self.tell(page, {"kind": "draft", "id": asked, **versions, "changes": []})

        if self.job is None:
            confirm()
        elif will_travel:
            asyncio.get_running_loop().call_later(_SYNC_PATIENCE, confirm)

    def _wrapped(self, message: dict[str, Any]) -> dict[str, Any]:
        return {"type": "message", "ask": self.row.id, "message": message}


def _edits(message: dict[str, Any], secret_fields: Collection[str]) -> Iterator[Edit]:
    """Those of a message's changes that are well formed. Of a secret, only that there is one."""
    changes = message.get("changes")
    for change in changes if isinstance(changes, list) else ():
        match change:
            case {"path": [*_, str(last)] as path, "value": value, "at": at} if is_count(at):
                rest = {key: change[key] for key in change if key not in ("path", "at", "page")}
                # A field's path has an odd length: a list, an entry's id, a field, and so on.
                if last in secret_fields and len(path) % 2 and value is not None:
                    rest["value"] = True
                if is_count(page := message.get("page", change.get("page"))):
                    yield Edit(to_json(path).decode(), to_json(rest).decode(), at, page)


def _batches(edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """Runs of one page's edits, of about 1 MiB at most."""
    batch: list[Edit] = []
    size = 0
    for edit in edits:
        if batch and (edit.page != batch[0].page or size + edit.size > MIB):
            yield batch
            batch, size = [], 0
        batch.append(edit)
        size += edit.size
    if batch:
        yield batch


def _remember(requests: dict[int, Any], asked: int, value: object) -> None:
    requests[asked] = value
    if len(requests) > _MOST_REMEMBERED:
        del requests[next(iter(requests))]

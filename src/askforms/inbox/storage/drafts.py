"""The changes to an ask's draft since its snapshot, for when the job cannot be asked."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from askforms.inbox.limits import MAX_DRAFT_BYTES
from askforms.inbox.storage.database import transaction


class Edit(NamedTuple):
    """A change as it is stored, with its path and the `rest` of its keys as JSON."""

    path: str
    rest: str
    at: int
    page: int

    @property
    def size(self) -> int:
        return len(self.path) + len(self.rest) + 32

    def change(self) -> dict[str, Any]:
        return {
            **json.loads(self.rest),
            "path": json.loads(self.path),
            "at": self.at,
            "page": self.page,
        }


class StoredDraft:
    """An edit from a page is *held* until the job has it. The job reports the rest."""

    def __init__(self, db: sqlite3.Connection, ask: int | None) -> None:
        self._db = db
        self._ask = ask
        #: Never less than what is stored, so that few changes need to measure that.
        self._size = MAX_DRAFT_BYTES

    def hold(self, edits: Sequence[Edit]) -> bool:
        """False if there is no room."""
        query = (
            "INSERT INTO changes VALUES (?, 1, ?, ?, ?, ?, 0) ON CONFLICT (ask, held, path) "
            "DO UPDATE SET rest = excluded.rest, at = excluded.at, page = excluded.page "
            "WHERE excluded.at > at"
        )
        if fits := self._has_room(edits):
            self._write(query, ((self._ask, *edit) for edit in edits))
        return fits

    def release(self, sent: Iterable[tuple[str, int]]) -> None:
        """The job has the edits of these paths and times."""
        query = "DELETE FROM changes WHERE ask = ? AND held = 1 AND path = ? AND at <= ?"
        self._write(query, ((self._ask, *one) for one in sent))

    def report(self, edits: Sequence[Edit], version: int) -> bool:
        """Note what has brought the job's draft to `version`. False if there is no room."""
        if fits := self._has_room(edits):
            query = "REPLACE INTO changes VALUES (?, 0, ?, ?, ?, ?, ?)"
            self._write(query, ((self._ask, *edit, version) for edit in edits))
        return fits

    def edits(self, *, held: bool) -> list[Edit]:
        query = "SELECT path, rest, at, page FROM changes WHERE ask = ? AND held = ? ORDER BY rowid"
        return [Edit(*found) for found in self._db.execute(query, [self._ask, held])]

    def version(self) -> int:
        """The latest that the job has reported, or 0."""
        query = "SELECT coalesce(max(version), 0) FROM changes WHERE ask = ?"
        return int(self._db.execute(query, [self._ask]).fetchone()[0])

    def _has_room(self, edits: Sequence[Edit]) -> bool:
        more = sum(edit.size for edit in edits)
        if self._size + more > MAX_DRAFT_BYTES:
            query = "SELECT total(length(path) + length(rest) + 32) FROM changes WHERE ask = ?"
            self._size = int(self._db.execute(query, [self._ask]).fetchone()[0])
        if self._size + more > MAX_DRAFT_BYTES:
            return False
        self._size += more
        return True

    def _write(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        with transaction(self._db):
            self._db.executemany(query, rows)

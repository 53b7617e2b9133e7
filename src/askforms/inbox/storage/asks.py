"""The asks in the database, from their posting to the history."""

import html
import json
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from askforms.inbox.access import MAY_ANSWER, Person
from askforms.inbox.limits import MAX_SEARCHED_CHARS, PAGE_ROWS
from askforms.inbox.rows import Row
from askforms.inbox.storage.database import transaction
from askforms.inbox.storage.words import query_for, words_of

_NAMES = [column.name for column in fields(Row)]
_LISTS = ("recipients", "audience", "senders")
_COLUMNS = ", ".join(_NAMES)
_VALUES = ", ".join(f":{name}" for name in _NAMES)
_UPDATE = ", ".join(f"{name} = :{name}" for name in _NAMES if name not in ("number", "id"))


class Asks:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def waiting(self) -> list[Row]:
        query = f"SELECT {_COLUMNS} FROM asks WHERE end_number IS NULL ORDER BY number"
        return list(map(_row, self._db.execute(query)))

    def find(self, id: str) -> Row | None:
        found = self._db.execute(f"SELECT {_COLUMNS} FROM asks WHERE id = ?", [id]).fetchone()
        return found and _row(found)

    def snapshot(self, row: Row) -> dict[str, Any]:
        query = "SELECT snapshot FROM snapshots WHERE ask = ?"
        return dict(json.loads(self._db.execute(query, [row.number]).fetchone()[0]))

    def receipt(self, row: Row) -> str | None:
        found = self._db.execute("SELECT html FROM receipts WHERE ask = ?", [row.number]).fetchone()
        return found and str(found[0])

    def post(self, row: Row, snapshot: str) -> Row:
        """Store an open ask, new or not. Of its draft, only what the job lacks is kept."""
        with transaction(self._db):
            row = self._keep(row)
            self._db.execute("DELETE FROM changes WHERE ask = ? AND held = 0", [row.number])
            self._db.execute("REPLACE INTO snapshots VALUES (?, ?)", [row.number, snapshot])
        return row

    def update(self, rows: Iterable[Row]) -> None:
        with transaction(self._db):
            query = f"UPDATE asks SET {_UPDATE} WHERE number = :number"
            self._db.executemany(query, map(_cells, rows))

    def end(self, row: Row, receipt: str | None) -> Row:
        """Put an ask that has ended at the top of the history."""
        db = self._db
        with transaction(db):
            (last,) = db.execute("SELECT coalesce(max(end_number), 0) FROM asks").fetchone()
            row = self._keep(replace(row, end_number=last + 1))
            db.execute("DELETE FROM snapshots WHERE ask = ?", [row.number])
            # If the job comes back after all, it still gets what was typed while it was away.
            query = "DELETE FROM changes WHERE ask = ? AND NOT (held AND ?)"
            db.execute(query, [row.number, row.presumed])
            if receipt is not None:
                db.execute("REPLACE INTO receipts VALUES (?, ?)", [row.number, receipt])
            values = row.end_number, _words(row, receipt or "")
            db.execute("INSERT INTO search (rowid, words) VALUES (?, ?)", values)
        return row

    def history(self, person: Person, text: str, before: int | None) -> list[Row]:
        """The latest that ended before an `end_number`: a page of them, and one more if any."""
        source, order = "asks WHERE", "end_number"
        if words := query_for(text):
            source = "search CROSS JOIN asks ON end_number = search.rowid WHERE words MATCH :words"
            source, order = f"{source} AND", "search.rowid"
        elif text.strip():
            return []
        query = (
            f"SELECT {_COLUMNS} FROM {source} {order} < :before AND {MAY_ANSWER} "
            f"ORDER BY {order} DESC LIMIT {PAGE_ROWS + 1}"
        )
        given = {
            "words": words,
            "person": person.key,
            "before": 2**62 if before is None else before,
        }
        return list(map(_row, self._db.execute(query, given)))

    def _keep(self, row: Row) -> Row:
        """Add a row, or replace it and forget the words that it was found by."""
        if row.number is None:
            query = f"INSERT INTO asks ({_COLUMNS}) VALUES ({_VALUES})"
            return replace(row, number=self._db.execute(query, _cells(row)).lastrowid)
        query = "DELETE FROM search WHERE rowid = (SELECT end_number FROM asks WHERE number = ?)"
        self._db.execute(query, [row.number])
        self.update([row])
        return row


def _words(row: Row, receipt: str) -> str:
    shown = html.unescape(re.sub(r"<[^>]*>", " ", receipt))
    parts = row.title, row.agent, row.program, row.host, row.answered_by, row.status, shown
    return words_of(" ".join(filter(None, parts))[:MAX_SEARCHED_CHARS])


def _cells(row: Row) -> dict[str, Any]:
    cells = vars(row)
    return cells | {name: json.dumps(cells[name]) for name in _LISTS if cells[name] is not None}


def _row(found: sqlite3.Row) -> Row:
    cells: dict[str, Any] = dict(found)
    lists = {name: tuple(json.loads(cells[name])) for name in _LISTS if cells[name] is not None}
    cells.update(lists, presumed=bool(cells["presumed"]))
    return Row(**cells)

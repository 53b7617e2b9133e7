"""Opens the SQLite file, once it is known to be ours, of this format, and whole."""

import contextlib
import sqlite3
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from askforms.inbox.errors import InboxError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"askF")

_UNTOUCHED = "It was left as it is. Move it away, or give another folder with --data."


def check(path: Path, *, thoroughly: bool) -> None:
    """Refuse a file that this version must not write to. Nothing is changed or made."""
    if not path.exists() or not path.stat().st_size:
        return
    # Only an immutable connection makes no files, but it would not read the log of a killed server.
    has_log = path.with_name(f"{path.name}-wal").exists()
    try:
        with reading(path, "mode=ro" if has_log else "immutable=1") as db:
            owner, version = _value(db, "PRAGMA application_id"), _value(db, "PRAGMA user_version")
            if owner != APPLICATION_ID:
                raise InboxError(f"{path} is another program's database. {_UNTOUCHED}")
            if version > FORMAT:
                raise InboxError(
                    f"{path} is of format {version}, from a newer askforms, and this one reads "
                    f"format {FORMAT}. It was left as it is. Run: pip install -U askforms"
                )
            if version < 1 or not _expected_columns() <= _columns(db):
                raise sqlite3.DatabaseError("a table is missing or changed")
            if thoroughly and _value(db, "PRAGMA quick_check(1)") != "ok":
                raise sqlite3.DatabaseError("some of its pages do not add up")
    except sqlite3.OperationalError as error:
        raise InboxError(f"{path} cannot be read ({error}). {_UNTOUCHED}") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise InboxError(f"{path} is damaged, or is no database ({error}). {_UNTOUCHED}") from None


def connect(path: Path) -> sqlite3.Connection:
    """A connection to a file that has passed `check`. One thread at a time may use it."""
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its log the same mode
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=10)
    try:
        db.row_factory = sqlite3.Row
        with transaction(db):
            if not _value(db, "PRAGMA user_version"):
                _create(db)
        # A commit then outlasts the process at once, and the machine after a checkpoint.
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            "PRAGMA journal_size_limit = 16777216"
        )
    except BaseException:
        db.close()
        raise
    return db


@contextlib.contextmanager
def reading(path: Path, how: str = "mode=ro") -> Iterator[sqlite3.Connection]:
    """A connection of its own, as another thread needs."""
    with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)) as db:
        db.row_factory = sqlite3.Row
        yield db


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All that is written inside, or none of it. An inner one is part of the outer."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def setting(db: sqlite3.Connection, name: str) -> str | None:
    found = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return found and str(found[0])


def keep_settings(db: sqlite3.Connection, **values: str) -> None:
    with transaction(db):
        db.executemany("REPLACE INTO settings VALUES (?, ?)", values.items())


def _create(db: sqlite3.Connection) -> None:
    # One at a time, since `executescript` would end the transaction.
    schema = files("askforms.inbox.storage").joinpath("schema.sql").read_text(encoding="utf-8")
    for statement in schema.split(";\n"):
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _expected_columns() -> set[tuple[str, str]]:
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        _create(db)
        return _columns(db)


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return {(table, column) for table, column in db.execute(query)}


def _value(db: sqlite3.Connection, query: str) -> Any:
    return db.execute(query).fetchone()[0]

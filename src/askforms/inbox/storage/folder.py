"""The data folder: a database, the secret behind the two printed lines, and a lock."""

import contextlib
import hmac
import os
import re
import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import filelock

from askforms.inbox.errors import InboxError
from askforms.inbox.storage import database

DATABASE, SECRET, LOCK = "inbox.sqlite", "secret", "lock"


@dataclass(frozen=True)
class Keys:
    """All follow from one secret, so they outlast a restart and are not in the database."""

    secret: bytes = field(repr=False)

    @property
    def owner_token(self) -> str:
        return self._derived("owner")

    @property
    def job_key(self) -> str:
        return self._derived("jobs")

    @property
    def cookie_name(self) -> str:
        """Each inbox has its own, since a host's cookies go to all its ports."""
        return f"askforms-{self._derived('cookie')[:12]}"

    def _derived(self, purpose: str) -> str:
        return hmac.digest(self.secret, purpose.encode(), "sha256").hex()[:48]


@dataclass(frozen=True)
class Folder:
    path: Path
    db: sqlite3.Connection
    keys: Keys


@contextlib.contextmanager
def open_folder(path: Path, *, to_serve: bool) -> Iterator[Folder]:
    """The folder, made if need be. Only one process at a time may have it `to_serve`."""
    with contextlib.ExitStack() as stack:
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            database.check(path / DATABASE, thoroughly=to_serve)
            if to_serve:
                stack.enter_context(filelock.FileLock(path / LOCK, timeout=1, mode=0o600))
            db = stack.enter_context(contextlib.closing(database.connect(path / DATABASE)))
            with database.transaction(db):  # as a lock, so that two processes make one secret
                keys = Keys(_secret(path / SECRET))
        except filelock.Timeout:
            raise InboxError(
                f"Another inbox is running on {path}. Stop it, or give another folder with --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            reason = "It is a file" if isinstance(error, FileExistsError) else reason
            raise InboxError(
                f"The inbox cannot keep its data in {path} ({reason}). "
                "Give a folder that you can write to with --data."
            ) from None
        try:
            yield Folder(path, db, keys)
        except sqlite3.Error as error:
            raise InboxError(f"The inbox cannot use {path / DATABASE} ({error}).") from None


def _secret(path: Path) -> bytes:
    if not path.exists():
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as new:
            new.write(f"{secrets.token_hex(32)}\n".encode())
            new.flush()
            os.fsync(new.fileno())
        Path(new.name).replace(path)
    if not (found := re.search(rb"\b[0-9a-f]{64}\b", path.read_bytes())):
        raise InboxError(
            f"{path} is damaged. Restore it, or delete it to get a new link and a new key for jobs."
        )
    return found[0]

"""The answers file: lines are appended under a lock, and read once."""

import contextlib
import os
import stat
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from askforms.core.files.decoding import decode
from askforms.store import side_folder
from askforms.store.index import Index
from askforms.store.lines import LineBreaks
from askforms.store.records import VERSION, StoredAnswer
from askforms.store.skipping import Skipped, warnings_about

_LOCK_SECONDS = 10


class AnswersFile:
    """The store at one path, with an index that is brought up to date only when it changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.RLock()
        self._stamp: tuple[int, ...] | None = None
        self._index = Index()
        self._skipped: Skipped = {}

    def find(self, key: str, fingerprint: str, version: int = VERSION) -> StoredAnswer | None:
        """The last answer stored for this key and ask."""
        with self._threads:
            self._refresh()
            found = self._index.lines.get((version, key), {}).get(fingerprint)
            if found is not None and not self._still_holds(*found):
                self._stamp, self._index = None, Index()
                self._refresh()
                found = self._index.lines.get((version, key), {}).get(fingerprint)
        return None if found is None else StoredAnswer.from_line(found[1])

    def has_v1_line(self, key: str) -> bool:
        """Whether the file had a line of version 1 under `key`, when it was last read."""
        return (1, key) in self._index.lines

    def take_warnings(self) -> list[str]:
        """What there is to say about lines that were skipped since the last call."""
        with self._threads:
            skipped, self._skipped = self._skipped, {}
        return warnings_about(self.path, skipped)

    def append(self, *records: StoredAnswer) -> None:
        """Add a line for each, and wait until they are on the disk."""
        line = b"".join(record.to_line() for record in records)
        with self._threads, contextlib.ExitStack() as held:
            self._refresh()  # or an edit since the last look would pass for a part of this append
            # The lock keeps `forget` away. Without it, appending is still safer than giving up.
            with contextlib.suppress(OSError, NotImplementedError):
                held.enter_context(self._lock())
            with self.path.open("a+b") as file:
                file.seek(0)
                wide = LineBreaks(file.read(4)).is_wide
            if wide:
                self._replace(self._lines())
            self._add_line(line)

    def drop(self, key: str) -> None:
        """Remove the lines of `key`. All others stay, readable or not."""
        if self._look() is None:
            return
        with self._threads, self._lock():
            lines = self._lines()
            kept = [line for line in lines if _key_of(line) != key]
            if len(kept) < len(lines):
                self._replace(kept)

    def exchange(self, is_old: Callable[[StoredAnswer], bool], *records: StoredAnswer) -> None:
        """Remove some lines and add others, so that a kill leaves either all or none of that."""
        with self._threads, self._lock():
            lines = self._lines() if self._look() else []
            kept = [line for line in lines if not ((old := _record_of(line)) and is_old(old))]
            if kept and not kept[-1].endswith(b"\n"):
                kept.append(b"\n")
            self._replace([*kept, *(record.to_line() for record in records)])

    def _lines(self) -> list[bytes]:
        """Every line with its break: as it is, or in UTF-8 if the file's encoding is a wide one."""
        content = self.path.read_bytes()
        if not (breaks := LineBreaks(content[:4])).is_wide:
            return content.splitlines(keepends=True)
        return [decode(line).text.encode() + b"\n" for _, line in breaks.split(content)]

    def _replace(self, lines: list[bytes]) -> None:
        side_folder.replace(self.path, b"".join(lines), store=self.path)
        self._stamp, self._index = None, Index()

    def _add_line(self, line: bytes) -> None:
        with self.path.open("ab") as file:
            # A writer that was killed, or an editor, may have left the last line open.
            opening = b"\n" if self._ends_in_mid_line() else b""
            file.write(opening + line)
            file.flush()
            os.fsync(file.fileno())

    def _refresh(self) -> None:
        stamp = self._look()
        if stamp is None:
            self._stamp, self._index = None, Index()
        elif stamp != self._stamp:
            with contextlib.ExitStack() as held:
                # Another process may be in the middle of a line.
                if self._ends_in_mid_line():
                    with contextlib.suppress(OSError, NotImplementedError):
                        held.enter_context(self._lock())
                self._read_on(held.enter_context(self.path.open("rb")))

    def _read_on(self, file: BinaryIO) -> None:
        stamp, index = _stamp_of(os.fstat(file.fileno())), self._index
        grew = self._stamp is not None and stamp[1] == self._stamp[1] and stamp[0] > index.size
        if not (grew and index.is_start_of(file)):
            index = Index()
        self._stamp = None  # until the index is whole, since Stop may come at any time
        for cause, numbers in index.read_on(file).items():
            self._skipped.setdefault(cause, []).extend(numbers)
        self._stamp, self._index = stamp, index

    def _ends_in_mid_line(self) -> bool:
        with self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            return file.read(1) not in (b"", b"\n")

    def _still_holds(self, start: int, line: bytes) -> bool:
        """An edit that keeps the length, followed by an append, shows only in the line itself."""
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(len(line)) == line

    def _look(self) -> tuple[int, ...] | None:
        """The file's size, and what else tells whether it changed. `None` if there is none."""
        try:
            facts = self.path.stat()
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(facts.st_mode):
            raise OSError("It is not an ordinary file")
        return _stamp_of(facts)

    def _lock(self) -> contextlib.AbstractContextManager[object]:
        if sys.platform == "emscripten":  # A browser's files have no locks.
            return contextlib.nullcontext()
        from filelock import FileLock

        lock = side_folder.side_folder(self.path) / f"{self.path.name}.lock"
        return FileLock(lock, timeout=_LOCK_SECONDS)


def _stamp_of(facts: os.stat_result) -> tuple[int, ...]:
    # On Windows `stat` gives the time of creation as `st_ctime`, and `fstat` need not agree.
    changed = 0 if sys.platform == "win32" else facts.st_ctime_ns
    return facts.st_size, facts.st_ino, facts.st_mtime_ns, changed


def _key_of(line: bytes) -> str | None:
    return None if (record := _record_of(line)) is None else record.key


def _record_of(line: bytes) -> StoredAnswer | None:
    try:
        return StoredAnswer.from_line(line)
    except ValueError:
        return None

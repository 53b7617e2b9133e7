"""The answers file: lines are appended under a lock, and read once."""

import codecs
import contextlib
import os
import stat
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from askforms.store import side_folder
from askforms.store.records import VERSION, LaterVersion, StoredAnswer

_LOCK_SECONDS = 10
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONFLICT_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")
_SKIPPED = {
    "damaged": "cannot be read. Mend or delete what is there",
    "conflict": "marks a git conflict. Both sides are used, so delete only the markers",
    "later": "comes from a later release. Upgrade askforms to use what is there",
}


class AnswersFile:
    """The store at one path, with an index that is brought up to date only when it changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.RLock()
        self._stamp: tuple[int, ...] | None = None
        self._content = bytearray()
        self._line_count = 0
        self._latest: dict[tuple[int, str], dict[str, bytes]] = {}
        self._skipped: dict[str, list[int]] = {}

    def find(self, key: str, fingerprint: str, version: int = VERSION) -> StoredAnswer | None:
        """The last answer stored for this key and ask."""
        with self._threads:
            self._refresh()
            line = self._latest.get((version, key), {}).get(fingerprint)
        return None if line is None else StoredAnswer.from_line(line)

    def has_v1_line(self, key: str) -> bool:
        """Whether the file had a line of version 1 under `key`, when it was last read."""
        return (1, key) in self._latest

    def take_warnings(self) -> list[str]:
        """What there is to say about lines that were skipped since the last call."""
        with self._threads:
            skipped, self._skipped = self._skipped, {}
        return [
            f"{self.path}: {_each_line(numbers)} {_SKIPPED[kind]}. Other answers are not affected."
            for kind, numbers in skipped.items()
        ]

    def append(self, record: StoredAnswer) -> None:
        """Add a line, and wait until it is on the disk."""
        line = record.to_line()
        with self._threads, contextlib.ExitStack() as held:
            self._look()
            # The lock keeps `forget` away. Without it, appending is still safer than giving up.
            with contextlib.suppress(OSError, NotImplementedError):
                held.enter_context(self._lock())
            with self.path.open("a+b") as file:
                file.seek(0)
                wide = file.read(2) in _WIDE
            if wide:
                side_folder.replace(self.path, self._read(), store=self.path)
            self._add_line(line)

    def drop(self, key: str) -> None:
        """Remove the lines of `key`. All others stay, readable or not."""
        if self._look() is None:
            return
        with self._threads, self._lock():
            lines = self._read().splitlines(keepends=True)
            kept = [line for line in lines if _key_of(line) != key]
            if len(kept) < len(lines):
                side_folder.replace(self.path, b"".join(kept), store=self.path)
                self._stamp = None

    def _add_line(self, line: bytes) -> None:
        up_to_date = self._look() == self._stamp
        with self.path.open("a+b") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - 1))
            # A writer that was killed, or an editor, may have left the last line open.
            opening = b"\n" if file.read(1) not in (b"", b"\n") else b""
            file.write(opening + line)
            file.flush()
            os.fsync(file.fileno())
        stamp = self._look()
        if up_to_date and stamp and stamp[0] == len(self._content) + len(line):
            self._index(line)
            self._stamp = stamp

    def _refresh(self) -> None:
        stamp = self._look()
        if stamp == self._stamp and stamp is not None:
            return
        content = b"" if stamp is None else self._read()
        if content and not content.endswith(b"\n"):
            # Another process may be in the middle of that line.
            with contextlib.suppress(OSError, NotImplementedError), self._lock():
                stamp, content = self._look(), self._read()
        if not (self._content.endswith(b"\n") and content.startswith(self._content)):
            self._content, self._line_count, self._latest = bytearray(), 0, {}
        self._index(content[len(self._content) :])
        self._stamp = stamp

    def _index(self, added: bytes) -> None:
        for line in added.splitlines():
            self._line_count += 1
            try:
                record = StoredAnswer.from_line(line)
            except LaterVersion:
                self._skipped.setdefault("later", []).append(self._line_count)
            except ValueError:
                if line.strip():
                    kind = "conflict" if line.startswith(_CONFLICT_MARKERS) else "damaged"
                    self._skipped.setdefault(kind, []).append(self._line_count)
            else:
                self._latest.setdefault((record.version, record.key), {})[record.fingerprint] = line
        self._content += added

    def _look(self) -> tuple[int, ...] | None:
        """The file's size, and what else tells whether it changed. `None` if there is none."""
        try:
            facts = self.path.stat()
        except FileNotFoundError:
            return None
        if not stat.S_ISREG(facts.st_mode):
            raise OSError("It is not an ordinary file")
        return facts.st_size, facts.st_ino, facts.st_mtime_ns, facts.st_ctime_ns

    def _read(self) -> bytes:
        content = self.path.read_bytes()
        if content.startswith(_WIDE):  # as PowerShell saves it
            return content.decode("utf-16", "replace").encode()
        return content.removeprefix(codecs.BOM_UTF8)

    @contextlib.contextmanager
    def _lock(self) -> Iterator[None]:
        lock = side_folder.side_folder(self.path) / f"{self.path.name}.lock"
        with FileLock(lock, timeout=_LOCK_SECONDS):
            yield


def _key_of(line: bytes) -> str | None:
    try:
        return StoredAnswer.from_line(line).key
    except ValueError:
        return None


def _each_line(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    more = f" and {len(numbers) - 5} more" if len(numbers) > 5 else ""
    return f"each of lines {', '.join(map(str, numbers[:5]))}{more}"

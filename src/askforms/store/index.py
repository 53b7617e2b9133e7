"""Where each answer stands in the answers file, kept up to date by reading only what was added."""

from typing import BinaryIO

from askforms.core.files.decoding import decode
from askforms.store.lines import LineBreaks
from askforms.store.records import LaterVersion, StoredAnswer

_EDGE = 4096
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


class Index:
    """The lines of a file, as far as it has been read."""

    def __init__(self) -> None:
        #: By version and key, then by fingerprint: where the last such line starts, and the line.
        self.lines: dict[tuple[int, str], dict[str, tuple[int, bytes]]] = {}
        self.size = 0
        self._head = self._tail = b""
        self._count = 0

    @property
    def ends_in_mid_line(self) -> bool:
        return bool(self._tail) and not self._tail.endswith(LineBreaks(self._head).endings)

    def is_start_of(self, file: BinaryIO) -> bool:
        """Whether `file` seems only to have grown. An edit of another length moves the old end."""
        if file.seek(0) or file.read(len(self._head)) != self._head:
            return False
        file.seek(self.size - len(self._tail))
        if file.read(len(self._tail)) != self._tail:
            return False
        return not self.ends_in_mid_line or file.read(8).startswith(LineBreaks(self._head).endings)

    def read_on(self, file: BinaryIO) -> dict[str, list[int]]:
        """Take in the rest of `file`. Returns the numbers of the lines skipped, by cause."""
        file.seek(self.size)
        added, skipped = file.read(), dict[str, list[int]]()
        self._count -= self.ends_in_mid_line  # What comes first is the break of that line.
        self._head += added[: _EDGE - len(self._head)]
        for start, line in LineBreaks(self._head).split(added):
            self._count += 1
            if cause := self._add(self.size + start, line):
                skipped.setdefault(cause, []).append(self._count)
        self.size += len(added)
        self._tail = (self._tail + added[-_EDGE:])[-_EDGE:]
        return skipped

    def _add(self, start: int, line: bytes) -> str | None:
        try:
            record = StoredAnswer.from_line(line)
        except LaterVersion:
            return "later"
        except ValueError:
            if not (text := decode(line).text).strip():
                return None
            return "conflict" if text.startswith(_CONFLICT_MARKERS) else "damaged"
        self.lines.setdefault((record.version, record.key), {})[record.fingerprint] = start, line
        return None

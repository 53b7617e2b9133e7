"""Where each answer stands in the answers file, kept up to date by reading only what was added."""

from typing import BinaryIO

from askforms.store.lines import LineBreaks
from askforms.store.records import QUIZ
from askforms.store.skipping import Skipped, read_or_skip

_EDGE = 4096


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

    def read_on(self, file: BinaryIO) -> Skipped:
        """Take in the rest of `file`. Returns the numbers of the lines skipped, by cause."""
        file.seek(self.size)
        added, skipped = file.read(), Skipped()
        self._count -= self.ends_in_mid_line  # What comes first is the break of that line.
        self._head += added[: _EDGE - len(self._head)]
        for start, line in LineBreaks(self._head).split(added):
            self._count += 1
            record = read_or_skip(line, self._count, skipped)
            # Labels may be very many, and `series.py` reads them whole.
            if record is not None and (record.id is None or record.fingerprint.startswith(QUIZ)):
                under_key = self.lines.setdefault((record.version, record.key), {})
                under_key[record.fingerprint] = self.size + start, line
        self.size += len(added)
        self._tail = (self._tail + added[-_EDGE:])[-_EDGE:]
        return skipped

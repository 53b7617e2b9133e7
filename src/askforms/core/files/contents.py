"""What an input may learn of the ask's files, where its answer points into one."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from askforms.core.files.decoding import Decoded, decode
from askforms.core.files.pictures import upright_size
from askforms.core.files.snapshot import FileEntry, Snapshot


class Size(NamedTuple):
    width: int
    height: int


class Contents:
    """Reads each file once. It holds no `Ask`, or that could not be freed as soon as it is done."""

    def __init__(
        self, paths: Collection[str], files: Mapping[str, FileEntry], snapshot: Snapshot | None
    ) -> None:
        self._paths, self._files, self._snapshot = paths, files, snapshot
        self._texts: dict[str, Decoded | None] = {}
        self._sizes: dict[str, Size | None] = {}

    def is_file(self, bind: object) -> bool:
        return bind in self._paths

    def entry(self, rel: str) -> FileEntry | None:
        return self._files.get(rel)

    def read(self, rel: str) -> bytes | None:
        """The bytes of the file that the data calls `rel`, or `None` if there is no copy of it."""
        if (entry := self.entry(rel)) is None or self._snapshot is None:
            return None
        try:
            return self._snapshot.read(entry.index, 0, -1)
        except OSError:
            return None

    def text(self, rel: str) -> Decoded | None:
        if rel not in self._texts:
            content = self.read(rel)
            self._texts[rel] = None if content is None else decode(content)
        return self._texts[rel]

    def image_size(self, rel: str) -> Size | None:
        """Of the upright image. `None` without Pillow, and for a file that it cannot read."""
        if rel not in self._sizes:
            try:
                self._sizes[rel] = Size(*upright_size(self.read(rel) or b""))
            except Exception:  # Pillow may be absent, and raises many kinds of error.
                self._sizes[rel] = None
        return self._sizes[rel]

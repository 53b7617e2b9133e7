"""The private folder that holds an ask's own copies of its files."""

import io
import os
import re
import shutil
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Self

from askforms.core.files.renditions import RENDITIONS

_CHUNK = 1024 * 1024


@dataclass(frozen=True, slots=True)
class FileEntry:
    """One copied file. `index` is its position among the ask's references."""

    index: int
    rel: str
    name: str
    mime: str
    bytes: int
    sha256: str
    stored: str


def file_name(rel: str) -> str:
    """The last part of a file string."""
    return next((part for part in reversed(re.split(r"[/\\]", rel)) if part), rel)


class Snapshot:
    """A temporary folder with a file for each index. It goes when this object does, or at exit."""

    def __init__(self) -> None:
        import tempfile

        self.folder = Path(tempfile.mkdtemp(prefix="askforms-"))
        self._finalizer = weakref.finalize(self, _remove, self.folder, os.getpid())

    @classmethod
    def of(cls, files: Sequence[FileEntry], contents: Sequence[bytes]) -> Self:
        """A snapshot of files whose bytes came from elsewhere."""
        if len(files) != len(contents):
            raise ValueError(f"The ask has {len(files)} files, but {len(contents)} were given.")
        snapshot = cls()
        try:
            for entry, content in zip(files, contents, strict=True):
                snapshot.write(entry.index, io.BytesIO(content), len(content))
        except BaseException:
            snapshot.discard()
            raise
        return snapshot

    @cached_property
    def _renditions(self) -> dict[tuple[int, str], Path]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {"folder": self.folder}  # A pickled copy reads the folder, but does not own it.

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def path(self, index: int) -> Path:
        """Where the copy of file `index` is. No name from outside ever becomes part of it."""
        return self.folder / f"{index:d}"

    def write(self, index: int, source: IO[bytes], most: int) -> tuple[int, str]:
        """Copy up to `most` bytes, a piece at a time. Returns their number and their hash."""
        import hashlib

        digest, size = hashlib.sha256(), 0
        with self.path(index).open("wb") as copy:
            while chunk := source.read(min(_CHUNK, most - size)):
                digest.update(chunk)
                size += copy.write(chunk)
        return size, digest.hexdigest()

    def read(self, index: int, start: int, size: int) -> bytes:
        """Up to `size` bytes from `start`, or all of them if `size` is negative."""
        return _read(self.path(index), start, size)[0]

    def read_rendition(
        self, entry: FileEntry, name: str, start: int, size: int
    ) -> tuple[bytes, int]:
        """The same of one of `RENDITIONS`, with its whole size. It is made once, on first use."""
        render, original = RENDITIONS[name], self.path(entry.index)
        key = entry.index, name
        if key not in self._renditions:
            content = self.read(entry.index, 0, -1)
            rendition, path = render(content, entry.mime), original
            if rendition is not None and rendition != content:
                (path := original.with_suffix(f".{name}")).write_bytes(rendition)
            self._renditions[key] = path
        return _read(self._renditions[key], start, size)

    def discard(self) -> None:
        """Remove the folder. Doing so again does nothing."""
        if finalizer := getattr(self, "_finalizer", None):
            finalizer()


def _read(path: Path, start: int, size: int) -> tuple[bytes, int]:
    try:
        with path.open("rb") as copy:
            end = copy.seek(0, os.SEEK_END)
            copy.seek(min(max(start, 0), end))
            return copy.read(min(size, end) if size >= 0 else -1), end
    except FileNotFoundError:
        raise FileNotFoundError("The ask is over, and its files have been removed.") from None


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked worker must not take its parent's files with it.
        shutil.rmtree(folder, ignore_errors=True)

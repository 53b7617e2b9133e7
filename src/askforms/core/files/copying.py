"""Gate 2 for files: each is found, measured and recognised, and only then are all copied."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from askforms.core.errors import DataError, Problem
from askforms.core.files.media_types import (
    HEAD_BYTES,
    OTHER,
    SUFFIXES,
    admits,
    binary_type,
    text_type,
)
from askforms.core.files.references import Reference
from askforms.core.files.roots import NotFound, Roots
from askforms.core.files.snapshot import FileEntry, Snapshot, file_name
from askforms.core.limits import (
    MAX_ALL_FILES_BYTES,
    MAX_FILE_BYTES,
    MAX_TEXT_FILE_BYTES,
    MIB,
    limit_text,
)
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import Message, say
from askforms.core.messages.wording import few, show
from askforms.core.values.text import cut

# Opening a named pipe must not wait, and a link put in place after the check must not be followed.
_OPEN_FLAGS = sum(getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))


class _Refused(Exception):
    def __init__(self, code: str, reason: str) -> None:
        self.code, self.reason = code, reason


@dataclass(frozen=True)
class _Checked:
    source: Path | bytes
    size: int
    mime: str
    status: os.stat_result | None


def format_size(size: int) -> str:
    """A number of bytes for people.

    >>> format_size(2560), format_size(1_310_720)
    ('3 KB', '1.3 MB')
    """
    if size < MIB:
        return f"{max(1, int(size + 512) // 1024)} KB"
    tenths = int(size * 10 + MIB // 2) // MIB
    return f"{tenths // 10}.{tenths % 10} MB"


def content_of(mime: str, size: int) -> Message:
    """What a file holds, to go on from its name."""
    if not size:
        return say("file.empty")
    return say("file.binary") if mime == OTHER else say("file.holds", type=mime)


def snapshot_files(
    references: dict[int, Reference], roots: Roots
) -> tuple[tuple[FileEntry, ...], Snapshot]:
    """Copy the references, given by index. Raises `DataError`, and then leaves nothing behind."""
    problems: list[Problem] = []
    checked: dict[int, _Checked] = {}
    room = MAX_ALL_FILES_BYTES
    for index, reference in references.items():
        with _reporting(reference, problems):
            checked[index] = _check(_locate(reference, roots), reference.accept, room)
            room -= checked[index].size
    if problems:
        raise DataError(problems)
    snapshot, entries = Snapshot(), []
    try:
        for index, reference in references.items():
            with _reporting(reference, problems):
                entries.append(_copy(index, reference, checked[index], snapshot))
            if problems:
                raise DataError(problems)
    except BaseException:
        snapshot.discard()
        raise
    return tuple(entries), snapshot


@contextmanager
def _reporting(reference: Reference, problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except _Refused as refusal:
        code, reason = refusal.code, refusal.reason
    except NotFound as error:
        code, reason = "file-path", str(error)
    except FileNotFoundError:
        code, reason = "file-path", "does not exist"
    except (OSError, ValueError) as error:
        code, reason = "file-path", f"cannot be copied: {getattr(error, 'strerror', None) or error}"
    else:
        return
    name = str(reference.source) if isinstance(reference.source, Path) else reference.rel
    ending = f": {show(name, 200)} {reason}"
    problems.append(Problem.at(reference.location, code, ending + "." * (not ending.endswith("?"))))


def _locate(reference: Reference, roots: Roots) -> Path | bytes:
    if reference.source is None:
        return roots.find(reference.rel)
    if isinstance(reference.source, Path):
        return Path(os.path.realpath(reference.source))
    return reference.source


def _open(source: Path | bytes) -> IO[bytes]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    mode = source.lstat().st_mode
    if not stat.S_ISREG(mode):
        what = "a folder, not a file" if stat.S_ISDIR(mode) else "not a regular file"
        raise _Refused("file-path", f"is {what}")
    return os.fdopen(os.open(source, os.O_RDONLY | _OPEN_FLAGS), "rb")


def _check(source: Path | bytes, accept: list[str], room: int) -> _Checked:
    def too_big(limit: int, what: str) -> _Refused:
        reason = f"has {size:,} bytes, over the limit of {limit_text(limit)} for {what}"
        return _Refused("too-big", reason)

    with _open(source) as stream:
        status = None if isinstance(source, bytes) else os.fstat(stream.fileno())
        size = stream.seek(0, os.SEEK_END)
        if size > MAX_FILE_BYTES:
            raise too_big(MAX_FILE_BYTES, "one file")
        if size > room:
            limit = limit_text(MAX_ALL_FILES_BYTES)
            raise _Refused("too-big", f"takes the files of this ask over their limit of {limit}")
        stream.seek(0)
        head = stream.read(min(size, HEAD_BYTES))
        mime = binary_type(head)
        if mime is None and size > MAX_TEXT_FILE_BYTES and (mime := text_type(head)) != OTHER:
            raise too_big(MAX_TEXT_FILE_BYTES, "a text file")
        mime = mime or text_type(head + stream.read(size - len(head)))
    if not admits(accept, mime):
        wanted = few((cut(pattern, 60) for pattern in accept), len(accept))
        raise _Refused(
            "type", f"{content_of(mime, size).text(ENGLISH)}, but the form accepts only {wanted}"
        )
    return _Checked(source, size, mime, status)


def _copy(index: int, reference: Reference, checked: _Checked, snapshot: Snapshot) -> FileEntry:
    mime, before = checked.mime, checked.status
    with _open(checked.source) as stream:
        if before and not os.path.samestat(before, os.fstat(stream.fileno())):
            raise _Refused("file-path", "was replaced while it was being read")
        size, digest = snapshot.write(index, stream, checked.size)
        if before and before.st_mtime_ns != os.fstat(stream.fileno()).st_mtime_ns:
            # It is being written to, as a log is. What counts is the copy.
            mime = _check(snapshot.path(index), reference.accept, size).mime
    name = file_name(reference.rel)
    return FileEntry(index, reference.rel, name, mime, size, digest, f"{index}{SUFFIXES[mime]}")

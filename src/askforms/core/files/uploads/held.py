"""The files that this process has taken in. An answer can hold these, and no others.

A page knows a file by its id alone, so it can never name a place on the disk.
"""

import os
import shutil
import stat
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from askforms.core.files.media_types import HEAD_BYTES
from askforms.core.files.snapshot import Snapshot
from askforms.core.files.uploads.naming import is_accepted, safe_name, type_of
from askforms.core.limits import MAX_FILE_BYTES, limit_text
from askforms.core.messages.message import Message, say

#: As an answer has it: `name`, `type`, `size` and `path`.
File = dict[str, Any]

_KEYS = {"name", "type", "size", "path"}
_by_id: dict[str, File] = {}
_ids: dict[str, str] = {}


class Refused(ValueError):
    """A file cannot be taken. Its text is for the person."""

    def __init__(self, code: str, wording: Message) -> None:
        super().__init__(wording.text())
        self.code, self.wording = code, wording

    @classmethod
    def unsaved(cls, name: str, error: OSError) -> "Refused":
        return cls("file-path", say("upload.unsaved", file=name, reason=error.strerror or "error"))


def hold(path: Path, mime: str, id: str | None = None) -> File:
    """Count a private file among those that an answer may hold."""
    file = {"name": path.name, "type": mime, "size": path.stat().st_size, "path": str(path)}
    id = id or _ids.get(str(path)) or os.urandom(16).hex()
    _by_id[id], _ids[str(path)] = file, id
    return dict(file)


def remove(path: Path) -> None:
    """Delete a private file, with the folder that it has to itself."""
    _by_id.pop(_ids.pop(str(path), ""), None)
    shutil.rmtree(path.parent, ignore_errors=True)


def by_id(id: object) -> File | None:
    file = _by_id.get(id) if isinstance(id, str) else None
    return file and dict(file)


def id_of(value: object) -> str | None:
    """The id of `value`, if it is a file that is held and has not been altered."""
    if not (isinstance(value, dict) and is_file(value)):
        return None
    id = _ids.get(value["path"], "")
    return id if _by_id.get(id) == value else None


def is_file(value: dict[str, Any]) -> bool:
    """Whether `value` has the shape of a file, held or not."""
    return value.keys() == _KEYS and isinstance(value["path"], str)


def with_files(value: Any, change: Callable[[File], Any]) -> Any:
    """A copy of an answer or a draft, with `change` applied to all that has the shape of a file."""
    if isinstance(value, list):
        return [with_files(entry, change) for entry in value]
    if not isinstance(value, dict):
        return value
    return change(value) if is_file(value) else {k: with_files(v, change) for k, v in value.items()}


def files_in(value: Any) -> list[File]:
    """The held files in an answer or a draft, at any depth."""
    found: list[File] = []
    if _by_id:
        with_files(value, found.append)
    return list(filter(id_of, found))


def new_path(name: str) -> Path:
    """A place for a file that lasts until the process ends. Its folder holds nothing else."""
    folder = _root().folder / os.urandom(8).hex()
    folder.mkdir(mode=0o700, parents=True)
    return folder / safe_name(name)


@cache
def _root() -> Snapshot:
    return Snapshot()


def admit(name: str, size: int, head: bytes, accept: tuple[str, ...]) -> str:
    """The type of a file that starts with `head`. Raises `Refused`."""
    if size > MAX_FILE_BYTES:
        raise Refused("too-big", say("upload.too-big", file=name, limit=limit_text(MAX_FILE_BYTES)))
    if not is_accepted(accept, name, mime := type_of(name, head)):
        raise Refused("type", say("upload.type", file=name, type=mime, accept=accept))
    return mime


def take(source: Path, accept: tuple[str, ...] = (), name: str | None = None) -> File:
    """Hold a copy of a file on this machine. A program may then move or change that at will."""
    name = safe_name(name or source.name)
    try:
        # Before it is opened, since opening a named pipe would wait.
        if not stat.S_ISREG((facts := source.stat()).st_mode):
            raise Refused("file-path", say("upload.not-a-file", file=str(source)))
        with source.open("rb") as stream:
            mime = admit(name, facts.st_size, stream.read(HEAD_BYTES), accept)
    except (FileNotFoundError, NotADirectoryError):
        raise Refused("file-path", say("upload.missing", file=str(source))) from None
    except Refused:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Refused("file-path", say("upload.unread", file=name, reason=reason)) from None
    path = None
    try:
        shutil.copyfile(source, path := new_path(name))
        return hold(path, mime)
    except OSError as error:
        if path is not None:
            remove(path)
        raise Refused.unsaved(name, error) from None

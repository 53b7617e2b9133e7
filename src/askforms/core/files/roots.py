"""Finding the file that a string names. It may come from a model, so it stays in the roots."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path

from askforms.core.messages.wording import closest, few, show
from askforms.core.values.text import length, trim

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\ud800-\udc7f\udd00-\udfff]")
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ]\Z|\A(?:con|prn|aux|nul|com[1-9]|lpt[1-9])(?:\.|\Z)', re.IGNORECASE
)
_USE_A_PATH = "For a file elsewhere, pass a pathlib.Path or set root"


class NotFound(Exception):
    """A string names no file that may be read. The text goes on from the string: "is not in…"."""


def split_rel(rel: str, *, platform: str = sys.platform) -> list[str]:
    """The parts of a relative file string. Raises `NotFound` if it is not one."""
    if not trim(rel) or _CONTROL.search(rel):
        raise NotFound("is not a file name: it is blank or has a control character")
    if length(rel) > 1024:
        raise NotFound("is longer than the limit of 1,024 characters for a file name")
    if _ABSOLUTE.match(rel):
        raise NotFound(f"must be relative to the root folder. {_USE_A_PATH}")
    parts = [part for part in re.split(r"[/\\]", rel) if part not in ("", ".")]
    if ".." in parts:
        raise NotFound(f'must not use ".." to leave a folder. {_USE_A_PATH}')
    if platform == "win32" and any(map(_NOT_ON_WINDOWS.search, parts)):
        raise NotFound("is not a file name that Windows allows")
    return parts


def real_path(path: str | os.PathLike[str]) -> Path:
    """`path` made absolute, through links. If the working directory is gone, it stays relative."""
    try:
        return Path(os.path.realpath(path))
    except FileNotFoundError:
        return Path(path)


class Roots:
    """The folders in which strings are looked up, in order."""

    def __init__(self, folders: Iterable[str | os.PathLike[str]]) -> None:
        self._given = folders
        self._hints_left = 20

    @cached_property
    def _folders(self) -> list[Path]:
        return list(map(real_path, self._given))

    def find(self, rel: str) -> Path:
        """The real path of `rel` in the first root that holds it. Raises `NotFound`."""
        parts = split_rel(rel)
        escaped = False
        for root in self._folders:
            if (path := _real(root.joinpath(*parts))) is not None:
                if _is_within(path, root):
                    return path
                escaped = True
        if escaped:
            raise NotFound(f"follows a link that leads out of the root folder. {_USE_A_PATH}")
        if not self._folders:
            raise NotFound("cannot be looked up, because no root folder was given")
        if not any(folder.is_absolute() for folder in self._folders):
            raise NotFound(f"cannot be looked up, as the working directory is gone. {_USE_A_PATH}")
        places = few(map(str, self._folders), len(self._folders))
        raise NotFound(f"does not exist in {places}{self._hint(parts)}")

    def _hint(self, parts: list[str]) -> str:
        self._hints_left -= 1
        for root in self._folders if parts and self._hints_left >= 0 else ():
            folder = _real(root.joinpath(*parts[:-1]))
            if folder is None or not _is_within(folder, root):
                continue
            try:
                with os.scandir(folder) as found:
                    near = closest(parts[-1], [entry.name for entry in islice(found, 300)])
            except OSError:
                continue
            if near:
                return f". Did you mean {show('/'.join([*parts[:-1], near]), 200)}?"
        return ""


def _real(path: Path) -> Path | None:
    try:
        return Path(os.path.realpath(path, strict=True))
    except (OSError, ValueError):
        return None


def _is_within(path: Path, root: Path) -> bool:
    if sys.platform == "darwin":  # On Windows, paths already compare without regard to case.
        path, root = Path(str(path).lower()), Path(str(root).lower())
    return path.is_relative_to(root)

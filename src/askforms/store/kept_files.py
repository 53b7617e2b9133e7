"""The uploaded files of remembered answers and drafts, each in a folder named for its content."""

import contextlib
import hashlib
import os
import re
import shutil
from pathlib import Path
from typing import Any

from askforms.core.files.uploads import held
from askforms.core.files.uploads.held import File
from askforms.core.files.uploads.naming import safe_name

_OWN_FOLDER = re.compile(r"[0-9a-f]{24}-[0-9a-f]{8}")


def answers_folder(store: Path, key: str) -> Path:
    """Where the files of the answers under `key` are: beside the store, to travel with it."""
    digest = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()[:16]
    return store.with_name(f"{store.name}.files") / digest


def drop_folder(folder: Path) -> None:
    """Remove kept files, and the folder around them if that leaves it empty."""
    if folder.exists():
        shutil.rmtree(folder)
        _prune(folder)


def _prune(folder: Path) -> None:
    for empty in (folder, folder.parent):
        with contextlib.suppress(OSError):
            empty.rmdir()


class KeptFiles:
    """Copies of uploaded files in `folder`. What is written names them from `base`."""

    def __init__(self, folder: Path, base: Path) -> None:
        self._folder, self._base = folder, base
        #: The copies that were made here, by the path of the original.
        self._copies: dict[str, File] = {}

    def keep(self, values: Any) -> Any:
        """`values`, with a lasting copy in place of each file. Raises `OSError`."""
        return held.with_files(values, self._copy) if held.files_in(values) else values

    def keep_only(self, values: Any) -> None:
        """Remove the copies that were made here, but for those in `values`."""
        wanted = {file["path"] for file in held.files_in(values)} if self._copies else set()
        for original, copy in list(self._copies.items()):
            if copy["path"] not in wanted:
                held.remove(Path(self._copies.pop(original)["path"]))
                _prune(self._folder)

    def written(self, values: Any) -> Any:
        """`values` as they are stored, which is the same wherever the project is checked out."""

        def relative(file: File) -> File:
            if not self._is_here(path := Path(file["path"])):
                return file
            return {**file, "path": path.relative_to(self._base).as_posix()}

        return held.with_files(values, relative) if held.files_in(values) else values

    def read(self, values: Any, *, copied: bool = False) -> Any:
        """The inverse of `written`. A file that is gone or changed is left for gate 3 to refuse."""

        def found(file: File) -> File:
            path = self._base / file["path"]
            with contextlib.suppress(OSError, ValueError):
                if (
                    self._is_here(path)
                    and path.is_file()
                    and path.parent.name[:24] == _digest(path)
                ):
                    return held.take(path) if copied else held.hold(path, str(file["type"]))
            return file

        return held.with_files(values, found) if os.path.isdir(self._folder) else values  # noqa: PTH112

    def _is_here(self, path: Path) -> bool:
        is_own = path.parent.parent == self._folder and _OWN_FOLDER.fullmatch(path.parent.name)
        return bool(is_own) and path.name == safe_name(path.name)

    def _copy(self, file: File) -> File:
        source = Path(file["path"])
        if held.id_of(file) is None or self._is_here(source):
            return file
        if file["path"] not in self._copies:
            path = self._folder / f"{_digest(source)}-{os.urandom(4).hex()}" / source.name
            try:
                path.parent.mkdir(parents=True)
                shutil.copyfile(source, path)
                with path.open("r+b") as copy:
                    os.fsync(copy.fileno())
            except BaseException:
                held.remove(path)
                raise
            self._copies[file["path"]] = held.hold(path, file["type"])
        return dict(self._copies[file["path"]])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]

"""The folder beside the store for what does not belong in git: drafts and the lock."""

import os
import shutil
import uuid
from pathlib import Path

NAME = ".askforms"


def side_folder(store: Path) -> Path:
    """The folder for `store`, made if need be. It tells git to ignore it."""
    folder = store.with_name(NAME)
    ignore = folder / ".gitignore"
    if not ignore.exists() or not ignore.stat().st_size:
        folder.mkdir(parents=True, exist_ok=True)
        ignore.write_text("# Drafts and locks of askforms.\n*\n", encoding="utf-8")
    return folder


def replace(path: Path, content: bytes, *, store: Path) -> None:
    """Write `path` so that a kill leaves either the old content or the new."""
    scratch = side_folder(store) / f"{uuid.uuid4().hex}.tmp"
    try:
        with scratch.open("xb") as file:
            if path.exists():
                shutil.copymode(path, scratch)
            file.write(content)
            file.flush()
            if path == store:  # drafts come with every pause in typing, and can't wait for a disk
                os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)

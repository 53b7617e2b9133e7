"""The folder beside the store for what does not belong in git: drafts and the lock."""

from pathlib import Path

from askforms.store.atomic import replace_file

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
    """Replace the store, or a file in its folder, leaving no scratch file where git looks."""
    # Drafts come with every pause in typing, and cannot wait for a disk.
    replace_file(path, content, scratch_in=side_folder(store), durable=path == store)

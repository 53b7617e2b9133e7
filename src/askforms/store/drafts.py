"""Drafts of asks that are not answered yet, a file each, out of git's sight."""

import hashlib
from pathlib import Path
from typing import Any

from askforms.core import json_text
from askforms.core.files.decoding import decode
from askforms.core.values.strict_json import parse_json
from askforms.store import side_folder
from askforms.store.atomic import remove_file
from askforms.store.kept_files import KeptFiles, drop_folder


class Draft:
    """The file that holds the draft of one ask."""

    def __init__(self, store: Path, key: str, fingerprint: str, *, version: int = 2) -> None:
        self._store = store
        name = _prefix(store, key) + (fingerprint if version == 1 else f"v{version}-{fingerprint}")
        self._path = store.with_name(side_folder.NAME) / f"{name}.json"
        self._files = KeptFiles(self._path.with_suffix(".files"), self._path.parent)

    def read(self) -> dict[str, Any]:
        """The draft, or an empty one if there is none that can be read."""
        try:
            if not self._path.exists():
                return {}
            draft = parse_json(decode(self._path.read_bytes()).text)
        except (OSError, ValueError):
            return {}
        # Copied, since this folder goes when the ask is answered.
        return self._files.read(draft, copied=True) if isinstance(draft, dict) else {}

    def write(self, draft: dict[str, Any]) -> None:
        """Replace the draft."""
        kept = self._files.keep(draft)
        text = json_text(self._files.written(kept))
        side_folder.replace(self._path, text.encode(), store=self._store)
        self._files.keep_only(kept)

    def drop(self) -> None:
        """Remove the draft, if there is one."""
        if self._path.exists():
            remove_file(self._path)
            drop_folder(self._path.with_suffix(".files"))


def has_v1_draft(store: Path, key: str) -> bool:
    """Whether release 0.1.0 left a draft under `key`."""
    return any(store.with_name(side_folder.NAME).glob(f"{_prefix(store, key)}[!v]*.json"))


def drop_drafts(store: Path, key: str) -> None:
    """Remove the drafts of every ask under `key`."""
    for path in store.with_name(side_folder.NAME).glob(f"{_prefix(store, key)}*.json"):
        remove_file(path)
        drop_folder(path.with_suffix(".files"))


def _prefix(store: Path, key: str) -> str:
    return f"draft-{hashlib.sha256(json_text([store.name, key]).encode()).hexdigest()[:16]}-"

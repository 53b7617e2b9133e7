"""The files of several snapshots, under one set of indexes."""

from collections.abc import Mapping
from typing import Any

from askforms.core.files.snapshot import FileEntry, Snapshot


class Shelf(Snapshot):
    """By index, the snapshot that holds a file and its entry there. It has no folder itself."""

    def __init__(self, places: Mapping[int, tuple[Snapshot, FileEntry]]) -> None:
        self.places = places

    def __getstate__(self) -> dict[str, Any]:
        return {"places": self.places}

    def read(self, index: int, start: int, size: int) -> bytes:
        snapshot, entry = self.places[index]
        return snapshot.read(entry.index, start, size)

    def read_rendition(
        self, entry: FileEntry, name: str, start: int, size: int
    ) -> tuple[bytes, int]:
        snapshot, own = self.places[entry.index]
        return snapshot.read_rendition(own, name, start, size)

    def discard(self) -> None:
        for snapshot in {snapshot for snapshot, _ in self.places.values()}:
            snapshot.discard()

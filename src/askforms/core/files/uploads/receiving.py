"""Putting together the files of one ask, from chunks that may be repeated, late or out of order."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askforms.core.files.uploads import held
from askforms.core.files.uploads.held import File, Refused
from askforms.core.files.uploads.naming import safe_name
from askforms.core.limits import MAX_ALL_FILES_BYTES, MAX_FILES, limit_text
from askforms.core.messages.message import say

#: Small enough for progress to show on a slow line, and for any proxy.
CHUNK_BYTES = 2**19


@dataclass
class _Arrival:
    path: Path
    mime: str
    size: int
    missing: set[int]


class Uploads:
    """The files that have been sent to an ask. Those that its answer does not hold go with it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._arrivals: dict[str, _Arrival] = {}
        self._dropped: set[str] = set()
        self._bytes = 0
        self._closed = False

    def receive(
        self, id: str, name: str, size: int, index: int, chunk: bytes, accept: tuple[str, ...] = ()
    ) -> File | None:
        """Take a chunk, and return the file if it is whole. Chunk 0 comes before any other.

        Raises `Refused`.
        """
        name = safe_name(name)
        with self._lock:
            arrival = self._arrivals.get(id)
            is_new = index == 0 and id not in self._dropped and not held.by_id(id)
            if self._closed or not (arrival or is_new):
                raise Refused("file-path", say("upload.gone", file=name))
            try:
                arrival = arrival or self._begin(id, name, size, chunk, accept)
                if index in arrival.missing:
                    self._write(id, arrival, index, chunk)
            except OSError as error:
                self._remove(id)
                raise Refused.unsaved(name, error) from None
            return held.by_id(id)

    def drop(self, id: str) -> None:
        """The person has cancelled or removed a file.

        A whole one stays until its room is needed, since another tab or entry may still list it.
        """
        with self._lock:
            self._dropped.add(id)
            if id in self._arrivals and self._arrivals[id].missing:
                self._remove(id)

    def spare(self, values: Any) -> None:
        """Let the files in an answer outlast the ask."""
        with self._lock:
            for file in held.files_in(values) if self._arrivals else ():
                self._arrivals.pop(held.id_of(file) or "", None)

    def discard(self) -> None:
        with self._lock:
            self._closed = True
            for id in list(self._arrivals):
                self._remove(id)

    def _begin(
        self, id: str, name: str, size: int, head: bytes, accept: tuple[str, ...]
    ) -> _Arrival:
        mime = held.admit(name, size, head, accept)
        if not self._has_room(size):
            for dropped in self._dropped:
                self._remove(dropped)
        if not self._has_room(size):
            limit = limit_text(MAX_ALL_FILES_BYTES)
            raise Refused("too-big", say("upload.no-room", file=name, limit=limit, most=MAX_FILES))
        chunks = set(range(max(1, -(-size // CHUNK_BYTES))))
        arrival = self._arrivals[id] = _Arrival(held.new_path(name), mime, size, chunks)
        self._bytes += size
        arrival.path.touch()
        return arrival

    def _has_room(self, size: int) -> bool:
        return self._bytes + size <= MAX_ALL_FILES_BYTES and len(self._arrivals) < MAX_FILES

    def _write(self, id: str, arrival: _Arrival, index: int, chunk: bytes) -> None:
        start = index * CHUNK_BYTES
        if len(chunk) != min(CHUNK_BYTES, arrival.size - start):
            self._remove(id)
            raise Refused("file-path", say("upload.changed", file=arrival.path.name))
        with arrival.path.open("r+b") as file:
            file.seek(start)
            file.write(chunk)
        arrival.missing.remove(index)
        if not arrival.missing:
            held.hold(arrival.path, arrival.mime, id)

    def _remove(self, id: str) -> None:
        if (arrival := self._arrivals.pop(id, None)) is not None:
            self._bytes -= arrival.size
            held.remove(arrival.path)

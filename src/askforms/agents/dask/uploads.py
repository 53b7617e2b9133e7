"""Carrying uploaded files from the notebook to the worker that asked for them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from askforms.core.files.uploads import held
from askforms.core.files.uploads.held import File, Refused
from askforms.core.files.uploads.receiving import CHUNK_BYTES
from askforms.core.messages.message import Message, say
from askforms.pending import Pending

_BATCH_BYTES = 32 * CHUNK_BYTES

#: The worker's file once it is whole, and why not if it cannot be taken.
Receipt = tuple[File | None, Message | None]


class Courier:
    """In the notebook. `call` gives the worker's reply, or `None` if its ask is over."""

    def __init__(self, call: Callable[..., Receipt | None]) -> None:
        self._call = call
        #: By the path here, so that a refused answer does not send its files again.
        self._sent: dict[str, File] = {}

    def deliver(self, values: Any) -> Any:
        """`values`, with the worker's copy in place of each file. Raises `Refused`."""
        return held.with_files(values, self._copy) if held.files_in(values) else values

    def _copy(self, file: File) -> File:
        if held.id_of(file) is not None and file["path"] not in self._sent:
            try:
                self._send(file)
            except OSError:
                raise Refused("file-path", say("upload.gone", file=file["name"])) from None
        return self._sent.get(file["path"], file)

    def _send(self, file: File) -> None:
        id, name, size = os.urandom(16).hex(), file["name"], file["size"]
        with Path(file["path"]).open("rb") as stream:
            for start in range(0, size or 1, _BATCH_BYTES):
                receipt = self._call("upload", id, name, size, start, stream.read(_BATCH_BYTES))
                if receipt is None:
                    return
                copy, refusal = receipt
                if refusal is not None:
                    raise Refused("file-path", refusal)
                if copy is not None:
                    self._sent[file["path"]] = copy


def take_batch(
    pending: Pending, id: str, name: str, size: int, start: int, batch: bytes
) -> Receipt:
    """On the worker."""
    try:
        for at in range(0, len(batch) or 1, CHUNK_BYTES):
            index, chunk = (start + at) // CHUNK_BYTES, batch[at : at + CHUNK_BYTES]
            file = pending.ask.uploads.receive(id, name, size, index, chunk)
    except Refused as refused:
        return None, refused.wording
    return file, None

"""Hands the page a chunk of a snapshot, which it names by index and never by path."""

from collections.abc import Mapping
from typing import NamedTuple

from askforms.core import Ask
from askforms.core.files.renditions import RENDITIONS
from askforms.core.messages.message import say

#: Well under the 10 MiB at which some servers and proxies drop a websocket.
MAX_CHUNK_BYTES = 2**20


class Chunk(NamedTuple):
    content: bytes
    #: The size of the whole, where that is a rendition and so is not in the view.
    whole: int | None = None


def read_chunk(ask: Ask, request: Mapping[str, object]) -> Chunk:
    """What a `file` request asks for. A `ValueError` says why not, for the person."""
    index, offset, length = (_count(request, key) for key in ("index", "offset", "length"))
    length, rendition = min(length, MAX_CHUNK_BYTES), request.get("rendition")
    try:
        if rendition is None:
            chunk = Chunk(ask.read_file(index, offset, length))
        elif isinstance(rendition, str) and rendition in RENDITIONS:
            chunk = Chunk(*ask.read_rendition(index, rendition, offset, length))
        else:
            raise ValueError("A file has no such rendition.")
    except IndexError:
        raise ValueError("This form has no such file.") from None
    except FileNotFoundError:
        raise ValueError(say("file.gone").text()) from None
    except OSError as error:
        raise ValueError(say("file.unusable", reason=str(error.strerror)).text()) from None
    if not chunk.content and chunk.whole != 0:
        raise ValueError(say("file.short").text())
    return chunk


def _count(request: Mapping[str, object], key: str) -> int:
    value = request.get(key)
    if type(value) is not int or value < 0:
        raise ValueError(f"A request for a file needs a whole number as its {key}.")
    return value

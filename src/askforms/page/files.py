"""Hands the page a chunk of a snapshot, which it names by index and never by path."""

from collections.abc import Mapping

from askforms.core import Ask

#: Well under the 10 MiB at which some servers and proxies drop a websocket.
MAX_CHUNK_BYTES = 2**20


def read_chunk(ask: Ask, request: Mapping[str, object]) -> bytes:
    """The bytes that a `file` request asks for. A `ValueError` says why not, for the person."""
    index, offset, length = (_count(request, key) for key in ("index", "offset", "length"))
    try:
        chunk = ask.read_file(index, offset, min(length, MAX_CHUNK_BYTES))
    except IndexError:
        raise ValueError("This form has no such file.") from None
    except OSError:
        raise ValueError("The copy of this file is gone.") from None
    if not chunk:
        raise ValueError("The copy of this file ends early.")
    return chunk


def _count(request: Mapping[str, object], key: str) -> int:
    value = request.get(key)
    if type(value) is not int or value < 0:
        raise ValueError(f"A request for a file needs a whole number as its {key}.")
    return value

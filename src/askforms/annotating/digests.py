"""What an item consists of, as a digest. A change here makes everybody label their items again."""

import contextlib
import hashlib
import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from askforms.authoring.values import foreign
from askforms.store.identity.values import Hasher, Token

_ID_LENGTH = 16
_PLAIN = frozenset({str, int, bool, type(None)})
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class NoContent(Exception):
    """An item holds something that cannot be told from another of its kind. The text says what."""


def content_id(item: object) -> str:
    """The id of an item that was given none. Raises `NoContent`."""
    doubts: list[str] = []
    token = item if type(item) is str else _token(item, doubts)
    if doubts:
        raise NoContent(doubts[0])
    return _digest(token)[:_ID_LENGTH]


def fingerprint(item: object, files: Iterable[Path] = ()) -> str:
    """The digest of an item, and of the content of the files that it names."""
    contents = list(map(_file_digest, files))
    return _digest(["files", _token(item, []), contents] if contents else _token(item, []))


def _digest(token: Token) -> str:
    text = f"'{token}" if type(token) is str else _encode(token)
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _token(value: Any, doubts: list[str]) -> Token:
    """The same for a row of either library, and whatever dtype the other rows force on it."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is float:
        return None if math.isnan(value) else int(value) if value.is_integer() else value
    if kind is dict and all(type(key) is str for key in value):
        return {key: _token(value[key], doubts) for key in sorted(value)}
    if kind in (list, tuple):
        return ["list", *(_token(one, doubts) for one in value)]
    if foreign.is_a(value, "numpy", "ndarray") and value.ndim == 1 and value.dtype.kind in "biufOU":
        return _token(value.tolist(), doubts)
    hasher = Hasher(as_json=True)
    token = hasher.token(value)
    doubts += hasher.unproven
    return token


def _file_digest(path: Path) -> str | None:
    with contextlib.suppress(OSError, ValueError):  # Showing it will say what is wrong.
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None

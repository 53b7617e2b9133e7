"""A websocket message: one JSON object, and in a binary one a line feed and a buffer after it."""

import json
import math
from typing import Any, NamedTuple, NoReturn, TypeGuard

from askforms.inbox.limits import MAX_DEPTH

#: The close codes of a websocket, by the reason that its last message gives.
CLOSE_CODES = {
    "malformed": 4400,
    "signed-out": 4401,
    "revoked": 4403,
    "no-poll": 4404,
    "too-slow": 4408,
    "too-large": 4413,
    "too-fast": 4429,
    "too-many": 4429,
    "fault": 1011,
}


class Refusal(Exception):
    """Why a message, or a whole connection, is not taken. It quotes nothing that was sent."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Frame(NamedTuple):
    content: dict[str, Any]
    buffer: bytes | None
    size: int


def to_json(value: object) -> bytes:
    """Compact UTF-8. Half a surrogate pair, which that cannot hold, becomes JSON's escape."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def from_json(text: str | bytes) -> Any:
    """A value that `to_json` can write again."""
    try:
        value = json.loads(text, parse_constant=_no_number, parse_float=_finite)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Refusal("malformed", "A message must be strict JSON.") from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (nested := [one for one in level if type(one) in (dict, list)]):
            return value
        level = [part for one in nested for part in (one.values() if type(one) is dict else one)]
    raise _too_deep()


def read_frame(data: str | bytes) -> Frame:
    """Stricter than a job's `unpack`, since what is read here goes on to others."""
    header, _, buffer = data.partition(b"\n") if isinstance(data, bytes) else (data, None, None)
    if not isinstance(content := from_json(header), dict):
        raise Refusal("malformed", "A message must be a JSON object.")
    return Frame(content, buffer, len(data))


def is_count(value: object) -> TypeGuard[int]:
    """Whether it is a whole number that both JavaScript and SQLite hold exactly."""
    return type(value) is int and 0 <= value < 2**53


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _no_number(text)


def _no_number(_: str) -> NoReturn:
    raise ValueError


def _too_deep() -> Refusal:
    return Refusal("too-large", f"A message may be nested at most {MAX_DEPTH} levels deep.")

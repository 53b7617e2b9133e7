"""The messages between a job and the inbox. docs/protocol.md explains them.

The job opens a websocket to `JOB_PATH` under the inbox's address. It sends the key as a bearer
token, and in `JOB_HEADER` a secret of its own, which alone proves whose an ask is.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

#: Raised with any change, here or in a page's view, that the other end would misread.
PROTOCOL = 1
JOB_PATH = "ws/job"
#: A poll has a connection of its own.
POLL_PATH = "ws/poll"
JOB_HEADER = "Askforms-Job"
MAX_FRAME_BYTES = 64 * 2**20


class About(TypedDict):
    """What the inbox lists of an ask."""

    #: Random, and the same after every reconnect.
    ask: str
    title: str
    agent: str | None
    program: str
    host: str
    to: list[str] | None
    #: Seconds since it was asked. The two clocks need not agree.
    waited: float


class Post(About):
    """Sent for each open ask on every new connection, and when a live part has changed."""

    type: Literal["post"]
    snapshot: dict[str, Any]


class End(About):
    """Sent on every new connection until `Ended` comes. The inbox may never have had the `Post`."""

    type: Literal["end"]
    status: Literal["answered", "declined", "timed-out", "closed"]
    by: str | None
    #: `job` is its notebook or terminal. `None` if nobody answered or declined.
    where: Literal["inbox", "job", "auto"] | None
    receipt: str | None


class Relayed(TypedDict):
    """A message of the ask's `PageSession`, in either direction."""

    type: Literal["message"]
    ask: str
    message: Mapping[str, Any]
    #: Towards the job: who is signed in on the page that sent it.
    by: NotRequired[str | None]


class Welcome(TypedDict):
    """The inbox's first message. Every later protocol keeps these keys."""

    type: Literal["welcome"]
    protocol: int
    #: Its release of askforms.
    version: str
    #: What links start with, ending in a slash, if `--url` was given.
    url: NotRequired[str | None]


class Posted(TypedDict):
    type: Literal["posted"]
    ask: str
    #: The names in `to` that have no link to sign in with.
    uninvited: list[str]


class Refused(TypedDict):
    """The inbox will not show this ask. `message` names the limit, for the job's author."""

    type: Literal["refused"]
    ask: str
    message: str
    #: For a limit of rate: the seconds after which to post again.
    retry_after: NotRequired[float]


class Ended(TypedDict):
    """Answers every `End`, also one that the inbox does not keep."""

    type: Literal["ended"]
    ask: str


class Fault(TypedDict):
    """Why the inbox is about to close the connection."""

    type: Literal["error"]
    message: str


ToInbox = Post | End | Relayed
ToJob = Welcome | Posted | Refused | Ended | Relayed | Fault


def pack(message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> str | bytes:
    """A text frame of JSON; or with a buffer, a binary frame of that, a line feed and the bytes."""
    text = json.dumps(message, separators=(",", ":"), ensure_ascii=False)
    head = text.encode(errors="backslashreplace")  # which is JSON's escape for a lone surrogate
    return b"\n".join([head, buffers[0]]) if buffers else head.decode()


def unpack(frame: str | bytes) -> tuple[dict[str, Any], list[bytes]]:
    """The message in a frame, and its buffers. Raises `ValueError` if it holds none."""
    head, *buffers = frame.split(b"\n", 1) if isinstance(frame, bytes) else [frame]
    try:
        message = json.loads(head)
    except RecursionError:
        raise ValueError("The message is nested too deeply.") from None
    if not isinstance(message, dict):
        raise ValueError("A message must be a JSON object.")
    return message, [buffer for buffer in buffers if isinstance(buffer, bytes)]

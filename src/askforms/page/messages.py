"""The messages between a page and its `PageSession`. docs/protocol.md explains them.

js/src/form/channel.ts has the same types, and both run the cases in tests/cases/protocol.json.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict, TypeGuard, cast

from askforms.pending import Status

#: A field's name, then for a field with rows the row's id and the part of the row.
Path = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """One value of the draft. Of two changes to a path, the later `at` wins."""

    path: Path
    value: Any
    at: int
    #: For a live field, the revision since which its values had meant what they did.
    of: int | None = None


@dataclass(frozen=True)
class Origin:
    """Which page ends the ask, when, and which version of the draft it was showing."""

    page: int
    at: int
    seen: int


@dataclass(frozen=True)
class Hello:
    """Asks for the `State`."""


@dataclass(frozen=True)
class Sync:
    """Changes the draft, and asks what has changed since the version that the page has `seen`."""

    page: int
    seen: int
    changes: tuple[Change, ...]


@dataclass(frozen=True, repr=False)
class Submit:
    answer: object
    origin: Origin | None
    #: The one that the person saw, if the form has live parts.
    revision: int | None = None


@dataclass(frozen=True, repr=False)
class Revise:
    """Asks for the live parts that `values` lead to, for a page that has `revision`."""

    revision: int
    values: Mapping[str, object]
    #: To live fields, since a part that changes must take them along.
    changes: tuple[Change, ...]
    origin: Origin


@dataclass(frozen=True)
class Decline:
    reason: str | None
    origin: Origin | None


@dataclass(frozen=True)
class Dismiss:
    origin: Origin | None


@dataclass(frozen=True)
class FileRequest:
    arguments: Mapping[str, object]


@dataclass(frozen=True)
class ModuleRequest:
    hash: str


@dataclass(frozen=True)
class WidgetRequest:
    """For one of the `requests` in the definition of the widget that draws `item`."""

    item: str
    name: str
    arguments: Mapping[str, object]


Ending = Submit | Decline | Dismiss
Request = FileRequest | ModuleRequest | WidgetRequest
FromPage = Hello | Sync | Revise | Ending | Request


class State(TypedDict):
    kind: Literal["state"]
    id: int | None
    status: Status
    time_left: float | None
    receipt: str | None
    version: int
    #: How a question of a quiz stands.
    remark: NotRequired[dict[str, Any]]


class DraftChanges(TypedDict):
    kind: Literal["draft"]
    id: int | None
    since: int
    version: int
    changes: list[dict[str, Any]]


class Revised(TypedDict):
    kind: Literal["revision"]
    id: int | None
    #: Whether the values were not followed, because the draft has newer ones.
    behind: bool
    revision: dict[str, Any]


class Reply(TypedDict):
    kind: Literal["reply"]
    id: int | None
    problems: list[dict[str, Any]]


class Response(TypedDict):
    kind: Literal["response"]
    id: int | None
    error: NotRequired[str]
    #: The size of the whole rendition that the buffer is a part of.
    bytes: NotRequired[int]


#: Every page hears each. `id` is that of the message answered, or `None` if nobody asked.
ToPage = State | DraftChanges | Revised | Reply | Response


def request_id(content: Mapping[str, Any]) -> int | None:
    """The id that the answer must carry. In a submit it may be called `attempt`."""
    found = content.get("id", content.get("attempt"))
    return found if type(found) is int else None


def parse(content: Mapping[str, Any]) -> FromPage | None:
    """The message that `content` is, or `None` if it is none of ours."""
    match content:
        case {"kind": "hello"}:
            return Hello()
        case {"kind": "sync", "page": page, "seen": seen, "changes": list(changes)}:
            if _is_count(page) and _is_count(seen):
                return Sync(page, seen, tuple(filter(None, map(_change, changes))))
        case {"kind": "submit", "answer": answer}:
            seen = content.get("revision")
            return Submit(answer, _origin(content), seen if _is_count(seen) else None)
        case {"kind": "revise", "revision": seen, "values": dict(values), "changes": list(changes)}:
            if _is_count(seen) and (origin := _origin(content)):
                return Revise(seen, values, tuple(filter(None, map(_change, changes))), origin)
        case {"kind": "decline"} if isinstance(reason := content.get("reason"), str | None):
            return Decline(reason, _origin(content))
        case {"kind": "dismiss"}:
            return Dismiss(_origin(content))
        case {"kind": "file"}:
            return FileRequest(content)
        case {"kind": "module", "hash": str(digest)}:
            return ModuleRequest(digest)
        case {"kind": "widget", "item": str(item), "name": str(name), "arguments": dict(given)}:
            return WidgetRequest(item, name, given)
    return None


def _change(content: object) -> Change | None:
    match content:
        case {"path": [_, *_] as path, "value": value, "at": at} if _is_count(at):
            if all(isinstance(step, str) for step in path):
                of = cast(dict[str, object], content).get("of")
                return Change(tuple(path), value, at, of if _is_count(of) else None)
    return None


def _origin(content: Mapping[str, Any]) -> Origin | None:
    """A client that keeps no draft has none to give."""
    page, at, seen = (content.get(key) for key in ("page", "at", "seen"))
    return Origin(page, at, seen) if _is_count(page) and _is_count(at) and _is_count(seen) else None


def _is_count(value: object) -> TypeGuard[int]:
    """Whether it is a whole number that JavaScript can still count on from."""
    return type(value) is int and 0 <= value < 2**52

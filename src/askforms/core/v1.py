"""The `v1` flag, under which a call compiles exactly as it did for version 1 of the answers store.

A line of that version holds a digest of the *compiled* form. To find it, the store compiles the
call a second time under this flag. That form is only hashed, and never shown. So a change to what
a call compiles to keeps the old way beside it, always in this style:

    if v1.active():
        return _cards_v1(rows)
"""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

_unseen: ContextVar[list[str] | None] = ContextVar("askforms_v1", default=None)


def active() -> bool:
    """Whether the form that is being compiled must come out as it did in release 0.1.0."""
    return _unseen.get() is not None


def blind_to(what: str) -> None:
    """Note data of the caller's that such a form leaves out, so that its digest proves no match."""
    if (unseen := _unseen.get()) is not None:
        unseen.append(what)


@contextlib.contextmanager
def compiling() -> Iterator[list[str]]:
    """Set the flag. The list gathers what `blind_to` is told."""
    unseen: list[str] = []
    token = _unseen.set(unseen)
    try:
        yield unseen
    finally:
        _unseen.reset(token)

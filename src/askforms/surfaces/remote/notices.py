"""When to send a notice: once for a burst of asks, and never in the caller's thread."""

import atexit
import math
import os
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from askforms.pending import Pending
from askforms.surfaces.remote import stderr
from askforms.surfaces.remote.audience import Audience, Target
from askforms.surfaces.remote.sending import send
from askforms.threads import background_thread

#: Seconds with no new ask and no answer, after which a burst is over.
QUIET = 30.0
#: An ask that follows an answer within so many seconds is seen by whoever gave that.
AT_ONCE = 2.0
#: One that comes later in the burst gets a notice of its own, once it has waited so many seconds.
REMINDER = 30.0
#: Seconds in which an ask that is in no inbox has found out whether anybody can answer it.
SETTLING = 0.25
#: Seconds for which a process that exits waits for the notices that are on their way.
EXIT_PATIENCE = 3.0


class Listing(Protocol):
    """An ask's place in the inbox."""

    heard: threading.Event
    was_listed: bool

    @property
    def url(self) -> str | None: ...


@dataclass
class _Burst:
    #: Held, so that no other function gets the ids that its key has.
    target: Target = field(repr=False)
    waiting: dict[Pending, Listing | None] = field(default_factory=dict)
    #: Set when none waits any more. The next ask brings a new one.
    emptied: threading.Event = field(default_factory=threading.Event)
    is_told: bool = False
    active: float = -math.inf
    answered: float = -math.inf


_bursts: dict[Hashable, _Burst] = {}
_lock = threading.RLock()
_sending: set[threading.Thread] = set()


def announce(pending: Pending, audience: Audience, listing: Listing | None = None) -> None:
    """Have each target hear that an ask waits, unless it has just heard of another."""
    for target in audience.targets():
        key = _identity(target), audience.to
        with _lock:
            now = time.monotonic()
            for old in [key for key, burst in _bursts.items() if now - burst.active > QUIET]:
                del _bursts[old]
            burst = _bursts.setdefault(key, _Burst(target))
            if not burst.waiting:
                burst.emptied = threading.Event()
                if not burst.is_told:
                    _start(_tell, burst, burst.emptied, pending, listing)
                elif now - burst.answered > AT_ONCE:
                    _start(_remind, burst, burst.emptied, burst.answered)
            burst.active, burst.waiting[pending] = now, listing
        pending.on_settled(partial(_leave, key, burst))


def _leave(key: Hashable, burst: _Burst, pending: Pending) -> None:
    with _lock:
        del burst.waiting[pending]
        if not burst.waiting:
            burst.emptied.set()
        answer = pending.answer
        if pending.status == "declined" or (answer is not None and answer.source == "person"):
            burst.active = burst.answered = time.monotonic()
            _bursts.setdefault(key, burst)


def _tell(
    burst: _Burst, emptied: threading.Event, pending: Pending, listing: Listing | None
) -> None:
    """Send the burst's notice, once it is known that the ask waits and that its link works."""
    if listing is not None:
        listing.heard.wait()
    is_listed = listing is not None and listing.was_listed
    if not is_listed:
        emptied.wait(SETTLING)
    with _lock:
        if burst.is_told or (emptied.is_set() and not is_listed):
            return
        burst.is_told = True
        about = (pending, listing) if is_listed else next(iter(burst.waiting.items()))
    _send(burst, *about)


def _remind(burst: _Burst, emptied: threading.Event, answered: float) -> None:
    """Whoever had the last notice may have come and gone. If so, these asks need their own."""
    emptied.wait(REMINDER)
    with _lock:
        if emptied.is_set() or burst.answered != answered:
            return
        about = next(iter(burst.waiting.items()))
    _send(burst, *about)


def _start(run: Callable[..., None], *arguments: object) -> None:
    try:
        background_thread(partial(run, *arguments), "askforms-notice").start()
    except RuntimeError:
        stderr.warn("notify= sends nothing here, since no thread can be started.")


def _send(burst: _Burst, pending: Pending, listing: Listing | None) -> None:
    _sending.add(thread := threading.current_thread())
    try:
        send(burst.target, pending.ask, listing.url if listing else None)
    finally:
        _sending.discard(thread)


@atexit.register
def _finish() -> None:
    deadline = time.monotonic() + EXIT_PATIENCE
    for thread in _sending.copy():
        thread.join(max(0, deadline - time.monotonic()))


def _identity(target: Target) -> Hashable:
    """The same for a lambda or a bound method that a loop makes anew for each ask."""
    if isinstance(target, str):
        return target
    function = getattr(target, "__func__", target)
    parts = (
        getattr(target, "__self__", None),
        getattr(function, "__globals__", None),
        *(getattr(function, "__closure__", None) or ()),
        *(getattr(function, "__defaults__", None) or ()),
    )
    code = getattr(function, "__code__", function)
    return target.__name__ if type(target) is type(print) else id(code), *map(id, parts)


def _start_afresh() -> None:
    global _lock
    _lock = threading.RLock()
    _bursts.clear()
    _sending.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)

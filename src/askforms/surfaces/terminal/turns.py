"""There is one keyboard, so asks from several threads or tasks take turns at it."""

import atexit
import contextlib
import signal
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from askforms.pending import Pending

_POLL_SECONDS = 0.05


@dataclass(eq=False)
class Turn:
    """An ask's place in the line."""

    pending: Pending
    #: The thread that the ask blocks. An awaited ask blocks none.
    blocks: threading.Thread | None


_line: list[Turn] = []
_moved = threading.Condition()
_talking = threading.local()


@contextlib.contextmanager
def in_line(pending: Pending, *, blocks: threading.Thread | None) -> Iterator[Turn]:
    """Hold a place in the line."""
    turn = Turn(pending, blocks)
    with _moved:
        # An ask made by another's `check` goes first, or each would wait for the other.
        _line.insert(0 if getattr(_talking, "now", False) else len(_line), turn)
    try:
        yield turn
    finally:
        _leave(turn)


@contextlib.contextmanager
def at_the_front(turn: Turn) -> Iterator[None]:
    """Wait until those ahead are done, or the ask has settled or timed out."""
    while turn.pending.status == "open":
        with _moved:
            if _line[:1] == [turn]:
                break
            _moved.wait(_POLL_SECONDS)
        turn.pending.attend()
    was, _talking.now = getattr(_talking, "now", False), True
    try:
        yield
    finally:
        _talking.now = was
        # Left here, since a blocking ask further back may be holding up this one's event loop.
        _leave(turn)


def waiting() -> int:
    """How many asks stand behind the one at the front."""
    return sum(turn.pending.status == "open" for turn in _line[1:])


def interrupt_all() -> None:
    """Do what Ctrl-C does: interrupt the main thread, and end every ask in the line."""
    turns, main = _line.copy(), threading.main_thread()
    # A prompt reads Ctrl-C as a key, so the terminal has sent no signal.
    if not any(turn.blocks is main for turn in turns) and main.ident is not None:
        if hasattr(signal, "pthread_kill"):
            signal.pthread_kill(main.ident, signal.SIGINT)
        else:
            signal.raise_signal(signal.SIGINT)
    for turn in reversed(turns):
        turn.pending.close(KeyboardInterrupt())


@atexit.register
def close_all() -> None:
    """End every ask. A daemon thread cut off at a prompt would leave the shell with no echo."""
    for turn in reversed(_line.copy()):
        turn.pending.close(SystemExit())
    with _moved:
        _moved.wait_for(lambda: not _line, timeout=2)


def _leave(turn: Turn) -> None:
    with _moved:
        if turn in _line:
            _line.remove(turn)
        _moved.notify_all()

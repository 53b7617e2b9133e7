"""Show an open poll wherever the teacher is, until it closes. Then show what it leaves."""

import contextlib
import functools
import sys

from askforms.core.messages.message import say
from askforms.core.render.escape import one_line
from askforms.errors import NobodyThere
from askforms.page.receipt import receipt
from askforms.pending import Pending
from askforms.surfaces import Surface, has_page
from askforms.surfaces.remote import stderr
from askforms.surfaces.terminal import TerminalSurface
from askforms.teaching.polls.board import Board

#: Python acts on a signal only once the main thread wakes, which on Windows a signal does not do.
_LONGEST_SLEEP = 0.5
_SCRIPT_IT = "or script it with askforms.testing.answering."
_NO_SERVER = (
    "Nobody can vote: Python in a browser, as in JupyterLite, cannot take the voters' "
    f"connections. Run the poll in JupyterLab or a terminal, {_SCRIPT_IT}"
)
_NO_LINK = (
    "Nobody can vote: Voila draws its page after the cells have ended, so nobody would see the "
    "link. Call poll in a button's callback."
)
_NO_CLOSE = (
    "Nobody could close this poll, since {}. Pass timeout=, or run it in JupyterLab or a "
    f"terminal, {_SCRIPT_IT}"
)


def can_be_held(surface: Surface, timeout: float | None) -> bool:
    """False where a notebook is being published. Raises `NobodyThere` if it could never end."""
    if sys.platform == "emscripten":
        raise NobodyThere(_NO_SERVER)
    if has_page(surface) or (isinstance(surface, TerminalSurface) and surface.has_person):
        return True
    cause = "this program has neither a terminal nor a page"
    if _is_notebook(surface):
        from askforms.surfaces.notebook.hosts import in_marimo, in_voila, is_unseen

        if in_voila():
            raise NobodyThere(_NO_LINK)
        if is_unseen():
            return timeout is not None
        cause = "marimo delivers no click while a cell runs" if in_marimo() else cause
    if timeout is None:
        raise NobodyThere(_NO_CLOSE.format(cause))
    return True


def hold(board: Board, surface: Surface) -> None:
    """Return once the board's ask has settled, with its receipt shown. Stop is raised."""
    pending = board.pending
    line = say("poll.link", link=board.link).text()
    with contextlib.suppress(AttributeError, OSError, ValueError):  # It is missing or closed.
        print(one_line(line), flush=True)
    if pending.time_left() is not None:
        pending.on_nobody = lambda _: None  # The voters are there, whether or not a teacher is.
    if has_page(surface):
        surface.wait(pending)
        return
    try:
        if isinstance(surface, TerminalSurface) and surface.has_person:
            from askforms.teaching.polls.terminal import hold_in_terminal

            surface.wait(pending, talk=functools.partial(hold_in_terminal, board))
        else:
            if _is_notebook(surface) and "marimo" not in sys.modules:
                stderr.tell(line)  # for papermill's log
            _sleep(board)
    finally:
        pending.submit({})
        show_result(pending, surface)


def show_result(pending: Pending, surface: Surface) -> None:
    if isinstance(surface, TerminalSurface):
        for line in receipt(pending)["text/plain"].split("\n"):
            surface.say(line)
    elif _is_notebook(surface) or getattr(surface, "is_scripted", False):
        surface.wait(pending)


def _sleep(board: Board) -> None:
    told: list[str] = []
    while (left := board.pending.time_left()) != 0 and board.pending.status == "open":
        notes = board.notes
        for note in (note for note in notes if note not in told):
            stderr.tell(note)
        told = notes
        board.pending.join(min(left or _LONGEST_SLEEP, _LONGEST_SLEEP))


def _is_notebook(surface: Surface) -> bool:
    return type(surface).__module__.startswith("askforms.surfaces.notebook.")

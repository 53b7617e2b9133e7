"""Find out whether a person is at a terminal, and if so hand the ask to the dialogue."""

import asyncio
import contextlib
import contextvars
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TextIO

from askforms.core import project_form
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.messages.message import say
from askforms.core.render.escape import escape_controls, one_line
from askforms.core.values.text import cut
from askforms.errors import NobodyThere, away_from_kernel, nobody_there
from askforms.pending import Pending
from askforms.surfaces.terminal import turns, windows

if TYPE_CHECKING:
    from askforms.surfaces.terminal.commands import Series
    from askforms.surfaces.terminal.console import Console

Talk = Callable[["Console"], None]


class TerminalSurface:
    """Reads `keyboard`, by default standard input, and talks on `screen`, or standard error."""

    attends = True

    def __init__(self, *, keyboard: TextIO | None = None, screen: TextIO | None = None) -> None:
        self._keyboard = sys.stdin if keyboard is None else keyboard
        self._screen = sys.stderr if screen is None else screen

    @property
    def has_person(self) -> bool:
        return why_nobody(self._keyboard, self._screen) is None

    def wait(
        self, pending: Pending, series: "Series | None" = None, talk: Talk | None = None
    ) -> None:
        """Hold the dialogue in this thread, or `talk` in its place, once earlier asks are done."""
        if self._can_ask(pending):
            with turns.in_line(pending, blocks=threading.current_thread()) as turn:
                self._take(turn, series, talk)
        self._note(pending)

    async def wait_async(self, pending: Pending) -> None:
        """Hold the dialogue in a thread of its own.

        On the event loop it would stall for good as soon as another task made a blocking ask.
        """
        if self._can_ask(pending):
            with turns.in_line(pending, blocks=None) as turn:
                over = asyncio.wrap_future(self._take_in_thread(turn))
                try:
                    await asyncio.shield(over)
                except asyncio.CancelledError as error:
                    pending.close(error)
                    await asyncio.shield(over)  # The terminal is back to normal only then.
                    raise
        self._note(pending)

    def say(self, line: str) -> None:
        """Tell the person something between two asks."""
        self._print(one_line(line))

    def _can_ask(self, pending: Pending) -> bool:
        """Whether to hold a dialogue. If not, the ask has settled or knows that nobody is here."""
        if pending.status != "open":
            return False
        if pending.ask.needs_kernel:
            pending.reaches_nobody(away_from_kernel(pending.ask))
        elif cause := why_nobody(self._keyboard, self._screen):
            pending.reaches_nobody(nobody_there(cause))
        elif pending.ask.surface == "web":
            verdict = say("terminal.graphical")
            shown = escape_controls(project_form(pending.ask))
            self._print(f"{shown}\n\n{verdict.text(pending.ask.locale)}")
            pending.reaches_nobody(NobodyThere(verdict.text(ENGLISH)))
        else:
            return True
        return False

    def _take(
        self, turn: turns.Turn, series: "Series | None" = None, talk: Talk | None = None
    ) -> None:
        # Only now, so that a run with nobody there does not load prompt_toolkit.
        from askforms.surfaces.terminal.console import Console
        from askforms.surfaces.terminal.dialogue import Dialogue

        with turns.at_the_front(turn), contextlib.ExitStack() as opened:
            if turn.pending.status != "open":
                return
            screen = self._screen
            if sys.platform != "win32" and not _is_terminal(screen):
                # Questions in a log or a pipe would be waited on and never seen.
                device = os.open(os.ttyname(self._keyboard.fileno()), os.O_WRONLY | os.O_NOCTTY)
                screen = opened.enter_context(os.fdopen(device, "w", errors="replace"))
            with speaking(turn.pending.ask.locale):
                console = Console(turn.pending, self._keyboard, screen)
                if talk is None:
                    Dialogue(turn.pending, console, series=series).hold()
                else:
                    talk(console)

    def _take_in_thread(self, turn: turns.Turn) -> Future[None]:
        over: Future[None] = Future()

        def take() -> None:
            try:
                self._take(turn)
            except BaseException as error:
                turn.pending.close(error)
            finally:
                over.set_result(None)

        run = contextvars.copy_context().run
        threading.Thread(target=run, args=[take], name="askforms-dialogue", daemon=True).start()
        return over

    def _note(self, pending: Pending) -> None:
        """Leave a quiz question's marks, or a line about an answer that nobody gave just now."""
        if pending.tutor is not None and pending.status != "open":
            from askforms.page.receipt import receipt

            self._print(f"\n{receipt(pending)['text/plain']}")
            return
        if pending.answer is None or pending.answer.source not in ("remembered", "auto"):
            return
        how = say("terminal.automatic")
        if recalled := pending.recalled:
            when = f"{recalled.given_at.astimezone():%Y-%m-%d %H:%M}"
            encoding, code = recalled.legacy_encoding, recalled.how_to_forget
            key = "terminal.remembered.read-as" if encoding else "terminal.remembered"
            how = say(key, when=when, encoding=encoding, code=code)
        said = how.text(pending.ask.locale)
        self._print(one_line(f"{pending.ask.title}: {_summary(pending)} ({said})"))

    def _print(self, text: str) -> None:
        # A stream that is closed or missing must not cost the caller the answer.
        with contextlib.suppress(AttributeError, OSError, ValueError):
            self._screen.write(text + "\n")
            self._screen.flush()


def _summary(pending: Pending) -> str:
    try:
        return cut(repr(pending.answer), 120)
    except ValueError:  # an integer too long for repr
        return "…"


def why_nobody(keyboard: TextIO, screen: TextIO) -> str | None:
    """Why no dialogue can be held on these streams, if none can."""
    if not _is_terminal(keyboard):
        return "input is not a terminal"
    if sys.platform == "win32":
        return None if _is_terminal(screen) else "standard error is not a terminal"
    # This fails for a terminal other than the process's own, where no job is in the background.
    with contextlib.suppress(OSError):
        if os.tcgetpgrp(keyboard.fileno()) not in (0, os.getpgrp()):
            return "the program runs in the background"
    return None


def _is_terminal(stream: TextIO) -> bool:
    try:
        return os.isatty(stream.fileno()) and not windows.is_other_device(stream.fileno())
    except (AttributeError, OSError, ValueError):  # missing, in memory, or closed
        return False

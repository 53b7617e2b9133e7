"""The screen and the keyboard: all that knows prompt_toolkit."""

import asyncio
import contextlib
import math
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session, get_app
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from askforms.core.messages.message import say
from askforms.core.render.escape import escape_controls, one_line
from askforms.pending import Pending
from askforms.surfaces.terminal import windows

#: A style's name and its text, or text with no style.
Part = tuple[str, str] | str
#: What stands before a prompt. A function is asked again and again.
Label = str | Callable[[], str]

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 2
_MOST_MESSAGES = 10
# The terminal's own colours, which suit its theme whether that is light or dark.
_STYLE = Style.from_dict(
    {
        "title": "bold underline",
        "strong": "bold",
        "mark": "ansicyan bold",
        "aside": "ansibrightblack",
        "good": "ansigreen",
        "warn": "ansiyellow",
        "bad": "ansired",
        "picture": "fg:ansiwhite bg:ansiblack",
    }
)


class Settled(Exception):
    """The ask ended while a line was being read: time ran out, or another thread settled it."""


class Interrupted(Exception):
    """The person pressed Ctrl-C."""


class _Paused(Exception):
    """The prompt has made way for an errand, whose `check` may print, or ask something itself."""

    def __init__(self, typed: Document) -> None:
        self.typed = typed


class Console:
    """Writes text that cannot control the terminal, and reads lines while an ask is open."""

    def __init__(self, pending: Pending, keyboard: TextIO, screen: TextIO) -> None:
        self._pending, self._keyboard, self._screen = pending, keyboard, screen
        self._input = create_input(keyboard)
        with windows.as_standard_output(screen):
            self._output = create_output(screen)
        if isinstance(self._output, Vt100_Output):
            # Nothing here needs the cursor's place, and a terminal that won't tell costs seconds.
            self._output.enable_cpr = False
        self._colours = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self._history = InMemoryHistory()

    def say(self, *parts: Part) -> None:
        """Write a line."""
        styled = [("", part) if isinstance(part, str) else part for part in parts]
        text: StyleAndTextTuples = [
            (f"class:{name}", escape_controls(words)) for name, words in styled
        ]
        with contextlib.suppress(OSError):  # The terminal has gone, which the next read reports.
            print_formatted_text(self._output, [*text, ("", "\n")], _STYLE, None, self._colours)

    def refuse(self, *messages: str) -> None:
        """Say what is wrong."""
        for message in messages[:_MOST_MESSAGES]:
            self.say(("bad", f"✗ {message}"))
        if (more := len(messages) - _MOST_MESSAGES) > 0:
            self.say(("bad", f"  {say('more.trailing', count=more).text()}"))

    @contextlib.contextmanager
    def keys_unechoed(self) -> Iterator[None]:
        """Stop the terminal from showing keys between two prompts: they may be a secret's."""
        with self._input.raw_mode():
            yield

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        """Let Ctrl-C stop the caller's own code, although keys are not echoed."""
        if sys.platform == "win32":
            with self._input.cooked_mode():
                yield
            return
        import termios

        with self._input.raw_mode():  # which puts the settings back
            with contextlib.suppress(termios.error):
                settings = termios.tcgetattr(self._keyboard)
                settings[3] |= termios.ISIG
                termios.tcsetattr(self._keyboard, termios.TCSANOW, settings)
            yield

    def drop_unread_keys(self) -> None:
        """Forget keys that were pressed before the next question shows, so that none answers it."""
        with contextlib.suppress(OSError), self._input.raw_mode():
            while keys := self._input.read_keys():
                if any(press.key == Keys.ControlC for press in keys):
                    raise Interrupted
            self._input.flush_keys()

    def run(self, command: Sequence[str]) -> int:
        """Lend the terminal to a program, and return its exit status. Raises `OSError`.

        If the ask ends first, so does the program, and this raises `Settled`.
        """
        pending, screen = self._pending, self._screen
        with self._input.cooked_mode():
            program = subprocess.Popen(command, stdin=self._keyboard, stdout=screen, stderr=screen)
            # Nothing tells what has been typed there, so no automatic answer may overrule it.
            had_entries, pending.has_hidden_entries = pending.has_hidden_entries, True
            try:
                while pending.status == "open":
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        return program.wait(_POLL_SECONDS)
                    pending.attend()
                raise Settled
            finally:
                pending.has_hidden_entries = had_entries
                program.terminate()  # On this, an editor keeps its work and resets the screen.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    program.wait(_GRACE_SECONDS)
                program.kill()
                program.wait()

    def read(self, label: Label = "", *, secret: bool = False, words: Sequence[str] = ()) -> str:
        """Read a line, in which Tab completes `words`. Raises `EOFError` or `Settled`."""
        typed = Document()
        try:
            while True:
                if self._pending.errands:
                    with self.interruptible():
                        self._pending.attend()
                    if self._pending.status != "open":
                        raise Settled
                try:
                    return self._read(label, secret, words, typed)
                except _Paused as paused:
                    typed = paused.typed
        finally:
            clear_typeahead(self._input)  # Keys after the Enter were not meant for what comes next.

    def _read(self, label: Label, secret: bool, words: Sequence[str], typed: Document) -> str:
        pending = self._pending
        line: Future[str] = Future()
        stop = threading.Event()

        def prompt() -> None:
            try:
                with create_app_session(self._input, self._output):
                    session = self._session(label, secret, words)
                    line.set_result(asyncio.run(self._prompt(session, stop, typed)))
            except BaseException as error:
                line.set_exception(error)

        # In a thread, because the caller's may be running an event loop already.
        thread = threading.Thread(target=prompt, name="askforms-prompt", daemon=True)
        thread.start()
        try:
            while not line.done() and pending.status == "open" and not pending.errands:
                with contextlib.suppress(TimeoutError):
                    line.exception(_POLL_SECONDS)
                if not line.done() and not pending.errands:
                    pending.expire_if_due()
        finally:
            stop.set()
            thread.join()
        return line.result()

    async def _prompt(
        self, session: PromptSession[str], stop: threading.Event, typed: Document
    ) -> str:
        async def watch() -> None:
            while not stop.is_set():
                await asyncio.sleep(_POLL_SECONDS)
            if session.app.is_done:
                return
            if self._pending.status == "open" and self._pending.errands:
                session.app.erase_when_done = True
                session.app.exit(exception=_Paused(session.default_buffer.document))
            else:
                session.app.exit(exception=Settled())

        def start_watching() -> None:
            session.app.create_background_task(watch())

        try:
            return await session.prompt_async(
                default=typed, pre_run=start_watching, set_exception_handler=False
            )
        except KeyboardInterrupt:
            raise Interrupted from None
        except OSError as error:  # The terminal has hung up.
            raise EOFError from error

    def _session(self, label: Label, secret: bool, words: Sequence[str]) -> PromptSession[str]:
        completer = WordCompleter(
            [word for word in words if word == one_line(word)], ignore_case=True, sentence=True
        )

        def message() -> StyleAndTextTuples:
            style, text = ("class:strong", label()) if callable(label) else ("class:aside", label)
            return [(style, f"{one_line(text)} " if text else ""), ("class:mark", "> ")]

        ticks = 0 if self._pending.time_left() is None else 0.5
        return PromptSession(
            message,
            rprompt=self._time_left,
            refresh_interval=0.1 if callable(label) else ticks,
            is_password=secret,
            history=DummyHistory() if secret else self._history,
            completer=completer if words else None,
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
            key_bindings=_KEYS,
            style=_STYLE,
            color_depth=self._colours,
            input=self._input,
            output=self._output,
        )

    def _time_left(self) -> StyleAndTextTuples:
        if (left := self._pending.time_left()) is None or get_app().is_done:
            return []
        minutes, seconds = divmod(math.ceil(left), 60)
        words = say("terminal.time-left", time=f"{minutes}:{seconds:02}")
        return [("class:aside", words.text(self._pending.ask.locale))]


_KEYS = KeyBindings()


# Windows keeps Alt+Enter for full screen, and the terminals of macOS send it as a plain Enter.
@_KEYS.add("c-o")
@_KEYS.add("escape", "enter")
def _break_line(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")

"""A person at a real pseudo-terminal."""

import contextlib
import os
import re
import sys
import threading
from concurrent.futures import Future

import pexpect
from pexpect.fdpexpect import fdspawn

from askforms.surfaces.select import providers
from askforms.surfaces.terminal import TerminalSurface, turns
from support.kernels import TESTS

PATIENCE = 60
# prompt_toolkit turns bracketed paste on as each prompt opens, and off as it closes.
PROMPT_OPENS, PROMPT_CLOSES = "\x1b[?2004h", "\x1b[?2004l"


class Person:
    def __init__(self, child):
        self.child = child
        child.delaybeforesend = None
        child.logfile_read = self
        #: Everything that has reached the screen, escape sequences included.
        self.raw = ""
        self._at_prompt = False

    def write(self, text):
        self.raw += text

    def flush(self):
        pass

    def prompt(self):
        """Wait for the next prompt, and return the text that came since the last answer."""
        if not self._at_prompt:
            self.child.expect_exact(PROMPT_OPENS)
            self._at_prompt, self._seen = True, self.child.before
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self._seen)

    def press(self, keys):
        self.prompt()
        self.child.send(keys)
        self._at_prompt = False

    def type(self, *lines):
        for line in lines:
            self.press(line + "\r")
            self.child.expect_exact(PROMPT_CLOSES)

    def sees(self, text):
        self.child.expect_exact(text)
        self._at_prompt = False


def in_thread(function, *args, **options):
    """Start a call, and return its future."""
    future = Future()

    def run():
        try:
            future.set_result(function(*args, **options))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextlib.contextmanager
def attending():
    """Send this process's asks to a new pseudo-terminal."""
    master, slave = os.openpty()
    with os.fdopen(slave) as keyboard, os.fdopen(os.dup(slave), "w", encoding="utf-8") as screen:
        providers.append(provide := lambda: TerminalSurface(keyboard=keyboard, screen=screen))
        try:
            yield Person(fdspawn(master, timeout=PATIENCE, encoding="utf-8"))
        finally:
            providers.remove(provide)
            turns.close_all()
            os.close(master)


@contextlib.contextmanager
def running(*arguments, program=sys.executable, cwd=None):
    """A program with a terminal of its own. It can import `support`."""
    env = {**os.environ, "TERM": "xterm", "PYTHONPATH": str(TESTS), "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        program, list(arguments), cwd=cwd, env=env, timeout=PATIENCE, encoding="utf-8"
    )
    try:
        yield Person(child)
    finally:
        child.close(force=True)

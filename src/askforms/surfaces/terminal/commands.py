"""What a person can type in place of an answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from askforms.core.messages.wording import hint
from askforms.errors import Dismissed
from askforms.pending import Pending
from askforms.surfaces.terminal.console import Console, Settled

_COMMAND = re.compile(r"\s*(:[a-z]{2,})(?:\s+(.*))?", re.DOTALL | re.IGNORECASE)

#: Each command's usage, and what it does.
Offered = Mapping[str, str]
BACK = {":back": "go to the previous question"}
SKIP = {":skip": "leave this unanswered"}


class Back(Exception):
    """The person wants the previous question."""


@dataclass(frozen=True)
class Command:
    """One of the commands that a question offered."""

    name: str
    argument: str


@dataclass
class Series:
    """What an ask that is one of many adds to its dialogue."""

    progress: str
    #: Commands that close this ask, in place of `:decline`.
    offered: Offered
    #: The one that the person gave.
    command: Command | None = None


class Reader:
    """Reads lines, and deals with the commands that work at every question."""

    def __init__(self, pending: Pending, console: Console, series: Series | None = None) -> None:
        self._pending, self._console, self._series = pending, console, series
        self._always = {":decline [reason]": "refuse the whole form", ":help": "show this list"}
        if series is not None:
            self._always = {**series.offered, ":help": self._always[":help"]}
        elif pending.dismissable:
            self._always = {":cancel": "close the form without deciding", **self._always}

    def read(
        self, offered: Offered, label: str = "", *, secret: bool = False, words: Sequence[str] = ()
    ) -> str | Command:
        """The next answer, or one of the `offered` commands. Raises `Back` for `:back`."""
        usages = {**offered, **BACK, **self._always}
        names = [usage.split()[0] for usage in usages]
        while True:
            line = self._console.read(label, secret=secret, words=words)
            if line.startswith("\\") and not secret and _COMMAND.fullmatch(line.lstrip("\\")):
                return line[1:]
            found = _COMMAND.fullmatch(line)
            if found is None or (secret and found[1].lower() not in names):
                return line
            command = Command(found[1].lower(), (found[2] or "").strip())
            if self._series and command.name == ":skip" and ":skip" not in names:
                command = Command(":next", "")
            if command.name not in names:
                advice = hint(command.name, names) or " Type :help to list them."
                self._console.refuse(f"{command.name} is not a command here.{advice}")
            elif command.name == ":help":
                self._list(usages)
            elif self._series and command.name not in (u.split()[0] for u in {**offered, **BACK}):
                self.leave(command)
            else:
                return self._obey(command)

    def leave(self, command: Command) -> None:
        """Close an ask of a series, for its caller to act on `command`."""
        if self._series is not None:
            self._series.command = command
            self._pending.close()
            raise Settled

    def _obey(self, command: Command) -> Command:
        match command.name:
            case ":back":
                raise Back
            case ":decline":
                self._pending.decline(command.argument)
            case ":cancel":
                self._pending.close(Dismissed("The person cancelled."))
            case _:
                return command
        raise Settled

    def _list(self, usages: Offered) -> None:
        keys = {
            "Tab": "complete an option",
            "Ctrl+O, Alt+Enter": "start a new line",
            "\\:text": "answer with text that starts with a colon",
            "Ctrl+C": "interrupt the program",
        }
        for usage, meaning in {**usages, **keys}.items():
            self._console.say(("mark", f"  {usage:<19}"), meaning)

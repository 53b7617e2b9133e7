"""What a person can type in place of an answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from askforms.core.messages.message import Message, say
from askforms.core.messages.wording import closest
from askforms.core.values.widths import padded, width_of
from askforms.errors import Dismissed
from askforms.pending import Pending
from askforms.surfaces.terminal.console import Console, Settled

_COMMAND = re.compile(r"\s*(:[a-z]{2,})(?:\s+(.*))?", re.DOTALL | re.IGNORECASE)
_ARGUMENT = re.compile(r"(?<=[ \[|=])[A-Za-z]{2,}")

#: Each command's usage, and what it does. A word after the name stands for an argument.
Offered = Mapping[str, Message]
BACK = {":back": say("command.back")}
SKIP = {":skip": say("command.skip")}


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
        self._always = {":decline [reason]": say("command.decline"), ":help": say("command.help")}
        if series is not None:
            self._always = {**series.offered, ":help": self._always[":help"]}
        elif pending.tutor is not None:
            self._always = {":skip": say("command.skip-question"), ":help": self._always[":help"]}
        elif pending.dismissable:
            self._always = {":cancel": say("command.cancel"), **self._always}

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
                near = closest(command.name, names)
                key = "command.unknown.near" if near else "command.unknown"
                self._console.refuse(say(key, command=command.name, near=near).text())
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
            case ":skip" if self._pending.tutor is not None:
                self._pending.decline()
            case ":cancel":
                self._pending.close(Dismissed("The person cancelled."))
            case _:
                return command
        raise Settled

    def _list(self, usages: Offered) -> None:
        keys = {
            "Tab": say("command.key.complete"),
            "Ctrl+O, Alt+Enter": say("command.key.new-line"),
            "\\:text": say("command.key.colon"),
            "Ctrl+C": say("command.key.interrupt"),
        }
        rows = [(_spelt(usage), meaning) for usage, meaning in {**usages, **keys}.items()]
        width = max(19, *(width_of(usage) + 1 for usage, _ in rows))
        for usage, meaning in rows:
            self._console.say(("mark", f"  {padded(usage, width)}"), meaning.text())


def _spelt(usage: str) -> str:
    """`:row NUMBER`, with its arguments in the person's language."""

    def argument(found: re.Match[str]) -> str:
        word = say(f"argument.{found[0].lower()}").text()
        return word.upper() if found[0].isupper() else word

    return _ARGUMENT.sub(argument, usage) if usage.startswith(":") else usage

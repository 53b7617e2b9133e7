"""A run in a terminal: the usual dialogue for each item, and commands to move between them."""

import time
from functools import partial
from itertools import islice
from typing import Any

from askforms.annotating.loop import ask_item
from askforms.annotating.run import Run
from askforms.annotating.showing import text_of
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.surfaces.terminal import TerminalSurface
from askforms.surfaces.terminal.commands import Command, Series

_MOST_LISTED = 20
_COMMANDS = {
    ":next": say("labelling.command.next"),
    ":back": say("labelling.command.back"),
    ":flag [note]": say("labelling.command.flag"),
    ":unflag": say("labelling.command.unflag"),
    ":go NUMBER": say("labelling.command.go"),
    ":list [text]": say("labelling.command.list"),
    ":finish": say("labelling.command.finish"),
}


class TerminalRun:
    def __init__(self, run: Run, surface: TerminalSurface) -> None:
        self._run, self._surface = run, surface
        #: The items that were shown before this one.
        self._trail: list[int] = []
        #: What was entered for this item before a command that stays on it.
        self._draft: dict[str, Any] = {}

    def hold(self) -> None:
        """Ask until the last item is passed. Whatever else ends an ask is raised."""
        position = next(self._run.undone(), None)
        if position is None:
            return
        while position is not None:
            started = time.monotonic()
            command = self._ask(position)
            following = self._obey(command, position, round(time.monotonic() - started, 2))
            if following != position:
                self._draft = {}
            position = following
        self._surface.say(self._progress())

    def _ask(self, position: int) -> Command | None:
        """The command that the person gave in place of an answer, if any."""
        run = self._run
        series = Series(f"{self._line(position, with_text=False)} · {self._progress()}", _COMMANDS)
        pending = ask_item(run, position, partial(self._surface.wait, series=series), self._draft)
        self._draft = pending.draft
        if series.command is None:
            pending.result()
            self._surface.say(say("labelling.saved", number=position + 1).text())
            run.tell()
        return series.command

    def _obey(self, command: Command | None, position: int, seconds: float) -> int | None:
        """Where to go next. `None` ends the run."""
        run = self._run
        match command:
            case Command(":finish"):
                return None
            case Command(":back"):
                return self._trail.pop() if self._trail else max(position - 1, 0)
            case Command(":flag" | ":unflag" as name, note):
                run.flag(position, note if name == ":flag" else None)
                run.save()
                return position
            case Command(":list", wanted):
                self._list(wanted, position)
                return position
            case Command(":go", number):
                if not (
                    number.isdecimal() and len(number) < 20 and 0 < int(number) <= len(run.items)
                ):
                    self._surface.say(say("labelling.go", total=len(run.items)).text())
                    return position
                self._trail.append(position)
                return int(number) - 1
            case Command():
                run.skip(position, seconds)
                run.save()
        self._trail.append(position)
        following = next(run.undone(position), None)
        # After a jump, the items that it passed are still to do. Skipped ones wait for a rerun.
        return self._first_unseen() if following is None else following

    def _first_unseen(self) -> int | None:
        seen = set(self._trail)
        return next((position for position in self._run.undone() if position not in seen), None)

    def _list(self, wanted: str, position: int) -> None:
        start = 0 if wanted else max(0, position - _MOST_LISTED // 2)
        found = (n for n in range(start, len(self._run.items)) if self._has(n, wanted.casefold()))
        positions = list(islice(found, _MOST_LISTED + 1))
        for listed in positions[:_MOST_LISTED]:
            self._surface.say(self._line(listed, with_text=True))
        if len(positions) > _MOST_LISTED or not positions:
            self._surface.say(say("labelling.more" if positions else "labelling.none").text())

    def _has(self, position: int, wanted: str) -> bool:
        if (mark := self._run.ledger.latest(position)) is not None:
            states = [mark.state, *([] if mark.record.flag is None else ["flagged"])]
            named = [say(f"labelling.{state}").text() for state in states if state != "new"]
            if wanted in map(str.casefold, (*states, *named, *mark.labels)):
                return True
        return wanted in text_of(self._run.items[position]).casefold()

    def _line(self, position: int, *, with_text: bool) -> str:
        parts = [say("labelling.item", number=position + 1).text()]
        if with_text:
            parts.append(cut(" ".join(text_of(self._run.items[position])[:200].split()), 50))
        if (mark := self._run.ledger.latest(position)) is not None:
            if mark.state != "new":
                parts.append(", ".join(mark.labels) or say(f"labelling.{mark.state}").text())
            if mark.record.flag is not None:
                parts.append(f"⚑ {cut(mark.record.flag, 40)}".strip())
        return " · ".join(filter(None, parts))

    def _progress(self) -> str:
        run = self._run
        key = "labelling.progress.open" if run.items.has_more else "labelling.progress"
        progress = say(key, done=run.ledger.states["done"], total=len(run.items), by=run.by).text()
        grouped = run.forms.locale.notation.grouped
        counts = (
            f"{cut(name, 20)} {grouped(n)}" for name, n in (+run.ledger.labels).most_common(5)
        )
        return f"{progress} ({listed})" if (listed := ", ".join(counts)) else progress

"""Go through a list of entries: add, edit, remove, copy and move them."""

import copy
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from askforms.core import Problem
from askforms.core.gates.answer_check import Collected, collect
from askforms.core.messages.message import say
from askforms.core.messages.wording import Steps
from askforms.core.render.escape import one_line
from askforms.core.values.text import cut
from askforms.core.widgets.scopes.describing import Describer
from askforms.core.widgets.scopes.drafts import DraftedEntries, Entry
from askforms.core.widgets.scopes.entries import Inputs
from askforms.surfaces.terminal.commands import SKIP, Back, Command, Reader
from askforms.surfaces.terminal.console import Console

#: Asks for the fields of one entry, and keeps each in the dict as it is given. Raises `Back`.
Fill = Callable[[Inputs, dict[str, Any], Callable[[], None]], None]

_SHOWN = 20
_COMMANDS = {
    ":add": say("menu.command.add"),
    ":edit NUMBER": say("menu.command.edit"),
    ":remove NUMBER": say("menu.command.remove"),
    ":copy NUMBER": say("menu.command.copy"),
    ":move FROM TO": say("menu.command.move"),
    ":undo": say("command.undo"),
    ":all": say("menu.command.all"),
}
_SHORT = re.compile(r"\s*(?:(\d+)|(a|add|\+))\s*", re.IGNORECASE)


def with_its_entry(inputs: Inputs, location: Steps, problem: Problem) -> str:
    """The problem's message, after the names of the entries that it lies in."""
    names = []
    for name, place in zip(location[::2], location[1::2], strict=False):
        if not isinstance(entry := inputs.get(str(name)), DraftedEntries) or type(place) is not int:
            break
        names.append(entry.entry_name(place + 1).text())
        inputs = entry.inputs
    return f"{' › '.join(names)}: {problem.text()}" if names else problem.text()


class EntryMenu:
    """One list of entries. `on_progress` gets its draft after each change."""

    def __init__(
        self,
        entries: DraftedEntries,
        console: Console,
        reader: Reader,
        fill: Fill,
        on_progress: Callable[[Any], None],
    ) -> None:
        self._field, self._console, self._reader = entries, console, reader
        self._fill, self._on_progress = fill, on_progress
        self._describer = Describer(entries)
        self._entries: list[Entry] = []
        self._history: list[list[Entry]] = []

    def ask(self, earlier: Mapping[str, Any]) -> list[dict[str, Any]] | None:
        """The entries, or `None` if there are none and the field can be left out."""
        field = self._field
        self._entries = field.entries_in(earlier.get(field.field, {}))
        if field.field not in earlier and not field.given:
            all(self._edit(place) for place in range(len(self._entries)))
        offered = _COMMANDS if field.required else {**_COMMANDS, **SKIP}
        self._show(_SHOWN)
        while True:
            match self._reader.read(offered):
                case Command(":skip"):
                    return None
                case Command(name, argument):
                    self._obey(name, argument)
                case str(typed) if short := _SHORT.fullmatch(typed):
                    self._obey(":edit" if short[1] else ":add", short[1] or "")
                case str(typed) if typed.strip():
                    self._console.refuse(say("menu.entries").text())
                case _ if problems := self._collected().problems:
                    self._console.refuse(*map(self._placed, problems[:_SHOWN]))
                case _:
                    return self._value()

    def _obey(self, name: str, argument: str) -> None:
        entries, before = self._entries, copy.deepcopy(self._entries)
        wanted = {":edit": 1, ":remove": 1, ":copy": 1, ":move": 2}.get(name, 0)
        places = [int(word[:9]) - 1 if word.isdecimal() else -1 for word in argument.split()]
        most = self._field.schema.get("maxItems", len(entries) + 1)
        if wanted and (len(places) != wanted or not all(0 <= p < len(entries) for p in places)):
            example = f"{name} {' '.join(['1', str(len(entries))][:wanted])}"
            key = "menu.number" if entries else "menu.empty"
            return self._console.refuse(say(key, count=len(entries), example=example).text())
        if name in (":add", ":copy") and len(entries) >= most:
            return self._console.refuse(say("menu.full", limit=most).text())
        match name:
            case ":add":
                entries.append(Entry(None, {}))
                if not self._edit(len(entries) - 1) and not entries[-1].values:
                    entries.pop()
            case ":edit":
                self._edit(places[0])
            case ":remove":
                del entries[places[0]]
            case ":copy":
                entries.insert(places[0] + 1, copy.deepcopy(entries[places[0]]))
            case ":move":
                entries.insert(places[1], entries.pop(places[0]))
            case ":undo" if not self._history:
                return self._console.refuse(say("menu.no-undo").text())
            case ":undo":
                self._entries = before = self._history.pop()
        if self._entries != before:
            self._history.append(before)
        if name != ":all":
            self._keep()
        self._console.say()
        self._console.say(("strong", one_line(self._field.label)))
        return self._show(None if name == ":all" else _SHOWN, places[-1] if wanted else -1)

    def _edit(self, place: int) -> bool:
        """Ask for an entry's fields. False if the person went back out of it."""
        origin, values = self._entries[place]
        self._console.say()
        self._console.say(("mark", one_line(self._field.entry_name(place + 1).text())))
        try:
            self._fill(self._field.inputs_of(origin), values, self._keep)
        except Back:
            return False
        return True

    def _keep(self) -> None:
        self._on_progress(self._field.draft_of(self._entries))

    def _value(self) -> list[dict[str, Any]] | None:
        field = self._field
        return field.list_of(self._entries) if self._entries or field.answers_empty else None

    def _collected(self) -> Collected:
        name = self._field.field
        return collect({name: replace(self._field, when={})}, {name: self._value()})

    def _placed(self, problem: Problem) -> str:
        return with_its_entry({self._field.field: self._field}, problem.location, problem)

    def _show(self, most: int | None, around: int = -1) -> None:
        """List the entries. Of a long list, the first ones, the last, and the one just named."""
        count, field = len(self._entries), self._field
        collected = self._collected()
        answer = collected.values.get(field.field, [])
        faulty: dict[object, list[Problem]] = {}
        for problem in collected.problems:
            faulty.setdefault(problem.location[1:2], []).append(problem)
        places = [
            p for p in range(len(answer)) if most is None or p < most or p in (around, count - 1)
        ]
        for place in places:
            problems = faulty.get((place,), [])
            # A value that is refused may be of any shape, so it is named by its problem alone.
            wrong = {problem.location[2] for problem in problems if len(problem.location) > 2}
            wrong -= {key for key, one in field.inputs.items() if isinstance(one, DraftedEntries)}
            origin = self._entries[place].origin
            sound = {key: value for key, value in answer[place].items() if key not in wrong}
            line = cut(one_line(self._describer.line(sound, origin=origin)), 300)
            self._console.say(("mark", f"  {place + 1:>{len(str(count))}}) "), line)
            for problem in problems[:3]:
                self._console.say(("bad", f"     ✗ {one_line(problem.text())}"))
        if len(places) < count:
            self._console.say(("aside", say("menu.more", count=count - len(places)).text()))
        self._console.say(("aside", say("menu.entries" if count else "menu.empty").text()))

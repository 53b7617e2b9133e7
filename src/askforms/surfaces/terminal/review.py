"""Go through a review list row by row."""

import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from askforms.core import AnswerError, Ask, PromptField, row_id, rows_of
from askforms.core.messages.message import say
from askforms.core.render.escape import one_line
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.surfaces.terminal.commands import SKIP, Back, Command, Reader
from askforms.surfaces.terminal.console import Console
from askforms.surfaces.terminal.options import OptionMenu, as_typed, row_text

Call = dict[str, Any]

_COMMANDS = {
    ":rest [verdict]": say("command.rest"),
    ":row NUMBER": say("command.row"),
}


class Review:
    """One review list. `on_progress` gets the rows decided so far, after each."""

    def __init__(
        self,
        entry: PerRow,
        field: PromptField,
        ask: Ask,
        console: Console,
        reader: Reader,
        on_progress: Callable[[list[Call]], None],
    ) -> None:
        self._field, self._console, self._reader = field, console, reader
        self._on_progress = on_progress
        self._verdict, *self._note = field.item_fields or ()
        self._verdicts = OptionMenu(self._verdict, ask)
        self._rows = [row for row in rows_of(field.item["bind"], ask.data) if row_id(row)]
        self._ids = [option.value for option in field.options]
        self._calls: dict[str, Call] = {}
        self._entry = entry
        self._defaults = entry.decided(entry.untouched())

    def ask(self, earlier: Mapping[str, Any]) -> list[Call] | None:
        """A call for every row, or `None` if skipped. A half-done `earlier` one is carried on."""
        self._calls = self._entry.decided(earlier.get(self._field.field))
        if earlier.get(self._field.field, ()) is None and not self._field.required:
            self._defaults = {}  # It was skipped, and Enter must not bring them back.
        position = next((n for n, name in enumerate(self._ids) if name not in self._calls), 0)
        for line in self._verdicts.lines():
            self._console.say(*line)
        self._console.say(("aside", say("review.how").text()))
        if self._calls:
            kept = say("review.decided", done=len(self._calls), total=len(self._ids)).text()
            self._console.say(("aside", kept))
        while position < len(self._ids):
            try:
                following = self._ask_row(position)
            except Back:
                if position == 0:
                    raise
                following = position - 1
            if following is None:
                return None
            self._on_progress([self._calls[name] for name in self._ids if name in self._calls])
            position = following if following < len(self._ids) else self._first_undecided()
        return [self._current(name) for name in self._ids]

    def _ask_row(self, position: int) -> int | None:
        """Decide a row, and say which comes next."""
        name = self._ids[position]
        current = self._current(name)
        self._show(position)
        offered = _COMMANDS if self._field.required else {**_COMMANDS, **SKIP}
        label = say("review.verdict").text()
        if current:
            label += f" [{self._verdicts.describe(current['verdict'])}]"
        while True:
            try:
                match self._reader.read(offered, label, words=self._verdicts.labels):
                    case Command(":skip"):
                        return None
                    case Command(":rest", verdict):
                        self._decide_rest(position, self._verdicts.convert(verdict))
                        return len(self._ids)
                    case Command(_, number):
                        if number.isdecimal() and 1 <= int(number[:12]) <= len(self._ids):
                            return int(number[:12]) - 1
                        self._console.refuse(say("review.which", total=len(self._ids)).text())
                    case str(typed):
                        if self._decide(name, self._verdicts.convert(typed)):
                            return self._ask_note(position)
                        self._console.refuse(say("review.undecided").text())
            except AnswerError as error:
                self._console.refuse(*(problem.text() for problem in error.problems))

    def _ask_note(self, position: int) -> int:
        call = self._calls[self._ids[position]]
        for note in self._note:
            kept = f"[{call['note']}]" if "note" in call else say("terminal.optional").text()
            label = f"{say('review.note').text()} {kept}"
            try:
                typed = self._reader.read(SKIP, label)
            except Back:
                return position
            if isinstance(typed, Command):
                call.pop("note", None)
            elif (text := as_typed(note, typed)) is not None:
                call["note"] = text
        return position + 1

    def _decide(self, name: str, verdict: Any) -> bool:
        call = {"id": name, **self._current(name)}
        if verdict is not None:
            call["verdict"] = verdict
        if "verdict" in call:
            self._calls[name] = call
        return "verdict" in call

    def _decide_rest(self, position: int, verdict: Any) -> None:
        for name in self._ids[position:]:
            # What the person has decided further down stands.
            decided = name in self._calls and name != self._ids[position]
            self._decide(name, None if decided else verdict)

    def _first_undecided(self) -> int:
        undecided = (n for n, name in enumerate(self._ids) if not self._current(name))
        return next(undecided, len(self._ids))

    def _current(self, name: str) -> Call:
        return self._calls.get(name) or self._defaults.get(name, {})

    def _show(self, position: int) -> None:
        row, item = self._rows[position], self._field.item
        meta = row_text(row, item, "metaKey")
        self._console.say()
        self._console.say(
            ("mark", f"{position + 1}/{len(self._ids)} "),
            ("strong", one_line(self._field.options[position].label)),
            ("aside", f" — {one_line(meta)}" if meta else ""),
        )
        if body := row_text(row, item, "bodyKey"):
            self._console.say(textwrap.indent(body, "  "))

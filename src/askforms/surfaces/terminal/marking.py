"""Add, relabel, move and delete the spans of a text or the boxes on an image."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from askforms.core import AnswerError, PromptField
from askforms.core.gates.answer_check import collect
from askforms.core.messages.message import Message, say
from askforms.core.render.escape import one_line
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.matching import refusal
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.regions.boxes import Boxes
from askforms.core.widgets.regions.spans import Spans
from askforms.core.widgets.regions.typed import read_label, read_mark
from askforms.surfaces.terminal.commands import SKIP, Command, Reader
from askforms.surfaces.terminal.console import Console, Part

_MARKS_SHOWN = 30
_COMMANDS = (":label N LABEL", ":move N PLACE", ":delete N", ":undo", ":list")


class Marking:
    """One field of marks. `on_progress` gets them after each change."""

    def __init__(
        self,
        entry: Regions,
        field: PromptField,
        console: Console,
        reader: Reader,
        on_progress: Callable[[list[Record]], None],
    ) -> None:
        self._entry, self._field = entry, field
        self._console, self._reader, self._on_progress = console, reader, on_progress
        self._marks: list[Record] = []
        self._past: list[list[Record]] = []

    def ask(self, earlier: Mapping[str, Any]) -> list[Record] | None:
        """The marks, or `None` if skipped. What `earlier` has is carried on."""
        entry, field = self._entry, self._field
        start = earlier.get(field.field, entry.untouched())
        self._marks = self._sound(start)
        self._show(_MARKS_SHOWN)
        self._advise()
        offered = {use: say(f"marks.command.{use.split()[0][1:]}") for use in _COMMANDS}
        offered |= {} if field.required else SKIP
        while True:
            typed = self._reader.read(offered, words=[option.label for option in entry.labels])
            try:
                match typed:
                    case Command(":skip"):
                        return None
                    case Command(":list"):
                        self._show(len(self._marks))
                    case Command(name, argument):
                        self._obey(name, argument)
                    case str() if typed.strip():
                        self._put(len(self._marks), self._read(typed))
                    case _ if start is None and not (field.required or self._past):
                        return None
                    case _:
                        alone = {field.field: replace(entry, when={})}
                        if problems := collect(alone, {field.field: self._marks}).problems:
                            raise AnswerError(problems)
                        return self._marks
            except AnswerError as error:
                self._console.refuse(*(problem.text() for problem in error.problems))

    def _sound(self, draft: object) -> list[Record]:
        """The marks in a draft, which may hold anything."""
        marks = self._entry.cleaned(draft) if isinstance(draft, list) else []
        return [mark for mark in marks if self._entry.place(mark)]

    def _read(self, typed: str) -> Record:
        return read_mark(self._field, typed, self._entry.read_place, self._entry.noun)

    def _obey(self, name: str, argument: str) -> None:
        entry, marks = self._entry, self._marks
        if name == ":undo":
            if not self._past:
                raise self._refusal(say("marks.no-undo"))
            self._marks = self._past.pop()
            self._on_progress(self._marks)
            return self._list(_MARKS_SHOWN)
        number, _, rest = argument.partition(" ")
        if not (number.isdecimal() and 1 <= int(number[:12]) <= len(marks)):
            key = "marks.no-such" if marks else "marks.none"
            raise self._refusal(say(key, count=len(marks), command=name))
        at = int(number) - 1
        if name == ":delete":
            self._keep([*marks[:at], *marks[at + 1 :]])
            self._console.say(say("mark.deleted", before=one_line(entry.line(marks[at]))).text())
            return self._list(_MARKS_SHOWN)  # The later ones have other numbers now.
        if name == ":label":
            return self._put(at, marks[at] | read_label(self._field, rest.strip()))
        if not rest.strip() or (place := entry.read_place(rest.strip(), entry.locale)) is None:
            raise self._refusal(say(f"{entry.noun}.unread", typed=rest.strip()))
        return self._put(at, place | {"label": marks[at].get("label")})

    def _put(self, at: int, given: Record) -> None:
        entry = self._entry
        [mark] = entry.cleaned([given])
        if wording := entry.why_not(mark) or (not entry.place(mark) and say("box.no-place")):
            name = say(f"{entry.noun}.numbered", number=at + 1)
            raise self._refusal(say("own", text=wording.about(name)))
        self._keep([*self._marks[:at], mark, *self._marks[at + 1 :]])
        self._say_mark(at)

    def _keep(self, marks: list[Record]) -> None:
        self._past.append(self._marks)
        self._marks = marks
        self._on_progress(marks)

    def _refusal(self, wording: Message) -> AnswerError:
        return refusal(self._field, "place", wording)

    def _show(self, most: int) -> None:
        entry = self._entry
        if isinstance(entry, Spans):
            if notice := entry.source and entry.source.notice:
                self._console.say(("warn", notice))
            self._console.say(*_marked_text(entry, self._marks))
        elif isinstance(entry, Boxes):
            name, size = one_line(entry.file_name), entry.size
            self._console.say(
                say("box.image", file=name, **size._asdict()).text() if size else name
            )
        self._console.say()
        self._list(most)

    def _list(self, most: int) -> None:
        for at in range(min(most, len(self._marks))):
            self._say_mark(at)
        if (more := len(self._marks) - most) > 0:
            self._console.say(("aside", f"  {say('marks.more', count=more).text()}"))

    def _say_mark(self, at: int) -> None:
        self._console.say(("mark", f"  {at + 1} "), one_line(self._entry.line(self._marks[at])))

    def _advise(self) -> None:
        names = tuple(one_line(option.label) for option in self._entry.labels)
        ending = f": {names[0]}" if names else ""
        advice = [
            say(f"{self._entry.noun}.how", ending=ending),
            *([say("marks.labels", labels=names)] if names else []),
            say("marks.how"),
        ]
        for sentence in advice:
            self._console.say(("aside", sentence.text()))


def _marked_text(entry: Spans, marks: list[Record]) -> list[Part]:
    """Each span in brackets, which close with its label."""
    parts: list[Part] = []
    for piece in entry.pieces(marks):
        labels = (one_line(entry.label_text(mark)) for mark in piece.ending)
        parts += [
            ("mark", "[" * len(piece.starting)),
            ("strong" if piece.covering else "", piece.text),
            ("mark", "".join(f"|{label}]" if label else "]" for label in labels)),
        ]
    return parts

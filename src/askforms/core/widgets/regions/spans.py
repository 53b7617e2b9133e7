"""The kind of answer that marks stretches of a text, by Python's offsets."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from askforms.core.errors import Problem
from askforms.core.files.decoding import Decoded
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_MARKED_CHARS, MAX_PREDICTIONS, limit_text
from askforms.core.messages.locales import Locale
from askforms.core.messages.message import Message, say, some
from askforms.core.messages.wording import short
from askforms.core.schema.paths import resolve_path
from askforms.core.schema.validation import Fault
from askforms.core.values.numbers import is_integer
from askforms.core.values.text import cut, prose
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.regions.changes import Place
from askforms.core.widgets.rows import listed

_OFFSETS = re.compile(r"([0-9]{1,9}) *[-–] *([0-9]{1,9})")


class Piece(NamedTuple):
    """A stretch of the text in which no span starts or ends."""

    text: str
    #: The spans that start before it, that cover it, and that end after it.
    starting: list[Record]
    covering: list[Record]
    ending: list[Record]


class Spans(Regions):
    """A list of `{start, end, label, text}`."""

    keys = ("start", "end")
    noun = "span"
    typed_as = "START-END or TEXT"

    @cached_property
    def source(self) -> Decoded | None:
        """The text. `None` where there are no files to read, as when a form's example is judged."""
        bind = self.item.get("bind")
        value = resolve_path(bind, self.data)
        if self.contents is None:
            return None
        return self.contents.text(value) if self.contents.is_file(bind) else Decoded(prose(value))

    @property
    def text(self) -> str:
        return self.source.text if self.source else ""

    def occurrences(self, words: str) -> list[int]:
        """Where `words` start in the text. As part of a longer word only if nowhere else."""
        if words not in self._found:
            text, starts, at = self.text, [], -len(words)
            while (at := text.find(words, at + len(words))) >= 0:
                starts.append(at)
            whole = (n for n in starts if _is_edge(text, n) and _is_edge(text, n + len(words)))
            self._found[words] = list(whole) or starts
        return self._found[words]

    @cached_property
    def _found(self) -> dict[str, list[int]]:
        return {}

    def completed(self, marks: list[Any], *, guess: bool = False) -> list[Any]:
        """Offsets give the text, and a text alone its offsets.

        A guess puts the first mention of some words at their first occurrence, and so on.
        """
        if self.source is None or self._is_too_big(marks):
            return marks
        mentions: Counter[str] = Counter()
        done = []
        for position, mark in enumerate(marks):
            if (words := _words_alone(mark)) and position < MAX_PREDICTIONS:
                starts = self.occurrences(words)
                if len(starts) == 1 or (guess and starts):
                    start = starts[min(mentions[words], len(starts) - 1)]
                    mentions[words] += 1
                    rest = {key: part for key, part in mark.items() if key not in self.keys}
                    mark = {"start": start, "end": start + len(words), **rest}
            stretch = self._stretch(mark)
            if stretch and mark.get("text") in (None, "", self.text[stretch]):
                mark = {k: v for k, v in mark.items() if k != "text"} | {"text": self.text[stretch]}
            done.append(mark)
        return done

    def _stretch(self, mark: Any) -> slice | None:
        place = self.place(mark)
        if place and all(map(is_integer, place)) and 0 <= place[0] < place[1] <= len(self.text):
            return slice(int(place[0]), int(place[1]))
        return None

    def _is_too_big(self, marks: list[Any]) -> bool:
        """Whether their texts alone would be more than an answer may hold."""
        return sum(s.stop - s.start for s in map(self._stretch, marks) if s) > MAX_ANSWER_BYTES

    def why_not(self, mark: Record) -> Message | None:
        if self.source is None:
            return None
        if words := _words_alone(mark):
            if not (starts := self.occurrences(words)):
                return say("span.absent", words=words)
            places = some((f"{n}-{n + len(words)}" for n in starts), len(starts))
            return say("span.ambiguous", words=words, places=places)
        if (place := self.place(mark)) is None or not all(map(is_integer, place)):
            return None
        if place[0] >= place[1]:
            return say("span.empty", start=place[0], end=place[1])
        if (stretch := self._stretch(mark)) is None:
            return say("span.outside", start=place[0], end=place[1], length=len(self.text))
        if isinstance(words := mark.get("text"), str) and words != self.text[stretch]:
            there = cut(self.text[stretch], 60)
            return say("span.differs", start=place[0], end=place[1], there=there, words=words)
        return None

    def advice(self, mark: Record) -> str:
        if _words_alone(mark):
            return " Its text must be quoted exactly."
        return (
            " Offsets count characters, as in text[start:end], and not bytes, UTF-16 units or "
            "tokens. To have them found, give only its text and label."
        )

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        if self._is_too_big(listed(value)):
            wording = say("answer.too-big", limit=limit_text(MAX_ANSWER_BYTES))
            return iter([Fault((self.field,), "too-big", self.schema, None, wording=wording)])
        return super().faults(value, earlier)

    def start_problems(self) -> list[Problem]:
        at = tuple(self.item["bind"].split("."))
        if self.source is None:
            return []
        if self.source.legacy_encoding and self.source.is_binary:
            return [Problem.at(at, "type", " is not text, so nothing in it can be marked.")]
        if len(self.text) > MAX_MARKED_CHARS:
            ending = (
                f" has {len(self.text):,} characters, which is over the limit of "
                f"{MAX_MARKED_CHARS:,} for a text to mark. Ask about it in parts."
            )
            return [Problem.at(at, "too-big", ending)]
        if self._is_too_big(listed(self.schema.get("default"))):
            ending = f" has more text than fits an answer of {limit_text(MAX_ANSWER_BYTES)}."
            return [Problem.at(("answer", self.field, "default"), "too-big", ending)]
        return super().start_problems()

    def place_text(self, mark: Record) -> str:
        words = short(self.text[self._stretch(mark) or slice(0)])
        return say("span.place", words=words, start=mark["start"], end=mark["end"]).text()

    @staticmethod
    def overlap(one: Place, other: Place) -> float:
        shared = min(one[1], other[1]) - max(one[0], other[0])
        return shared / (max(one[1], other[1]) - min(one[0], other[0]))

    @classmethod
    def read_place(cls, typed: str, locale: Locale | None = None) -> Record | None:
        if found := _OFFSETS.fullmatch(typed):
            return {"start": int(found[1]), "end": int(found[2])}
        is_quoted = len(typed) > 2 and typed[0] == typed[-1] == '"'
        return {"text": typed[1:-1] if is_quoted else typed}

    def pieces(self, marks: list[Record], until: int | None = None) -> Iterator[Piece]:
        """The text up to `until`, cut wherever one of these sound marks starts or ends."""
        end = len(self.text) if until is None else min(until, len(self.text))
        starts: dict[int, list[Record]] = {0: []}
        for mark in sorted(marks, key=lambda mark: -mark["end"]):
            starts.setdefault(int(mark["start"]), []).append(mark)
        cuts = sorted(n for n in {*starts, *(int(m["end"]) for m in marks), end} if n <= end)
        covering: list[Record] = []
        for at, to in zip(cuts, islice(cuts, 1, None), strict=False):
            covering = [*(mark for mark in covering if mark["end"] > at), *starts.get(at, ())]
            ending = [mark for mark in reversed(covering) if mark["end"] == to]
            yield Piece(self.text[at:to], starts.get(at, []), covering, ending)


def _words_alone(mark: object) -> str | None:
    """The text of a mark that has no offsets."""
    if type(mark) is dict and mark.get("start") is None and mark.get("end") is None:
        return words if isinstance(words := mark.get("text"), str) else None
    return None


def _is_edge(text: str, at: int) -> bool:
    return not (0 < at < len(text) and text[at - 1 : at + 1].isalnum())

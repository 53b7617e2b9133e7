"""What spans and boxes have in common: each mark is a place and a label."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from askforms.core.errors import Problem
from askforms.core.limits import MAX_PREDICTIONS
from askforms.core.messages.locales import Locale
from askforms.core.messages.message import Message, say
from askforms.core.messages.wording import kind_of, show
from askforms.core.schema.cleaning import cleaner
from askforms.core.schema.explaining import explain
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.numbers import is_number
from askforms.core.values.safe_copy import Location
from askforms.core.values.text import identity, is_scalar
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Namer, Parts
from askforms.core.widgets.kinds.records import Record, Records
from askforms.core.widgets.regions.changes import Change, Place, describe, find_changes
from askforms.core.widgets.regions.packing import Key, pack, unpack
from askforms.core.widgets.regions.typed import read_line
from askforms.core.widgets.rows import Option, enum_options, listed, told_apart

_MOST_PROBLEMS = 20


class Regions(Records, ABC):
    """A list of marks, which starts from predictions."""

    #: The keys of a mark's place.
    keys: ClassVar[tuple[str, ...]]
    #: What a mark is called in the table of messages.
    noun: ClassVar[str]
    #: How a place is typed, for the projection.
    typed_as: ClassVar[str]

    @abstractmethod
    def why_not(self, mark: Record) -> Message | None:
        """What is wrong with the place of a mark, which may be malformed in any way."""

    @abstractmethod
    def place_text(self, mark: Record) -> str:
        """The place of a sound mark, for a list."""

    @staticmethod
    @abstractmethod
    def overlap(one: Place, other: Place) -> float:
        """The share of their union that two places have in common."""

    @classmethod
    @abstractmethod
    def read_place(cls, typed: str, locale: Locale | None = None) -> Record | None:
        """The keys of a place that is typed, or `None` if it is no place."""

    def completed(self, marks: list[Any], *, guess: bool = False) -> list[Any]:
        """The marks with what follows from them filled in. Only predictions allow a guess."""
        return marks

    # Marks and their parts.

    @cached_property
    def mark_schema(self) -> Schema:
        node: Schema = self.schema.get("items", {})
        return node

    @cached_property
    def labels(self) -> list[Option]:
        """The distinct labels, in the order in which the page numbers them."""
        members = self.mark_schema["properties"].get("label", {}).get("enum", [])
        return told_apart(enum_options(self.item, [*{identity(m): m for m in members}.values()]))

    @cached_property
    def _label_numbers(self) -> dict[object, int]:
        return {identity(option.value): number for number, option in enumerate(self.labels)}

    def label_number(self, mark: Record) -> int:
        """One past the last for a label that is missing or unknown."""
        label, unknown = mark.get("label"), len(self.labels)
        return self._label_numbers.get(identity(label), unknown) if is_scalar(label) else unknown

    def label_text(self, mark: Record) -> str:
        number = self.label_number(mark)
        return self.labels[number].label if number < len(self.labels) else ""

    def place(self, mark: object) -> Place | None:
        place: tuple[Any, ...] = tuple(map(mark.get, self.keys)) if type(mark) is dict else (None,)
        return place if all(is_number(n) and abs(n) < 2**53 for n in place) else None

    def key(self, mark: Any) -> Key | None:
        """What the page knows a mark by: its place, then the number of its label."""
        return (*place, self.label_number(mark)) if (place := self.place(mark)) else None

    def line(self, record: Record) -> str:
        return ": ".join(filter(None, [self.label_text(record), self.place_text(record)]))

    # The predictions.

    @cached_property
    def predictions(self) -> list[Record]:
        """The default as an answer has it, without such keys as a score."""
        given = listed(self.schema.get("default"))[:MAX_PREDICTIONS]
        return self._declared(self.completed(given, guess=True))

    @cached_property
    def predicted(self) -> list[Key]:
        """The key of each prediction. Gate 2 has seen to it that each has one."""
        return [self.key(mark) or () for mark in self.predictions]

    def default(self) -> Any:
        if "default" not in self.schema:
            return None
        return [dict(mark) for mark in self.predictions if self.place(mark)]

    def start_problems(self) -> list[Problem]:
        at = ("answer", self.field, "default")
        if (given := len(listed(self.schema.get("default")))) > MAX_PREDICTIONS:
            ending = f" has {given:,} marks, which is over the limit of {MAX_PREDICTIONS:,}."
            return [Problem.at(at, "too-many", ending)]
        found = (self._problems_of(mark, (*at, n)) for n, mark in enumerate(self.predictions))
        return [p for problems in islice(filter(None, found), _MOST_PROBLEMS) for p in problems]

    def _problems_of(self, mark: object, at: Location) -> list[Problem]:
        if type(mark) is not dict:
            wanted = ", ".join(self.mark_schema["properties"])
            return [Problem.at(at, "type", f" must be an object of {wanted}, not {kind_of(mark)}.")]
        if wording := self.why_not(mark):
            return [Problem.at(at, "place", f".{self.advice(mark)}", wording=wording)]
        return explain(find_faults(self.mark_schema, mark)[:1], at)

    def advice(self, mark: Record) -> str:
        """How the author may mend a prediction that is out of place, after a space."""
        return ""

    # The checks.

    def cleaned(self, value: Any) -> Any:
        return self._declared(self.completed(value)) if type(value) is list else value

    def _declared(self, marks: list[Any]) -> list[Any]:
        clean = cleaner(self.mark_schema, [])
        return list(map(clean, marks)) if clean else marks

    def why_unanswerable(self) -> str | None:
        if "label" in self.mark_schema["properties"] and not self.labels:
            return "has no labels"
        if extra := set(self.mark_schema.get("required", ())) - {*self.keys, "label", "text"}:
            return f"requires {show(min(extra))} of each mark, and there is no box for that"
        return super().why_unanswerable()

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        said = {fault.location[1:2] for fault in earlier}
        for index, mark in enumerate(listed(value)):
            wording = self.why_not(mark) if type(mark) is dict else None
            if wording is None and (index,) not in said and self.place(mark) is None:
                wording = say(f"{self.noun}.no-place")
            if wording is not None:
                named = wording.about(say(f"{self.noun}.numbered", number=index + 1))
                yield Fault((self.field, index), "place", self.mark_schema, mark, wording=named)

    # To the page and back.

    def to_page(self, value: Any) -> Any:
        if type(value) is not list:
            return value
        keys = map(self.key, self.completed(value, guess=True))
        return pack([key for key in keys if key], self.predicted)

    def from_page(self, sent: Any) -> Any:
        entries = unpack(sent, len(self.predictions), len(self.keys))
        if entries is None:
            return sent
        return [dict(self.predictions[e]) if isinstance(e, int) else self._mark(e) for e in entries]

    def _mark(self, key: Key) -> Record:
        *place, label = key
        is_known = type(label) is int and 0 <= label < len(self.labels)
        named = {"label": self.labels[int(label)].value} if is_known else {}
        return dict(zip(self.keys, place, strict=True)) | named

    def from_parts(self, parts: Parts) -> Any:
        return self.from_page(parts[()])

    # As text.

    def prompt_field(self) -> PromptField:
        label = PromptField(
            field=self.field,
            label=say("marks.label").text(),
            widget="select",
            type="string",
            schema={},
            options=tuple(self.labels),
            never_guess=True,
        )
        # The projection lists the predictions, which would be no use there as a line of JSON.
        return replace(super().prompt_field(), default=None, item_fields=(label,))

    @classmethod
    def expected(cls, field: PromptField) -> str:
        labels = "/".join(o.label for part in field.item_fields or () for o in part.options)
        return f"list of {cls.typed_as}{f', each with :LABEL of {labels}' if labels else ''}"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        if text.lstrip().startswith(("[{", "[]")):
            return super().parse(field, text)
        return read_line(field, text, cls.read_place, cls.noun)

    def changes(self, value: list[Record]) -> list[Change]:
        """How sound marks differ from the predictions."""
        return find_changes(self.predicted, [self.key(mark) or () for mark in value], self.overlap)

    def describe(self, value: Any, name: Namer) -> list[str]:
        before, after = (list(map(self.line, marks)) for marks in (self.predictions, value))
        return describe(self.noun, before, after, self.changes(value))

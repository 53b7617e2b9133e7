"""The shape of a form that was drawn from a model or a schema."""

import copy
import dataclasses
import functools
import re
from collections.abc import Mapping
from typing import Any, Self

from askforms.answer import MASK, Answer
from askforms.authoring.schemas import checks as schema_checks
from askforms.authoring.schemas import stored
from askforms.authoring.schemas.dumping import as_input
from askforms.authoring.schemas.findings import Finding, together
from askforms.authoring.schemas.nesting.wholes import WholePart, read_line
from askforms.authoring.schemas.parts import FieldPlace, ObjectPart, Part, Path, UnionPart
from askforms.authoring.schemas.passes import Reading, Scripted, Writing
from askforms.authoring.schemas.sources import Model
from askforms.authoring.schemas.starts import Start
from askforms.authoring.shapes import Refused, Shape, like
from askforms.core import Ask, Collected
from askforms.core.messages.message import Message


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Nested(Shape):
    """The fields as one nested value, judged by the model or by the schema as it was written."""

    root: Part
    wrapped: bool
    model: Model | None
    #: `None` if the fields' own checks leave nothing for it to refuse.
    schema: dict[str, Any] | None
    start: Start | None = None
    #: Whether the model gives a function's arguments, which are returned as an `Answer`.
    gives_arguments: bool = False
    scripted: Scripted = dataclasses.field(default_factory=dict, init=False)

    def __eq__(self, other: object) -> bool:
        # A definition compares its content and its origin, from which all of this follows.
        return isinstance(other, Nested)

    def for_one_ask(self) -> Self:
        return dataclasses.replace(self)

    @functools.cached_property
    def _wholes(self) -> dict[str, WholePart]:
        return {part.name: part for part in self.root.walk() if isinstance(part, WholePart)}

    def unflatten(self, answer: Answer) -> Answer:
        return self._unflattened(answer, Reading(self.scripted))

    def _unflattened(self, answer: Answer, reading: Reading) -> Answer:
        nested = copy.deepcopy(self.root.read(answer, reading))
        if reading.problems:
            raise Refused(reading.problems)
        return like(answer, nested, self._secret_keys(nested))

    def read(self, answer: Answer) -> Any:
        reading = Reading(self.scripted)
        result: Any = self._unflattened(answer, reading)
        value = result.get("value") if self.wrapped else dict(result)
        if self.model is not None:
            result, faults = self.model.instance(value, self.start, reading.moves)
        else:
            faults = schema_checks.faults(self.schema, value) if self.schema is not None else []
        if faults:
            raise Refused(self._messages(faults, answer))
        return like(answer, result, self._secret_keys(result)) if self.gives_arguments else result

    def flatten(self, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        return self.root.write(as_input(values, "answer"), self._writing())

    def read_line(self, line: str, ask: Ask) -> Collected:
        return read_line(line, ask, self._wholes, self._writing())

    def _writing(self) -> Writing:
        self.scripted.clear()
        by_name = {name: part.write for name, part in self._wholes.items()}
        return Writing(self.scripted, by_name, for_model=self.model is not None)

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        return stored.to_stored(self.root, answer, Reading(self.scripted, for_store=True))

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        return stored.from_stored(self.root, values, self._writing())

    def field_for(self, name: str, answer: Answer) -> str:
        if not name or any(leaf.field == name for leaf in self.root.leaves()):
            return name
        return self.root.locate(re.sub(r"\[(\d+)\]", r".\1", name).split("."), answer).field

    def _messages(self, findings: list[Finding], answer: Answer) -> dict[str, Message]:
        by_field: dict[str, dict[str, Message]] = {}
        for finding in findings:
            path: Path = ("value", *finding.path) if self.wrapped else finding.path
            place = self.root.locate(path, answer)
            if finding.own_text and not place.rest:
                place = self._named_in(finding.own_text, path, answer) or place
            message = finding.about(place.label, tuple(place.rest))
            by_field.setdefault(place.field, {})[message.text()] = message  # each sentence once
        return {field: together(list(said.values())) for field, said in by_field.items()}

    def _named_in(self, message: str, path: Path, answer: Answer) -> FieldPlace | None:
        """The field of the object at `path` that a message about that object names first."""
        whole = self.root.locate(path, answer)
        for word in re.findall(r"\w{2,}", message):
            for spelling in (word, word.lower()):
                place = self.root.locate((*path, spelling), answer)
                if place.field != whole.field and not place.rest:
                    return place
        return None

    def _secret_keys(self, nested: dict[str, Any]) -> list[str]:
        records = [self.root] if isinstance(self.root, ObjectPart) else []
        if isinstance(self.root, UnionPart):
            records = list(self.root.variants.values())
        if not records and self.root.has_secret:  # The whole object is one box.
            return list(nested)
        return [key for one in records for key, part in one.parts.items() if part.has_secret]

    def masked(self, message: str, answer: Answer) -> str:
        # These include the secrets that were kept, and those within a JSON box.
        reading = Reading({})
        self.root.read(answer, reading)
        waiting, texts = reading.secrets, []
        while waiting:
            value = waiting.pop()
            if isinstance(value, list | dict):
                waiting += value.values() if isinstance(value, dict) else value
            elif isinstance(value, str) and value:
                texts += [value, repr(value)[1:-1]]
        for text in sorted(texts, key=len, reverse=True):
            message = message.replace(text, MASK)
        return message

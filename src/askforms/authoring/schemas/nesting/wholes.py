"""A list, a dict, a tuple or a union among the form's own fields, which a script gives whole."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any, Self

from askforms.authoring.schemas.controls.codecs import Codec, Json
from askforms.authoring.schemas.nesting.entries import RepeatPart
from askforms.authoring.schemas.parts import FieldPlace, Fields, Part, Path, agree
from askforms.authoring.schemas.passes import Given, Reading, Writing
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.core import AnswerError, Ask, Collected, parse_answer_line


@dataclasses.dataclass(frozen=True, repr=False)
class WholePart(Part):
    #: Its flat name, under which a script may give it as text that `codec` reads.
    name: str
    label: str
    inner: Part
    codec: Codec
    nullable: bool

    def read(self, fields: Fields, reading: Reading) -> Any:
        given = reading.scripted.get(self.name)
        if given is None or not agree(given.fields, fields):
            return self.inner.read(fields, reading)
        # For the moves and secrets. What it would refuse only stands in for the script's value.
        lenient = dataclasses.replace(reading, problems={}, knows_origins=given.knows_origins)
        natural = self.inner.read(fields, lenient)
        return natural if reading.for_store and self.has_secret else given.value

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        is_json = isinstance(self.codec, Json)
        if isinstance(value, str) and (not is_json or value[:1] in ("[", "{")):
            return self.write_text(value, writing)
        return self._write(value, writing)

    def write_text(self, text: str, writing: Writing) -> dict[str, Any]:
        return self._write(writing.typed(self.codec, text, self.name, self.label), writing)

    def _write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if value is None:
            fields = dict.fromkeys(self.show()) | self.inner.write(None, writing)
        else:
            fields = self._fields_for(value, dataclasses.replace(writing, whole=True))
        if value is not None or self.nullable:
            writing.scripted[self.name] = Given(value, fields, bool(writing.origins))
        return fields

    def _fields_for(self, value: Any, writing: Writing) -> dict[str, Any]:
        try:
            return self.inner.write(value, writing)
        except AnswerError:
            if not (writing.for_model and isinstance(self.inner, RepeatPart)):
                raise
            # The model gets the value as it was given, and the fields only stand in for it.
            return self.inner.show()

    def restored(self, value: Any, writing: Writing) -> dict[str, Any]:
        """The fields for what the store has. That has no secret, so those it started with stay."""
        if value is ABSENT and self.has_secret:
            return self.show()
        fields = self._write(None if value is ABSENT else value, writing)
        if value is ABSENT or self.has_secret:
            writing.scripted.pop(self.name, None)
        return fields

    def show(self) -> dict[str, Any]:
        return self.inner.show()

    def started(self, sample: Sample) -> Self:
        return dataclasses.replace(self, inner=self.inner.started(sample))

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        return self.inner.locate(path, fields)

    def below(self) -> Iterable[Part]:
        return (self.inner,)


def read_line(line: str, ask: Ask, wholes: Mapping[str, WholePart], writing: Writing) -> Collected:
    """A script's typed line, in which each of `wholes` is one piece of text."""
    inputs = {name: (entry.item, entry.schema) for name, entry in ask.inputs.items()}
    for name, part in wholes.items():
        inputs[name] = (
            {"widget": "textarea", "field": name, "label": part.label},
            {"type": "string"},
        )
    schema = ask.answer_schema | {"properties": {name: pair[1] for name, pair in inputs.items()}}
    boxed = dataclasses.replace(ask, layout=[p[0] for p in inputs.values()], answer_schema=schema)
    parsed = parse_answer_line(line, boxed if wholes else ask, exact=True)
    values = {name: value for name, value in parsed.values.items() if name not in wholes}
    try:
        for name in parsed.values.keys() & wholes.keys():
            values = wholes[name].write_text(parsed.values[name], writing) | values
    except AnswerError as error:
        return Collected(values, [*parsed.problems, *error.problems])
    return Collected(values, parsed.problems)

"""A value that `ui.repeat` holds: a list, a dict, or the one value of a kind that holds its own."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, Literal, Self

from askforms.authoring.schemas.findings import KEY
from askforms.authoring.schemas.pairing import move_key
from askforms.authoring.schemas.parts import FieldPlace, Fields, Part, Path
from askforms.authoring.schemas.passes import Reading, Writing
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.core.messages.message import field_name, must_be, say

Form = Literal["list", "dict", "one"]

#: In an entry of the form, the position of the starting entry that it came from.
ORIGIN = "$from"


@dataclasses.dataclass(eq=False, repr=False)
class Template:
    """The fields of an entry. A list within the entry may have these very fields again."""

    #: The schema of an entry's key, if it has one, and of its value, less what only describes.
    signature: tuple[Any, Any]
    label: str
    #: Whether the value is one field or group of the entry, named `value`, or else is the entry.
    wrapped: bool = True
    part: Part = dataclasses.field(init=False)
    anchor: str | None = None
    #: The entries that it must hold, by the id and the depth of the value that they are from.
    samples: dict[tuple[int, int], list[tuple[str | None, Sample]]] = dataclasses.field(
        default_factory=dict
    )

    def entry(self, key: str | None, value: Sample) -> Sample:
        if not self.wrapped:
            return value
        keyed = {} if key is None else {"key": Sample(key)}
        return Sample.of_fields(keyed | {"value": value}, value.depth)


def entries_in(sample: Sample, form: Form) -> list[tuple[str | None, Sample]]:
    """Each with its key, if it is of a dict."""
    if sample.json is ABSENT or sample.json is None:
        return []
    deeper = dataclasses.replace(sample, depth=sample.depth + 1)
    if form == "one":
        return [(None, deeper)]
    if form == "dict":
        return [(key, deeper.at(key)) for key in sample.json]
    return [(None, deeper.at(n)) for n in range(len(sample.json))]


@dataclasses.dataclass(frozen=True, repr=False)
class RepeatPart(Part):
    field: str
    label: str
    #: Its path in the value of the form, or of the entry that it is in.
    steps: tuple[str, ...]
    form: Form
    template: Template
    start: Sample
    required: bool
    #: The value if it starts with no entries and gets none; once all are removed; and if a script
    #: leaves it out.
    untouched: Any
    emptied: Any
    left_out: Any
    secret: bool

    @functools.cached_property
    def _starts(self) -> list[Part]:
        entries = entries_in(self.start, self.form)
        return [self.template.part.started(self.template.entry(*entry)) for entry in entries]

    def read(self, fields: Fields, reading: Reading) -> Any:
        if not (given := fields.get(self.field)):
            gone = self.left_out if given is None else self.emptied
            return gone if self._starts else self.untouched
        origins = [self._origin(entry) for entry in given]
        records = []
        for n, (entry, origin) in enumerate(zip(given, origins, strict=True)):
            part = self.template.part if origin is None else self._starts[origin]
            within = reading.within(self.field, self.steps, n)
            records.append(record := part.read(entry, within))
            self._refuse_gaps(record, entry, within)
        if reading.problems:
            return ABSENT
        value = self._joined(records, reading)
        if self._starts and reading.knows_origins:
            reading.moves[move_key(self.start.json, value)] = origins
            if self.secret or self.start.held is not None:
                reading.origins[reading.path_of(self.steps)] = origins
        return value

    def _origin(self, entry: Fields) -> int | None:
        origin = entry.get(ORIGIN)
        return origin if type(origin) is int and 0 <= origin < len(self._starts) else None

    def _refuse_gaps(self, record: Any, entry: Fields, reading: Reading) -> None:
        names = ("key", "value") if self.form == "dict" else ("value",)
        for name in names if self.template.wrapped else ():
            place = None if name in record else self.template.part.locate((name,), entry)
            if place and not any(at.startswith(reading.at) for at in reading.problems):
                reading.refuse(place.field, say("missing").about(field_name(place.label)))

    def _joined(self, records: list[Any], reading: Reading) -> Any:
        values = [one["value"] for one in records] if self.template.wrapped else records
        if self.form != "dict":
            return values[0] if self.form == "one" else values
        joined = {}
        for n, (record, value) in enumerate(zip(records, values, strict=True)):
            if record["key"] in joined:
                name = field_name(say("label.key").text())
                reading.refuse(f"{self.field}[{n}].key", say("key.repeated").about(name))
            joined[record["key"]] = value
        return joined

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if value is None:
            return {self.field: [] if self.required else None}
        if self.form != "one" and not isinstance(value, list if self.form == "list" else dict):
            kind = "array" if self.form == "list" else "object"
            raise writing.misfit(self.field, self.label, must_be(kind))
        entries = entries_in(Sample(value), self.form)
        origins = writing.origins.get(writing.path_of(self.steps)) or [None] * len(entries)
        written = []
        for n, (entry, origin) in enumerate(zip(entries, origins, strict=True)):
            part = self.template.part if origin is None else self._starts[origin]
            within = writing.within(self.field, self.steps, n)
            fields = part.write(self.template.entry(*entry).json, within)
            written.append(fields if origin is None else fields | {ORIGIN: origin})
        return {self.field: written}

    def show(self) -> dict[str, Any]:
        return {self.field: [part.show() | {ORIGIN: n} for n, part in enumerate(self._starts)]}

    def started(self, sample: Sample) -> Self:
        if sample.json is ABSENT and not sample.validated:
            return self
        return dataclasses.replace(self, start=sample, untouched=sample.json)

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        entries = fields.get(self.field) or []
        position = self._position(path, entries)
        if position is None or position >= len(entries):
            return FieldPlace(self.field, self.label, path)
        rest = tuple(path if self.form == "one" else path[1:])
        if self.template.wrapped:
            rest = ("key",) if rest[-1:] == (KEY,) else ("value", *rest)
        place, at = self.template.part.locate(rest, entries[position]), f"{self.field}[{position}]"
        if place.field:
            return dataclasses.replace(place, field=f"{at}.{place.field}")
        name = say("label.position", label=self.template.label, number=position + 1).text()
        return FieldPlace(at, self.label if self.form == "one" else name, place.rest)

    def _position(self, path: Path, entries: list[Any]) -> int | None:
        if self.form == "one" or not path:
            return 0 if self.form == "one" else None
        if self.form == "list":
            return int(path[0]) if str(path[0]).isdecimal() else None
        return next((n for n, e in enumerate(entries) if e.get("key", "") == str(path[0])), None)

    def below(self) -> Iterable[Part]:
        return ()

    @property
    def has_secret(self) -> bool:
        return self.secret

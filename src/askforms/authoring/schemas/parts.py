"""A nested value as a form's flat fields: how to read it, write it and point into it."""

import abc
import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from askforms.authoring.schemas.controls.codecs import (
    Codec,
    Json,
    Lines,
    Listed,
    Loose,
    Misfit,
    Unreadable,
    scalar_in,
)
from askforms.authoring.schemas.passes import Reading, Writing
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.authoring.shapes import same, text_for
from askforms.core import json_text
from askforms.core.messages.message import field_name, must_be

Fields = Mapping[str, Any]
Path = Sequence[str | int]


@dataclasses.dataclass(frozen=True)
class FieldPlace:
    """Where to show a message about a path: a field, its label, and the steps left within it."""

    field: str
    label: str
    rest: Path = ()


class Part(abc.ABC):
    """One place in the value, and the fields that hold it."""

    @abc.abstractmethod
    def read(self, fields: Fields, reading: Reading) -> Any:
        """The value, or `ABSENT`."""

    @abc.abstractmethod
    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        """The fields that a script's value sets."""

    @abc.abstractmethod
    def show(self) -> dict[str, Any]:
        """The fields as they start, with `None` for an empty one."""

    @abc.abstractmethod
    def started(self, sample: Sample) -> Self:
        """The same fields, in an entry that starts from a value of its own."""

    @abc.abstractmethod
    def locate(self, path: Path, fields: Fields) -> FieldPlace: ...

    @abc.abstractmethod
    def below(self) -> Iterable["Part"]:
        """The parts directly in it, other than those of a list's entries."""

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.below():
            yield from part.walk()

    def leaves(self) -> Iterator["FieldPart"]:
        return (part for part in self.walk() if isinstance(part, FieldPart))

    @property
    def has_secret(self) -> bool:
        return any(part.has_secret for part in self.below())


def agree(written: Fields, given: Fields) -> bool:
    """Whether fields that have passed gate 3 are still as they were written."""
    return all(_same_field(value, given.get(field)) for field, value in written.items())


def _same_field(written: Any, given: Any) -> bool:
    if type(written) is list and type(given) is list:
        return len(written) == len(given) and all(map(_same_field, written, given))
    if type(written) is dict and type(given) is dict:
        return given.keys() <= written.keys() and agree(written, given)
    empty: tuple[object, ...] = (None, "", [])
    return same(written, given) or (written in empty and given in empty)


@dataclasses.dataclass(frozen=True, repr=False)
class FieldPart(Part):
    """A value that one field holds."""

    field: str
    label: str
    codec: Codec
    #: What the field starts as, or `None`; and the value that stands for, exactly as it was given.
    shown: Any
    untouched: Any
    #: The value once the person has emptied the field.
    emptied: Any
    secret: bool
    required: bool = False
    #: Two fields in a row that have the same one stand side by side.
    pairs_as: str | None = None

    def read(self, fields: Fields, reading: Reading) -> Any:
        value = self._value(fields.get(self.field), reading)
        if self.secret and value is not ABSENT:
            reading.secrets.append(value)
        return None if self.secret and reading.for_store else value

    def _value(self, given: Any, reading: Reading) -> Any:
        if given is None or given == "":  # An editor of code says so when it is empty.
            return self.untouched if self.shown is None else self.emptied
        try:
            value = self.codec.read(given)
        except Unreadable as error:
            reading.refuse(self.field, error.wording.about(field_name(self.label)))
            return ABSENT
        return self.untouched if same(given, self.shown) else value

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if value is None:
            typed = isinstance(self.codec, Json) and self.required
            return {self.field: "null" if typed else None}
        if writing.whole:
            return {self.field: self._standing_for(value)}
        if value == [] and isinstance(self.codec, Lines | Listed) and self.untouched != []:
            return {self.field: "\n"}  # An empty box may stand for `None`, or for no key.
        if isinstance(self.codec, Json) and isinstance(value, str) and value[:1] in ("[", "{"):
            return {self.field: value}  # as a person would type it
        try:
            return {self.field: self.codec.write(value)}
        except Misfit:
            return {self.field: value}  # for gate 3 to take, or to refuse in its own words

    def _standing_for(self, value: Any) -> Any:
        """Within a value that a script gave whole, which the model judges as it was given."""
        try:
            written = self.codec.write(value)
        except Misfit:
            if isinstance(self.codec, Lines | Listed | Loose):
                return json_text(value)
            is_number = self.codec.kind in ("integer", "number") and isinstance(value, str)
            number = scalar_in(value) if is_number else None
            return value if number is None else number
        return " " if written == "" and self.required else written

    def show(self) -> dict[str, Any]:
        return {self.field: self.shown}

    def started(self, sample: Sample) -> Self:
        if sample.json is ABSENT and not sample.validated:
            return self
        blank = self.secret or sample.json is ABSENT or sample.json is None
        shown = None if blank else self.codec.write(sample.json)
        return dataclasses.replace(
            self, shown=None if shown == "" else shown, untouched=sample.json
        )

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        return FieldPlace(self.field, self.label, path)

    def below(self) -> Iterable[Part]:
        return ()

    @property
    def has_secret(self) -> bool:
        return self.secret


@dataclasses.dataclass(frozen=True, repr=False)
class ObjectPart(Part):
    """An object, with a part for each property."""

    name: str
    label: str
    parts: dict[str, Part]
    #: Properties that no control sets: constants, and undeclared ones that it started with.
    fixed: dict[str, Any]
    #: Defaults that are left out of the value while the person has not changed them.
    implied: dict[str, Any]
    #: Other names of the properties, such as a model's field names beside their aliases.
    other_names: dict[str, str]
    required: frozenset[str] = frozenset()
    #: The field that says whether there is an object at all, and the value if there is none.
    switch: str | None = None
    off: Any = ABSENT
    on: bool = True
    nullable: bool = False
    #: For a property that only some answers have, the values of other fields that call for it.
    shown_when: dict[str, dict[str, list[Any]]] = dataclasses.field(default_factory=dict)
    #: The keys that it started with, where it must come back with just those, in their order.
    keys: tuple[str, ...] | None = None

    def read(self, fields: Fields, reading: Reading) -> Any:
        if self.switch is not None and not fields.get(self.switch):
            return self.off
        values = {
            key: part.read(fields, reading)
            for key, part in self.parts.items()
            if self._is_shown(key, fields) and not self._stays_out(key, fields)
        }
        kept = self.fixed | {
            key: value
            for key, value in values.items()
            if value is not ABSENT and not same(value, self.implied.get(key, ABSENT))
        }
        return {key: kept[key] for key in self.keys or () if key in kept} | kept

    def _is_shown(self, key: str, fields: Fields) -> bool:
        return all(fields.get(f) in held for f, held in self.shown_when.get(key, {}).items())

    def _stays_out(self, key: str, fields: Fields) -> bool:
        if self.keys is None or key in self.keys or key in self.required:
            return False
        return agree(self.parts[key].show(), fields)

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if isinstance(value, str) and value[:1] == "{" and not writing.whole:
            value = writing.typed(Json("open"), value, self.name, self.label)
        if not isinstance(value, dict):
            if writing.whole and (value is not None or self.switch is None):
                raise writing.misfit(self.name, self.label, must_be("object"))
            return {self.switch or self.name: False if value is None else value}
        fields: dict[str, Any] = {} if self.switch is None else {self.switch: True}
        if writing.whole:
            fields |= self._shown_fields()
        for name, entry in value.items():
            key: Any = name if name in self.parts else self.other_names.get(name, name)
            if key in self.parts:
                fields |= self.parts[key].write(entry, writing)
            elif not writing.whole and not same(entry, self.fixed.get(key, ABSENT)):
                fields |= writing.flat(f"{self.name}_{key}" if self.name else key, entry)
        if writing.whole:
            for key in self.shown_when:
                fields |= (
                    {} if self._is_shown(key, fields) else dict.fromkeys(self.parts[key].show())
                )
        return fields

    def show(self) -> dict[str, Any]:
        if self.switch is None:
            return self._shown_fields()
        return {self.switch: self.on} | (self._shown_fields() if self.on else {})

    def _shown_fields(self) -> dict[str, Any]:
        return {f: value for part in self.parts.values() for f, value in part.show().items()}

    def started(self, sample: Sample) -> Self:
        if not isinstance(start := sample.json, dict):
            return self if start is ABSENT else dataclasses.replace(self, on=False, off=None)
        needed = {key: value for key, value in self.fixed.items() if key in self.required}
        return dataclasses.replace(
            self,
            parts={key: part.started(sample.at(key)) for key, part in self.parts.items()},
            fixed=needed | {key: value for key, value in start.items() if key not in self.parts},
            implied={},
            on=True,
            off=None if self.nullable else ABSENT,
            keys=tuple(start),
        )

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        if self.switch is not None and not fields.get(self.switch):
            return FieldPlace(self.switch, self.label)
        if path:
            key = str(path[0])
            if part := self.parts.get(key) or self.parts.get(self.other_names.get(key, "")):
                return part.locate(path[1:], fields)
        return FieldPlace(self.switch or "", self.label, path)

    def below(self) -> Iterable[Part]:
        return self.parts.values()


@dataclasses.dataclass(frozen=True, repr=False)
class UnionPart(Part):
    """One of several objects, told apart by the constant property `key`."""

    key: str
    choice: FieldPart
    #: By the value that the choice's field holds.
    variants: dict[Any, ObjectPart]

    def read(self, fields: Fields, reading: Reading) -> Any:
        if variant := self.variants.get(fields.get(self.choice.field)):
            return variant.read(fields, reading)
        return self.choice.read(fields, reading)

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if not isinstance(value, dict):
            return self.choice.write(value, writing)
        held = self._held(value[self.key]) if self.key in value else self.choice.shown
        variant = None if isinstance(held, list | dict) else self.variants.get(held)
        if held is None and writing.whole:  # A model can tell by the other fields.
            fitting = (h for h, one in self.variants.items() if value.keys() <= one.parts.keys())
            variant = self.variants.get(held := next(fitting, None))
        return {self.choice.field: held} | (variant.write(value, writing) if variant else {})

    def _held(self, tag: Any) -> Any:
        return text_for(tag, {held: one.fixed[self.key] for held, one in self.variants.items()})

    def show(self) -> dict[str, Any]:
        variant = self.variants.get(self.choice.shown)
        return self.choice.show() | (variant.show() if variant else {})

    def started(self, sample: Sample) -> Self:
        if not isinstance(sample.json, dict):
            return dataclasses.replace(self, choice=self.choice.started(sample))
        choice = self.choice.started(Sample(sample.json[self.key]))
        variants = self.variants | {choice.shown: self.variants[choice.shown].started(sample)}
        return dataclasses.replace(self, choice=choice, variants=variants)

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        if variant := self.variants.get(fields.get(self.choice.field)):
            # pydantic puts the tag into the path.
            tagged = path and str(path[0]) == str(variant.fixed[self.key])
            for steps in ([path[1:]] if tagged else []) + [path]:
                if (place := variant.locate(steps, fields)).field:
                    return place
        return FieldPlace(self.choice.field, self.choice.label)

    def below(self) -> Iterable[Part]:
        return (self.choice, *self.variants.values())

"""A nested value as a form's flat fields: how to read it, write it and point into it."""

import dataclasses
import enum
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from askforms.authoring.schemas.controls.codecs import (
    Codec,
    Json,
    Lines,
    Listed,
    Misfit,
    Unreadable,
)
from askforms.authoring.shapes import same, text_for
from askforms.core.messages.message import Message, field_name

Fields = Mapping[str, Any]
Path = Sequence[str | int]


class Absent(enum.Enum):
    """No value at all, which is not `null`."""

    ABSENT = enum.auto()


ABSENT = Absent.ABSENT


@dataclasses.dataclass(frozen=True)
class FieldPlace:
    """Where to show a message about a path: a field, its label, and the steps left within it."""

    field: str
    label: str
    rest: Path = ()


@dataclasses.dataclass(frozen=True, repr=False)
class FieldPart:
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

    def read(self, fields: Fields, problems: dict[str, Message]) -> Any:
        given = fields.get(self.field)
        if given is None:
            return self.untouched if self.shown is None else self.emptied
        try:
            value = self.codec.read(given)
        except Unreadable as error:
            problems[self.field] = error.wording.about(field_name(self.label))
            return ABSENT
        return self.untouched if same(given, self.shown) else value

    def write(self, value: Any) -> dict[str, Any]:
        if value is None:
            typed = isinstance(self.codec, Json) and self.required
            return {self.field: "null" if typed else None}
        if value == [] and isinstance(self.codec, Lines | Listed) and self.untouched != []:
            return {self.field: "\n"}  # An empty box may stand for `None`, or for no key.
        if isinstance(self.codec, Json) and isinstance(value, str) and value[:1] in ("[", "{"):
            return {self.field: value}  # as a person would type it
        try:
            return {self.field: self.codec.write(value)}
        except Misfit:
            return {self.field: value}  # for gate 3 to take, or to refuse in its own words

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        return FieldPlace(self.field, self.label, path)

    def leaves(self) -> Iterator["FieldPart"]:
        yield self


@dataclasses.dataclass(frozen=True, repr=False)
class ObjectPart:
    """An object, with a part for each property."""

    name: str
    label: str
    parts: dict[str, "Part"]
    #: Properties that no control sets: constants, and undeclared ones that it started with.
    fixed: dict[str, Any]
    #: Defaults that are left out of the value while the person has not changed them.
    implied: dict[str, Any]
    #: Other names of the properties, such as a model's field names beside their aliases.
    other_names: dict[str, str]
    #: The field that says whether there is an object at all, and the value if there is none.
    switch: str | None = None
    off: Any = ABSENT
    #: For a property that only some answers have, the values of other fields that call for it.
    shown_when: dict[str, dict[str, list[Any]]] = dataclasses.field(default_factory=dict)

    def read(self, fields: Fields, problems: dict[str, Message]) -> Any:
        if self.switch is not None and not fields.get(self.switch):
            return self.off
        values = {
            key: part.read(fields, problems)
            for key, part in self.parts.items()
            if all(fields.get(f) in held for f, held in self.shown_when.get(key, {}).items())
        }
        return self.fixed | {
            key: value
            for key, value in values.items()
            if value is not ABSENT and not same(value, self.implied.get(key, ABSENT))
        }

    def write(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            return {self.switch or self.name: False if value is None else value}
        fields: dict[str, Any] = {} if self.switch is None else {self.switch: True}
        for name, entry in value.items():
            key: Any = name if name in self.parts else self.other_names.get(name, name)
            if key in self.parts:
                fields |= self.parts[key].write(entry)
            elif not same(entry, self.fixed.get(key, ABSENT)):
                fields[f"{self.name}_{key}" if self.name else key] = entry
        return fields

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        if self.switch is not None and not fields.get(self.switch):
            return FieldPlace(self.switch, self.label)
        if path:
            key = str(path[0])
            if part := self.parts.get(key) or self.parts.get(self.other_names.get(key, "")):
                return part.locate(path[1:], fields)
        return FieldPlace(self.switch or "", self.label, path)

    def leaves(self) -> Iterator[FieldPart]:
        for part in self.parts.values():
            yield from part.leaves()


@dataclasses.dataclass(frozen=True, repr=False)
class UnionPart:
    """One of several objects, told apart by the constant property `key`."""

    key: str
    choice: FieldPart
    #: By the value that the choice's field holds.
    variants: dict[Any, ObjectPart]

    def read(self, fields: Fields, problems: dict[str, Message]) -> Any:
        if variant := self.variants.get(fields.get(self.choice.field)):
            return variant.read(fields, problems)
        return self.choice.read(fields, problems)

    def write(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            return self.choice.write(value)
        tags = {held: variant.fixed[self.key] for held, variant in self.variants.items()}
        held = text_for(value[self.key], tags) if self.key in value else self.choice.shown
        variant = None if isinstance(held, list | dict) else self.variants.get(held)
        return {self.choice.field: held} | (variant.write(value) if variant else {})

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        if variant := self.variants.get(fields.get(self.choice.field)):
            # pydantic puts the tag into the path.
            tagged = path and str(path[0]) == str(variant.fixed[self.key])
            for steps in ([path[1:]] if tagged else []) + [path]:
                if (place := variant.locate(steps, fields)).field:
                    return place
        return FieldPlace(self.choice.field, self.choice.label)

    def leaves(self) -> Iterator[FieldPart]:
        yield self.choice
        for variant in self.variants.values():
            yield from variant.leaves()


Part = FieldPart | ObjectPart | UnionPart

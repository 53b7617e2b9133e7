"""Types with named fields: dataclasses, typed dicts, named tuples and a function's arguments."""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from typing import Any

from askforms.authoring.items import readable
from askforms.authoring.schemas.copies import copied
from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.hints.base import Dumping, Invalid, Type, load_all
from askforms.authoring.schemas.hints.containers import Positions
from askforms.authoring.schemas.hints.rebuilding import built, rebuilt
from askforms.authoring.schemas.pairing import Moves, identical
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.core.messages.message import must_be, say


@dataclasses.dataclass(frozen=True)
class Field:
    type: Type
    required: bool
    make_default: Callable[[], Any] | None = None
    #: A `title` and a `description`.
    said: Mapping[str, str] = dataclasses.field(default_factory=dict)
    #: Whether `__init__` takes it, and whether an instance then keeps it.
    given: bool = True
    kept: bool = True

    @functools.cached_property
    def default(self) -> Start | None:
        """That of a factory only if it is the same each time, as a new id or the time is not."""
        if self.make_default is None:
            return None
        start, again = (self.type.start(self.make_default(), Dumping(True)) for _ in range(2))
        return start if start.json is not ABSENT and start.json == again.json else None


class Record(Type):
    """`cls` is a dataclass, or `None` where the value is a dict. `fields` are filled in later."""

    def __init__(self, name: str, about: str | None, cls: type | None, *, ref: str) -> None:
        self.fields: dict[str, Field] = {}
        self._name, self._about, self._cls, self._ref = name, about, cls, ref

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        if self._ref not in definitions:
            definitions[self._ref] = {}  # for a field that refers back to it
            definitions[self._ref] = self._definition(definitions)
        return {"$ref": f"#/$defs/{self._ref}"}

    def _definition(self, definitions: dict[str, Any]) -> dict[str, Any]:
        properties = {}
        for name, field in self.fields.items():
            node = properties[name] = field.type.schema(definitions) | dict(field.said)
            if field.type.opaque or not field.given:
                node["x-opaque"] = True
            if not field.kept:
                node["x-init-only"] = True
            if field.given and field.default is not None:
                node.update({"default": field.default.json, "x-start": field.default})
        required = [name for name, field in self.fields.items() if field.required]
        return {
            "type": "object",
            "x-class": self._name,
            **({"x-type": self._name} if self._cls else {}),
            **({"description": self._about} if self._about else {}),
            "properties": properties,
            "required": required,
            "additionalProperties": False,
            "x-needs": [name for name in required if self.fields[name].type.opaque],
        }

    def holds(self, value: object) -> bool:
        if self._cls is not None:
            return isinstance(value, self._cls)
        required = {name for name, field in self.fields.items() if field.required}
        return isinstance(value, Mapping) and required <= value.keys() <= self.fields.keys()

    def _start(self, value: Any, how: Dumping) -> Start:
        if is_instance := self._cls is not None and isinstance(value, self._cls):
            names = (name for name, f in self.fields.items() if f.kept and hasattr(value, name))
            held = {name: getattr(value, name) for name in names}
        elif isinstance(value, Mapping) and all(type(key) is str for key in value):
            held = dict(value)
        else:
            return super()._start(value, how)
        inside, parts = how.inside(value, validated=is_instance), {}
        for name, one in held.items():
            field = self.fields.get(name, _UNDECLARED)
            part = field.type.start(one, inside)
            written = ABSENT if field.type.opaque else part.json
            parts[name] = dataclasses.replace(part, json=written, key=name, frozen=not field.given)
        written = {name: part.json for name, part in parts.items() if part.shown}
        secret = any(part.secret for part in parts.values())
        return Start(value, written, inside.validated, parts, secret=secret)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        if not isinstance(given, dict):
            raise Invalid.of(must_be("object"))
        parts = start.parts if start is not None and isinstance(start.json, dict) else {}
        values = self._values(given, parts, moves)
        if self._cls is None:
            return values
        if start is None or not isinstance(start.value, self._cls):
            return built(self._cls, values)
        edited = {
            name
            for name in self.fields
            if not (name in parts and parts[name].fixed)
            and not identical(given.get(name, ABSENT), getattr(parts.get(name), "json", ABSENT))
        }
        return rebuilt(start.value, values, edited) if edited else copied(start.value)

    def _values(self, given: dict[str, Any], parts: dict[str, Start], moves: Moves) -> Any:
        kept = {name: copied(part.value) for name, part in parts.items() if part.fixed}
        names = [name for name in given if name not in kept]
        findings = [
            Finding((name,), say("unexpected"))
            for name in names
            if name not in self.fields and not (name in parts and parts[name].validated)
        ]
        findings += [
            Finding((name,), say("missing"))
            for name, field in self.fields.items()
            if field.required and name not in given and name not in kept
        ]
        fields = {name: self.fields.get(name, _UNDECLARED) for name in names}
        entries = [((n,), f.type, given[n], parts.get(n, f.default)) for n, f in fields.items()]
        try:
            values = kept | dict(zip(names, load_all(list(entries), moves), strict=True))
        except Invalid as error:
            findings += error.findings
        if findings:
            raise Invalid(findings)
        order = [name for name in {**parts, **self.fields, **values} if name in values]
        return {name: values[name] for name in order if self.fields.get(name, _UNDECLARED).given}


_UNDECLARED = Field(Type(), False)


class Arguments(Record):
    """A function's keyword arguments, with the defaults that the person saw among them."""

    def load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        values = super().load(given, start, moves)
        with_defaults = {
            name: copied(field.default.value)
            for name, field in self.fields.items()
            if field.default is not None and not field.type.opaque
        } | values
        return {name: with_defaults[name] for name in self.fields if name in with_defaults}


class NamedPositions(Type):
    """A named tuple, which is a list in JSON. `fields` are filled in later."""

    def __init__(self, cls: type, ref: str) -> None:
        self.fields: dict[str, Field] = {}
        self._cls, self._ref = cls, ref

    @functools.cached_property
    def _positions(self) -> Positions:
        return Positions([field.type for field in self.fields.values()])

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        if self._ref not in definitions:
            definitions[self._ref] = {}
            schema = self._positions.schema(definitions)
            schema["x-class"] = self._cls.__name__
            for node, (name, field) in zip(schema["prefixItems"], self.fields.items(), strict=True):
                node["title"] = readable(name)
                if field.default is not None:
                    node.update({"default": field.default.json, "x-start": field.default})
            definitions[self._ref] = schema
        return {"$ref": f"#/$defs/{self._ref}"}

    def holds(self, value: object) -> bool:
        return isinstance(value, self._cls)

    def _start(self, value: Any, how: Dumping) -> Start:
        return self._positions.start(value, how)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        return self._cls(*self._positions.load(given, start, moves))

"""What a type hint is to a form: a JSON Schema, and the way from a value to JSON and back."""

import dataclasses
from typing import Any

from askforms.authoring.schemas.copies import copied
from askforms.authoring.schemas.dumping import json_for
from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.pairing import Moves, identical
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.values.foreign import is_secret
from askforms.authoring.values.plain import record_of
from askforms.core.messages.message import Message, say
from askforms.core.values.safe_copy import Location

MAX_DEPTH = 48


class Invalid(Exception):
    """The JSON does not make a value of the type."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    @classmethod
    def of(cls, wording: Message, *path: str | int) -> "Invalid":
        return cls([Finding(path, wording)])

    def below(self, *path: str | int) -> list[Finding]:
        return [Finding((*path, *one.path), one.wording) for one in self.findings]


@dataclasses.dataclass(frozen=True)
class Dumping:
    #: Whether the value is or belongs to an instance, which then stands as it is.
    validated: bool
    #: The ids of the values around it.
    within: tuple[int, ...] = ()

    def inside(self, value: object, *, validated: bool = False) -> "Dumping":
        return Dumping(self.validated or validated, (*self.within, id(value)))


class Type:
    """As it stands, `Any`."""

    #: Whether no text can make a value of it, as none can make a connection.
    opaque = False

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        """A new schema, which may refer to what it adds to `definitions`."""
        return {}

    def holds(self, value: object) -> bool:
        """Whether `value` is of this type, judged by its class alone."""
        return True

    def start(self, value: object, how: Dumping) -> Start:
        if id(value) in how.within or len(how.within) > MAX_DEPTH:
            return Start(value, ABSENT, how.validated)
        return self._start(value, how)

    def _start(self, value: Any, how: Dumping) -> Start:
        return Start(value, json_for(value), how.validated, secret=_has_secret(value))

    def load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        """The value for the JSON `given`, which was `start` until it was edited."""
        if start is None or not identical(given, start.json):
            return self._load(given, start, moves)
        if start.validated or (not start.parts and self.holds(start.value)):
            return copied(start.value)
        return self._load(given, start, moves)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        return given


class Opaque(Type):
    opaque = True

    def __init__(self, cls: type | None) -> None:
        self._cls = cls

    def holds(self, value: object) -> bool:
        try:
            return self._cls is None or isinstance(value, self._cls)
        except TypeError:  # a protocol that is only for type checkers
            return True

    def _start(self, value: Any, how: Dumping) -> Start:
        return Start(value, None if value is None else ABSENT, how.validated)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        raise Invalid.of(say("not-allowed"))


def load_all(entries: list[tuple[Location, Type, Any, Start | None]], moves: Moves) -> list[Any]:
    """The value of each entry. What is wrong with any of them is raised together."""
    values, findings = [], []
    for path, kind, given, start in entries:
        try:
            values.append(kind.load(given, start, moves))
        except Invalid as error:
            findings += error.below(*path)
    if findings:
        raise Invalid(findings)
    return values


def _has_secret(value: object) -> bool:
    waiting, seen = [value], {}
    while waiting:
        if is_secret(one := waiting.pop()):
            return True
        if id(one) not in seen:
            seen[id(one)] = one
            if (fields := record_of(one)) is not None:
                waiting += fields.values()
            elif isinstance(one, list | tuple | set | frozenset):
                waiting += one
    return False

"""How a value of a JSON Schema is written in a field, and read back from it."""

import dataclasses
import json
from typing import Any

from askforms.authoring.shapes import same, text_for
from askforms.core import scalar_text
from askforms.core.messages.message import Message, say, some, unparsed
from askforms.core.schema.demands import number_demand
from askforms.core.values.numbers import why_not_held
from askforms.core.values.strict_json import parse_json
from askforms.core.values.syntax import ParseError


class Misfit(Exception):
    """This control cannot hold the value."""


class Unreadable(Exception):
    """What was typed is not a value. `wording` has yet to be given the field's name."""

    def __init__(self, wording: Message) -> None:
        super().__init__(wording.key)
        self.wording = wording


@dataclasses.dataclass(frozen=True)
class Codec:
    """A scalar as it is. `above` and `below` are the bounds that the dialect lacks."""

    kind: str
    above: float | None = None
    below: float | None = None

    def write(self, value: Any) -> Any:
        if not is_kind(value, self.kind):
            raise Misfit
        return value

    def read(self, given: Any) -> Any:
        if self.above is not None and given <= self.above:
            raise Unreadable(say("above", limit=self.above))
        if self.below is not None and given >= self.below:
            raise Unreadable(say("below", limit=self.below))
        return int(given) if self.kind == "integer" else given


@dataclasses.dataclass(frozen=True)
class Picks(Codec):
    """One choice, or as the kind `array` several, each under the value that the field holds."""

    choices: dict[Any, Any] = dataclasses.field(default_factory=dict)

    def write(self, value: Any) -> Any:
        if self.kind != "array":
            return self._key(value)
        keys = [self._key(one) for one in value] if isinstance(value, list) else None
        if keys is None or len(set(keys)) < len(keys):
            raise Misfit
        return keys

    def _key(self, value: Any) -> Any:
        if not any(same(value, choice) for choice in self.choices.values()):
            raise Misfit
        return text_for(value, self.choices)

    def read(self, given: Any) -> Any:
        return [self.choices[k] for k in given] if self.kind == "array" else self.choices[given]


@dataclasses.dataclass(frozen=True)
class Flags(Picks):
    """A whole number whose bits are the choices, as an `enum.Flag` has it."""

    def write(self, value: Any) -> list[Any]:
        bits = [bit for bit in self.choices.values() if type(value) is int and value & bit]
        if not same(sum(bits), value):
            raise Misfit
        return list(super().write(bits))

    def read(self, given: Any) -> int:
        return sum(super().read(given))


@dataclasses.dataclass(frozen=True)
class Listed(Picks):
    """Choices typed one after another, so in any order and as often as is wanted."""

    separator: str = ", "

    def write(self, value: Any) -> str:
        if not isinstance(value, list):
            raise Misfit
        return self.separator.join(map(self._key, value))

    def read(self, given: str) -> list[Any]:
        words = given.replace(self.separator[0], "\n").split("\n")
        return [self._choice(word.strip()) for word in words if word.strip()]

    def _choice(self, word: str) -> Any:
        alike = [key for key in self.choices if key.casefold() == word.casefold()]
        if word not in alike and len(alike) != 1:
            values = some(self.choices, len(self.choices))
            raise Unreadable(say("lines.listed", values=values, word=word[:80]))
        return self.choices[word if word in alike else alike[0]]


@dataclasses.dataclass(frozen=True)
class Lines(Codec):
    """A list of `kind`, an entry on each line."""

    def write(self, value: Any) -> str:
        if not isinstance(value, list) or not all(is_kind(one, self.kind) for one in value):
            raise Misfit
        lines = [scalar_text(one) for one in value]
        if not all(line.strip() and "\n" not in line and "\r" not in line for line in lines):
            raise Misfit
        return "\n".join(lines)

    def read(self, given: str) -> list[Any]:
        lines = [line.removesuffix("\r") for line in given.split("\n") if line.strip()]
        if self.kind == "string":
            return lines
        for line in lines:
            _refuse_if_changed(line)
        numbers = [scalar_in(line) for line in lines]
        for line, number in zip(lines, numbers, strict=True):
            if not is_kind(number, self.kind):
                raise Unreadable(say("lines", kind=say(f"kind.{self.kind}"), line=line[:40]))
        return [int(n) for n in numbers] if self.kind == "integer" else numbers


@dataclasses.dataclass(frozen=True)
class Loose(Codec):
    """Text that is read as one of `kinds` where it can be, as for `int | Literal["auto"]`."""

    kinds: tuple[str, ...] = ()

    def write(self, value: Any) -> str:
        text = scalar_text(value)
        if (
            isinstance(value, list | dict)
            or why_not_held(text.strip())
            or not same(self.read(text), value)
        ):
            raise Misfit
        return text

    def read(self, given: str) -> Any:
        if "number" in self.kinds or "integer" in self.kinds:
            _refuse_if_changed(given)
        value = scalar_in(given)
        return value if any(is_kind(value, kind) for kind in self.kinds) else given


@dataclasses.dataclass(frozen=True)
class Json(Codec):
    """Any value, as JSON text. Of the kind `secret`, it is on one line."""

    def write(self, value: Any) -> str:
        short = json.dumps(value, ensure_ascii=False)
        if len(short) <= 72 or self.kind == "secret":
            return short
        if isinstance(value, list):
            lines = [json.dumps(one, ensure_ascii=False) for one in value]
            if max(map(len, lines)) <= 96:
                return "[\n  " + ",\n  ".join(lines) + "\n]"
        return json.dumps(value, ensure_ascii=False, indent=2)

    def read(self, given: str) -> Any:
        try:
            return parse_json(given, exact=True)
        except ParseError as error:
            raise Unreadable(unparsed(error)) from None


def is_kind(value: object, kind: str) -> bool:
    if kind == "integer":
        return type(value) is int or (type(value) is float and value.is_integer())
    return type(value) in {"string": (str,), "boolean": (bool,), "number": (int, float)}[kind]


def _refuse_if_changed(text: str) -> None:
    """A number that a float cannot hold would come back as another."""
    if why_not_held(text.strip()):
        raise Unreadable(number_demand({"type": "number"}, text))


def scalar_in(text: str) -> Any:
    try:
        value = parse_json(text)
    except ParseError:
        return None
    return value if isinstance(value, int | float) else None

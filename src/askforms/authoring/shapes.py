"""What the caller gets in place of a form's flat fields, and the way back."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from askforms.answer import Answer
from askforms.core import Ask, Collected, parse_answer_line, walk
from askforms.core.limits import MAX_ENTRY_DEPTH
from askforms.core.messages.message import Message
from askforms.core.values.text import identity
from askforms.core.widgets.registry import widget_of

_PLAIN = (str, int, float, bool)
#: From a field's choices and long ids, makes what converts its value.
_Make = Callable[[Mapping[str, Any], Mapping[str, str]], Callable[[Any], Any]]


class Refused(Exception):
    """The fields passed gate 3 but do not make a result. `messages` are keyed by field."""

    def __init__(self, messages: Mapping[str, str | Message]) -> None:
        super().__init__(messages)
        self.messages = dict(messages)


class Shape:
    """Fields as they are. A subclass turns them into a model, an option, a nested answer."""

    def for_one_ask(self) -> Self:
        """A `Form` can be asked many times, and a shape may note what one ask was given."""
        return self

    def read(self, answer: Answer) -> Any:
        """The caller's result. Raises `Refused` to keep the form open."""
        return self.unflatten(answer)

    def unflatten(self, answer: Answer) -> Answer:
        """The fields as values in the caller's shape, and no model instance or option yet."""
        return answer

    def flatten(self, values: Any) -> Any:
        """An answer that a script wrote in the caller's shape, as fields."""
        return values

    def read_line(self, line: str, ask: Ask) -> Collected:
        """A line that a script typed, as fields."""
        return parse_answer_line(line, ask, exact=True)

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        """The fields as the JSON that `remember=` keeps, which later releases must go on reading.

        So it is in the caller's terms, and holds no id, field name or text that was made up here.
        """
        return dict(self.unflatten(answer))

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        """The inverse of `to_stored`. It may raise on values that someone has edited."""
        return dict(self.flatten(values))

    def field_for(self, name: str, answer: Answer) -> str:
        """The field beside which to show a message that `check` gave for `name`."""
        return name

    def masked(self, message: str, answer: Answer) -> str:
        """`message`, less any secret that the fields do not hold word for word."""
        return message


@dataclasses.dataclass(frozen=True)
class Choices(Shape):
    """Gives choices their own type back, where a widget had to answer in text."""

    stands_for: dict[str, dict[str, Any]]
    #: By field, the ids that the caller knows, where short ones took their place.
    long_ids: dict[str, dict[str, str]] | None = None
    #: By field, the same for the entries of a list, or the anchor of a list that it is like.
    within: "dict[str, Choices | str] | None" = None
    anchor: str | None = None

    def unflatten(self, answer: Answer) -> Answer:
        def chooser(choices: Mapping[str, Any], ids: Mapping[str, str]) -> Callable[[Any], Any]:
            return (lambda v: _chosen(v, choices, ids)) if choices or ids else lambda v: v

        return like(answer, self._converted([answer], chooser, {}, 0)[0])

    def flatten(self, values: Any) -> Any:
        return self._converted([values], speller, {}, 0)[0]

    def _converted(
        self, scopes: Iterable[Any], make: _Make, anchors: dict[str | None, "Choices"], depth: int
    ) -> list[Any]:
        anchors, ids = {**anchors, self.anchor: self}, self.long_ids or {}

        @functools.cache
        def converter(field: str) -> Callable[[Any], Any]:
            inner = (self.within or {}).get(field)
            inner = anchors.get(inner) if isinstance(inner, str) else inner
            if inner is None or depth >= MAX_ENTRY_DEPTH:
                return make(self.stands_for.get(field, {}), ids.get(field, {}))
            return lambda v: (
                inner._converted(v, make, anchors, depth + 1) if isinstance(v, list) else v
            )

        return [
            {field: converter(field)(value) for field, value in values.items()}
            if isinstance(values, Mapping)
            else values
            for values in scopes
        ]

    @property
    def converts(self) -> bool:
        """Whether it changes any value, at any depth."""
        inner = (one for one in (self.within or {}).values() if isinstance(one, Choices))
        return bool(self.stands_for or self.long_ids) or any(one.converts for one in inner)


@dataclasses.dataclass(frozen=True)
class Together(Shape):
    """Several shapes, each of which converts fields of its own."""

    parts: tuple[Shape, ...]

    def read(self, answer: Answer) -> Any:
        messages: dict[str, str | Message] = {}
        for part in self.parts:
            try:
                answer = part.read(answer)
            except Refused as refusal:
                messages |= refusal.messages
        if messages:
            raise Refused(messages)
        return answer

    def unflatten(self, answer: Answer) -> Answer:
        for part in self.parts:
            answer = part.unflatten(answer)
        return answer

    def flatten(self, values: Any) -> Any:
        for part in self.parts:
            values = part.flatten(values)
        return values

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        for part in self.parts:
            answer = like(answer, part.to_stored(answer))
        return dict(answer)

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        for part in self.parts:
            values = part.from_stored(values)
        return values


def typed_choices(layout: object) -> Choices | None:
    """The shape of a form whose items give their choices `values`, if any does."""
    choices = _choices_in(layout, None)
    return choices if choices.converts else None


def _choices_in(layout: object, anchor: str | None) -> Choices:
    items = [item for _, item, _ in walk(layout)]
    within: dict[str, Choices | str] = {
        item["field"]: item["like"]
        if "like" in item
        else _choices_in(item["children"], item.get("anchor"))
        for item in items
        if widget_of(item).opens_scope
    }
    found = {item["field"]: item["values"] for item in items if item.get("values")}
    return Choices(found, None, within or None, anchor)


def _chosen(given: Any, choices: Mapping[str, Any], ids: Mapping[str, str]) -> Any:
    if isinstance(given, list):
        return [_chosen(one, choices, ids) for one in given]
    if isinstance(given, dict):  # a row of a review-list
        parts = {"id": ids, "verdict": choices}
        return {k: parts[k].get(v, v) if k in parts else v for k, v in given.items()}
    return choices[given] if given in choices else ids.get(given, given)


def text_for(value: Any, choices: Mapping[str, Any]) -> Any:
    """The text that stands for `value`, or for each in a list. Anything else stays as it is."""
    return speller(choices)(value)


def speller(
    choices: Mapping[str, Any], long_ids: Mapping[str, str] | None = None
) -> Callable[[Any], Any]:
    """`text_for`, for many values. It also shortens the ids of `long_ids`."""
    backwards = list(choices.items())[::-1]  # so that the first of two equal choices wins
    itself = {id(choice): text for text, choice in backwards}
    plain = {identity(c): text for text, c in backwards if type(c) in _PLAIN}
    others = {text: choice for text, choice in choices.items() if type(choice) not in _PLAIN}
    short = {long: id for id, long in (long_ids or {}).items()}

    def spell(value: Any) -> Any:
        if id(value) in itself:
            return itself[id(value)]
        if type(value) in _PLAIN and identity(value) in plain:
            return plain[identity(value)]
        if type(value) is str and value in short:
            return short[value]
        for text, choice in (others if type(value) in _PLAIN else choices).items():
            if same(choice, value):
                return text
        if isinstance(value, dict) and value.keys() >= {"id", "verdict"}:
            row = short.get(value["id"], value["id"]) if type(value["id"]) is str else value["id"]
            return {**value, "id": row, "verdict": spell(value["verdict"])}
        if isinstance(value, list | tuple):
            return list(map(spell, value))
        return value

    return spell if choices or short else lambda value: value


def same(one: object, other: object) -> bool:
    """Equal, though `True` is not `1`, and an array's elementwise `==` does not count."""
    if isinstance(one, bool) != isinstance(other, bool):
        return False
    try:
        equal = one == other
        return type(equal).__name__ in ("bool", "bool_") and bool(equal)
    except (TypeError, ValueError):
        return False


def like(answer: Answer, values: Mapping[str, Any], secrets: Any = None) -> Answer:
    """Other values, from the same form and source as `answer`."""
    payload = answer.payload()
    return Answer(
        values,
        form=payload["form"],
        version=payload["version"],
        source=answer.source,
        by=answer.by,
        secrets=answer._secrets if secrets is None else secrets,
    )

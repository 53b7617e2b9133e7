"""What the caller gets in place of a form's flat fields, and the way back."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from askforms.answer import Answer


class Refused(Exception):
    """The fields passed gate 3 but do not make a result. `messages` are keyed by field."""

    def __init__(self, messages: Mapping[str, str]) -> None:
        super().__init__(messages)
        self.messages = dict(messages)


class Shape:
    """Fields as they are. A subclass turns them into a model, an option, a nested answer."""

    def read(self, answer: Answer) -> Any:
        """The caller's result. Raises `Refused` to keep the form open."""
        return self.unflatten(answer)

    def unflatten(self, answer: Answer) -> Answer:
        """The fields as values in the caller's shape, and no model instance or option yet."""
        return answer

    def flatten(self, values: Any) -> Any:
        """An answer that a script wrote in the caller's shape, as fields."""
        return values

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

    def unflatten(self, answer: Answer) -> Answer:
        values = dict(answer)
        for field, choices in self.stands_for.items():
            if field in values:
                values[field] = _chosen(values[field], choices)
        return like(answer, values)

    def flatten(self, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        return {k: text_for(v, self.stands_for.get(k, {})) for k, v in values.items()}


def _chosen(given: Any, choices: Mapping[str, Any]) -> Any:
    if isinstance(given, list):
        return [_chosen(one, choices) for one in given]
    if isinstance(given, dict):  # a row of a review-list
        return {**given, "verdict": choices[given["verdict"]]}
    return choices[given]


def text_for(value: Any, choices: Mapping[str, Any]) -> Any:
    """The text that stands for `value`, or for each in a list. Anything else stays as it is."""
    if (
        isinstance(value, dict)
        and value.keys() >= {"id", "verdict"}
        and value not in choices.values()
    ):
        return {**value, "verdict": text_for(value["verdict"], choices)}
    for text, choice in choices.items():
        if choice is value:
            return text
    for text, choice in choices.items():
        if same(choice, value):
            return text
    if choices and isinstance(value, list | tuple):
        return [text_for(one, choices) for one in value]
    return value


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
        secrets=answer._secrets if secrets is None else secrets,
    )

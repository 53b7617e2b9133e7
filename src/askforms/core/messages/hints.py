"""What a field takes, said before anything is typed."""

from collections.abc import Mapping
from typing import Any

from askforms.core.messages.message import Message, say


def range_of(schema: Mapping[str, Any]) -> Message | None:
    """`1 to 5` or `1 or more`, if the schema has a bound."""
    low, high = schema.get("minimum"), schema.get("maximum")
    if low is None:
        return None if high is None else say("range.max", limit=high)
    return say("range.min", limit=low) if high is None else say("range.between", low=low, high=high)


def number_hint(schema: Mapping[str, Any], unit: str | None) -> Message:
    """`a whole number from 2 to 8, in steps of 2 (kg)`."""
    hint = say(f"kind.{schema['type']}")
    if bounds := range_of(schema):
        key = "hint.between" if bounds.key == "range.between" else "hint.range"
        hint = say(key, kind=hint, range=bounds)
    if "multipleOf" in schema:
        hint = say("hint.step", hint=hint, step=schema["multipleOf"])
    return say("hint.unit", hint=hint, unit=unit) if unit else hint


def as_sentence(hint: Message) -> str:
    """A hint to stand by itself, with no full stop."""
    return say("hint.sentence", hint=hint).text()


def as_sentences(*sentences: Message | None) -> str:
    """One after another, each with its full stop."""
    said = tuple(filter(None, sentences))
    return say("grammar.end", text=say("sentences", sentences=said)).text() if said else ""

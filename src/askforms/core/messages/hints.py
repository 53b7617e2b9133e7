"""What a field takes, said before anything is typed."""

from collections.abc import Mapping
from typing import Any

from askforms.core.messages.message import Message, say
from askforms.core.values.text import scalar_text


def range_of(schema: Mapping[str, Any]) -> Message | None:
    """`1 to 5` or `1 or more`, if the schema has a bound."""
    low, high = (scalar_text(schema.get(key)) for key in ("minimum", "maximum"))
    if low and high:
        return say("range.between", low=low, high=high)
    return say("range.min" if low else "range.max", limit=low or high) if low or high else None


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

"""The kinds of answer that are one plain value."""

import contextlib
from collections.abc import Callable, Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from askforms.core.messages.labels import subject
from askforms.core.schema.validation import Fault
from askforms.core.values.numbers import parse_number
from askforms.core.values.text import scalar_text, trim
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Namer, Parts
from askforms.core.widgets.kinds.choosing import (
    choice_key,
    choice_keys,
    is_choice,
    numbered,
    too_few_options,
)
from askforms.core.widgets.matching import Chooser, refusal
from askforms.core.widgets.rows import enum_of, row_ids
from askforms.core.widgets.tokens import token
from askforms.core.widgets.units import with_unit

#: Stands for a secret's default, which never leaves Python.
KEPT = {"kept": True}

_BOOLEANS = {
    **dict.fromkeys(("y", "yes", "true", "on", "1"), True),
    **dict.fromkeys(("n", "no", "false", "off", "0"), False),
}


class Scalar(Input):
    """Text, a number, or yes or no."""

    def untouched(self) -> Any:
        is_switch = self.required and self.schema.get("type") == "boolean"
        return False if is_switch and "default" not in self.schema else self.default()

    def automatic(self) -> Any:
        if "default" in self.schema or not self.required:
            return self.default()
        for choices in (self.schema.get("enum"), self.item.get("suggest")):
            if isinstance(choices, list) and choices:
                return choices[0]
        if self.binds_rows:
            return next(iter(row_ids(self.item, self.data)), None)
        if self.schema.get("type") in ("number", "integer"):
            return self.schema.get("minimum", 0)
        return False if self.schema.get("type") == "boolean" else None

    def why_unanswerable(self) -> str | None:
        return too_few_options(self, 1)

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        allowed = self.row_values
        if not earlier and allowed is not None and choice_key(value) not in choice_keys(allowed):
            yield Fault((self.field,), "enum", self.schema, value)

    @property
    def request(self) -> str:
        if self.schema.get("type") == "boolean":
            return "yes-or-no"
        return "option" if is_choice(self) else "value"

    def start(self) -> Any:
        return KEPT if self.secret and self.default() else held(self.untouched())

    def to_page(self, value: Any) -> Any:
        return held(value)

    def from_page(self, sent: Any) -> Any:
        if self.secret and sent == KEPT:
            return self.default()
        if not (isinstance(sent, dict) and isinstance(text := sent.get("typed"), str)):
            return sent
        number = parse_number(text.strip())
        if number is None:
            return text if text.strip() else None
        for declared in (self.default(), *(enum_of(self.schema) or self.row_values or ())):
            if declared == number and held(declared) == text:
                return declared
        if self.schema["type"] == "integer" and isinstance(number, float) and number.is_integer():
            # From the digits, since a float is whole long after it has stopped being exact.
            with contextlib.suppress(InvalidOperation):  # an exponent of twenty digits
                if (exact := Decimal(text.strip())) == exact.to_integral_value():
                    return int(exact)
            return text
        return number

    def from_parts(self, parts: Parts) -> Any:
        """A number, unless the page would then show other text than was typed, as for `1.`"""
        typed = parts[()]
        if isinstance(typed, str) and self.schema.get("type") in ("number", "integer"):
            number = self.from_page({"typed": typed})
            return number if held(number) == typed else typed
        return typed

    @classmethod
    def expected(cls, field: PromptField) -> str:
        if field.options and not field.secret:
            return f"one of{' (or your own text)' if field.free else ''}: {numbered(field)}"
        schema, text = field.schema, "yes/no" if field.type == "boolean" else field.type
        if "minimum" in schema:
            low = scalar_text(schema["minimum"])
            text += (
                f" {low}–{scalar_text(schema['maximum'])}" if "maximum" in schema else f" ≥ {low}"
            )
        if "format" in schema:
            text += f" ({schema['format']})"
        if schema.get("pattern"):
            text += f" /{schema['pattern']}/"
        return text

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        return reader(field, field.type)(text)

    def describe(self, value: Any, name: Namer) -> list[str]:
        return [with_unit(name(value), self.item.get("unit"))]


class OneOf(Scalar):
    """One of the options that the form offers."""

    def why_unanswerable(self) -> str | None:
        if is_choice(self) or "suggest" in self.item or "default" in self.schema:
            return super().why_unanswerable()
        return 'has no "enum", "options" or "suggest" to select from'


def held(value: Any) -> Any:
    """A number as text that parses back the same, since JavaScript would round or retype it."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    text = scalar_text(value)
    return f"{text}.0" if isinstance(value, float) and text.lstrip("-").isdigit() else text


def reader(field: PromptField, kind: str) -> Callable[[str], Any]:
    """What reads one typed value of the schema type `kind`."""

    def convert(parse: Callable[[str], Any], wanted: str) -> Callable[[str], Any]:
        def read(text: str) -> Any:
            if (value := parse(trim(text))) is None:
                raise refusal(field, "type", f"{subject(field.label)} must be {wanted}")
            return value

        return read

    if kind == "boolean":
        return convert(lambda text: _BOOLEANS.get(text.lower()), "yes or no")
    if field.options:
        chooser = Chooser(field)
        return lambda text: chooser.choose(token(text))
    if kind == "integer":
        return convert(parse_number, "a whole number, like 12")
    return convert(parse_number, "a number, like 12 or 0.5") if kind == "number" else token

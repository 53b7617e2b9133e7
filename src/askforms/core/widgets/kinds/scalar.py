"""The kinds of answer that are one plain value."""

from collections.abc import Callable, Iterator
from typing import Any

from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.messages.message import must_be
from askforms.core.messages.typed_words import yes_or_no
from askforms.core.schema.demands import number_demand
from askforms.core.schema.validation import Fault
from askforms.core.values.numbers import parse_number
from askforms.core.values.text import scalar_text, trim
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Namer, Parts
from askforms.core.widgets.kinds.choosing import (
    choice_key,
    choice_keys,
    is_choice,
    least_size_of,
    numbered,
    too_few_options,
)
from askforms.core.widgets.matching import Chooser, refusal
from askforms.core.widgets.numbers_in_text import (
    NUMBERS,
    delocalised,
    for_draft,
    for_page,
    localised,
)
from askforms.core.widgets.rows import enum_of, row_ids
from askforms.core.widgets.tokens import token
from askforms.core.widgets.typed_numbers import drafted, held, typed_in, typed_number, undrafted
from askforms.core.widgets.units import with_unit

#: Stands for a secret's default, which never leaves Python.
KEPT = {"kept": True}


class Scalar(Input):
    """Text, a number, or yes or no."""

    @property
    def written_in(self) -> Locale:
        """The locale of the text in which a page holds its number."""
        return self.locale if self.schema.get("type") in ("number", "integer") else ENGLISH

    @property
    def has_numbers(self) -> bool:
        """Whether it is text whose lines may be numbers."""
        return self.item.get(NUMBERS) is True and not self.secret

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

    def least_size(self) -> int:
        return least_size_of(self, 1, self.schema) - 1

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
        return KEPT if self.secret and self.default() else self.to_page(self.untouched())

    def to_page(self, value: Any) -> Any:
        if self.has_numbers or (typed_in(value) and self.schema.get("type") == "string"):
            return for_page(value, self.locale)
        return held(undrafted(value, self.written_in), self.written_in)

    def from_page(self, sent: Any) -> Any:
        if self.secret and sent == KEPT:
            return self.default()
        if self.has_numbers and isinstance(sent, str):
            return self.default() if sent == self.start() else delocalised(sent, self.locale)
        if not (isinstance(sent, dict) and isinstance(text := sent.get("typed"), str)):
            return sent
        number = typed_number(text.strip(), self.schema["type"], self.written_in)
        if number is None:
            return text if text.strip() else None
        for declared in (self.default(), *(enum_of(self.schema) or self.row_values or ())):
            if declared == number and self.to_page(declared) == text:
                return declared
        return number

    def from_parts(self, parts: Parts) -> Any:
        """A number, unless the page would then show other text than was typed, as for `1.`"""
        typed = parts[()]
        if self.has_numbers and isinstance(typed, str):
            return for_draft(typed, self.locale)
        if isinstance(typed, str) and self.schema.get("type") in ("number", "integer"):
            number = self.from_page({"typed": typed})
            is_faithful = not isinstance(number, str) and self.to_page(number) == typed
            return number if is_faithful else self.drafted_part((), typed)
        return typed

    def drafted_part(self, path: tuple[str, ...], value: Any) -> Any:
        if self.has_numbers:
            return drafted(value, self.locale)
        is_number = self.schema.get("type") in ("number", "integer")
        return drafted(value, self.written_in) if is_number else value

    def held_part(self, path: tuple[str, ...], value: Any) -> Any:
        return self.to_page(value) if typed_in(value) else value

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
        text = localised(name(value), self.locale) if self.has_numbers else name(value)
        return [with_unit(text, self.item.get("unit"))]


class OneOf(Scalar):
    """One of the options that the form offers."""

    @property
    def written_in(self) -> Locale:
        # Such text only names an option, and nobody types it.
        return ENGLISH if is_choice(self) and not self.free else super().written_in

    def why_unanswerable(self) -> str | None:
        if is_choice(self) or "suggest" in self.item or "default" in self.schema:
            return super().why_unanswerable()
        return 'has no "enum", "options" or "suggest" to select from'


def reader(field: PromptField, kind: str) -> Callable[[str], Any]:
    """What reads one typed value of the schema type `kind`."""

    def read_boolean(text: str) -> bool:
        if (value := yes_or_no(text, field.locale)) is None:
            raise refusal(field, "type", must_be("yes-or-no"))
        return value

    def read_number(text: str) -> float:
        text = trim(text)
        value = parse_number(text) if field.may_round else typed_number(text, kind, field.locale)
        if value is None:
            node = {**field.schema.get("items", field.schema), "type": kind}
            raise refusal(field, "type", number_demand(node, text, field.locale))
        return value

    if kind == "boolean":
        return read_boolean
    if field.options:
        chooser = Chooser(field)
        return lambda text: chooser.choose(token(text))
    return read_number if kind in ("integer", "number") else token

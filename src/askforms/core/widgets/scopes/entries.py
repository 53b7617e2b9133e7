"""A list whose entries are each a scope: their inputs, how they start, and their secrets."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from askforms.core.errors import Problem
from askforms.core.limits import MAX_ENTRIES, MAX_ENTRY_DEPTH
from askforms.core.messages.message import Message, field_name, say
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault
from askforms.core.values.safe_copy import find_foreign
from askforms.core.values.text import json_text
from askforms.core.widgets.inputs import conceal, find_inputs, is_given, settle
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.records import Record, Records
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.rows import listed, setting

Inputs = Mapping[str, Input]


class Entries(Records):
    """An entry's *origin* is the position of the starting entry that it was made from, if any."""

    @cached_property
    def source(self) -> Self:
        """The list that has its layout and schema: itself, or the one around it that it is like."""
        if (like := self.item.get("like")) is not None:
            for around in reversed(self.outer):
                if isinstance(around, type(self)) and around.item.get("anchor") == like:
                    return around.source
        return self

    @property
    def layout(self) -> list[Any]:
        return listed(self.source.item.get("children"))

    @property
    def entry_schema(self) -> Schema:
        node: Schema = self.source.schema.get("items", {})
        return node

    @property
    def depth(self) -> int:
        return len(self.outer) + 1

    @cached_property
    def inputs(self) -> Inputs:
        """Those of a new entry."""
        outer = (*self.outer, self)
        return find_inputs(
            self.layout, self.entry_schema, self.data, self.contents, outer, self.locale
        )

    @property
    def entry_label(self) -> str:
        usual = say("label.entry").text(self.locale)
        return setting(self.item, "entryLabel", setting(self.source.item, "entryLabel", usual))

    @property
    def origin_field(self) -> str | None:
        return self.item.get("originField", self.source.item.get("originField"))

    # How it starts.

    @property
    def given(self) -> list[Any]:
        """The entries of its default, which gate 2 has found to be objects."""
        return listed(self.schema.get("default"))

    @property
    def starting_count(self) -> int:
        """A list that is like one around it starts with no blank entry, which might never end."""
        if "default" in self.schema or not self.required or "like" in self.item:
            return len(self.given)
        return int(self.schema.get("minItems", 0))

    @cached_property
    def _started(self) -> dict[int, Inputs]:
        return {}

    def inputs_of(self, origin: int | None) -> Inputs:
        """The inputs of an entry, with the values of its origin as their defaults."""
        if origin is None or origin >= len(self.given):
            return self.inputs
        if origin not in self._started:
            start = self.given[origin] if isinstance(self.given[origin], dict) else {}
            self._started[origin] = {
                name: _starting_from(entry, start[name]) if name in start else entry
                for name, entry in self.inputs.items()
            }
        return self._started[origin]

    def origin_in(self, values: object) -> int | None:
        """The origin that an entry of an answer names, if it names one that there is."""
        key = self.origin_field
        origin = values.get(key) if key is not None and isinstance(values, dict) else None
        return origin if type(origin) is int and 0 <= origin < len(self.given) else None

    def with_origin(self, values: Record, origin: int | None) -> Record:
        """An entry as the answer has it."""
        key = self.origin_field
        named = key is not None and origin is not None and origin < len(self.given)
        return {**values, str(key): origin} if named else values

    def start_problems(self) -> list[Problem]:
        inputs = list(self.inputs.values()) if self.source is self else []
        for origin in range(len(self.given)):
            inputs += [
                e for name, e in self.inputs_of(origin).items() if e is not self.inputs[name]
            ]
        return [problem for entry in inputs for problem in entry.start_problems()]

    def default(self) -> Any:
        return self.untouched() if "default" in self.schema else None

    def untouched(self) -> Any:
        return self._filled(lambda entry: entry.untouched())

    def automatic(self) -> Any:
        return self._filled(lambda entry: entry.automatic())

    def _filled(self, value_of: Callable[[Input], Any]) -> list[Record] | None:
        entries = []
        for origin in range(self.starting_count):
            inputs = self.inputs_of(origin)
            found = ((name, value_of(entry)) for name, entry in inputs.items())
            values = {name: value for name, value in found if is_given(inputs[name], value)}
            settle(inputs, values)
            entries.append(self.with_origin(values, origin))
        return entries if entries or self.answers_empty else None

    @property
    def answers_empty(self) -> bool:
        """Whether having no entries gives `[]`, rather than leaving the field out."""
        return self.required or ("default" in self.schema and not self.schema.get("minItems"))

    def from_script(self, value: Any) -> Any:
        if not isinstance(value, list) or len(value) > MAX_ENTRIES or self.depth > MAX_ENTRY_DEPTH:
            return value

        def entry(given: dict[Any, Any]) -> Record:
            inputs = self.inputs_of(self.origin_in(given))
            return {k: inputs[k].from_script(v) if k in inputs else v for k, v in given.items()}

        return [entry(dict(one)) if isinstance(one, Mapping) else one for one in value]

    # Gate 3 judges each entry as a scope of its own.

    def cleaned(self, value: Any) -> Any:
        return value

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        """The entries that repeat the `uniqueField` of an earlier one."""
        key = self.item.get("uniqueField", self.source.item.get("uniqueField"))
        if key is None or key not in self.inputs or not isinstance(value, list):
            return
        name = field_name(self.inputs[key].label)
        first: dict[str, int] = {}
        for index, values in enumerate(value):
            if isinstance(values, dict) and key in values and _is_json(values[key]):
                number = first.setdefault(json_text(values[key]), index + 1)
                if number <= index:
                    wording = say("entry.repeated", name=name, entry=self.entry_name(number))
                    yield Fault((self.field, index, key), "unique", {}, None, wording=wording)

    def entry_name(self, number: int) -> Message:
        """What a message calls the entry at that position, from 1."""
        return say("entry.named", label=self.entry_label, number=number)

    @property
    def request(self) -> str:
        return "entries"

    # Secrets.

    @cached_property
    def holds_secret(self) -> bool:
        items = list(all_items([self.item]))
        if self.outer and any("like" in item for item in items):
            return self.outer[0].holds_secret
        return any(item.get("secret") is True for item in items)

    def secrets_in(self, value: Any) -> Iterator[str]:
        for values in listed(value) if self.holds_secret else ():
            for name, entry in self.inputs.items() if isinstance(values, dict) else ():
                yield from entry.secrets_in(values.get(name))

    def secret_defaults(self) -> Iterator[str]:
        yield from super().secret_defaults()
        for entry in self.inputs.values() if self.source is self else ():
            yield from entry.secret_defaults()

    def concealed(self, value: Any, mask: str | None = None) -> Any:
        if not self.holds_secret or not isinstance(value, list):
            return value
        return [conceal(self.inputs, v, mask) if isinstance(v, dict) else v for v in value]


def _starting_from(entry: Input, value: Any) -> Input:
    schema = {key: rule for key, rule in entry.schema.items() if key != "default"}
    return replace(entry, schema=schema if value is None else {**schema, "default": value})


def _is_json(value: Any) -> bool:
    return next(find_foreign(value), None) is None

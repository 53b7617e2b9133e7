"""The kinds of answer that list options or rows."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from askforms.core.messages.wording import count, show
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault
from askforms.core.values.numbers import as_written
from askforms.core.values.text import scalar_text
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
from askforms.core.widgets.kinds.marks import UNMARKED, choices_in, is_plain, marks_of
from askforms.core.widgets.kinds.scalar import reader
from askforms.core.widgets.rows import row_ids
from askforms.core.widgets.tokens import filled_pieces

_FRACTION = re.compile(r"-?[0-9]+[.,][0-9]+")


class SomeOf(Input):
    """Any number of the options, each once."""

    is_list = True

    @cached_property
    def places(self) -> dict[str, int]:
        """The position of each row, by id."""
        return {name: place for place, name in enumerate(self.row_values or [])}

    def automatic(self) -> Any:
        fewest = int(self.schema.get("minItems", 0))
        if "default" in self.schema or not (self.required or fewest):
            return self.default()
        members = self.schema.get("items", {}).get("enum")
        return (row_ids(self.item, self.data) if members is None else members)[: max(1, fewest)]

    @property
    def fewest(self) -> int:
        """How many entries an answer must have."""
        return int(as_written(self.schema.get("minItems", 0)))

    @property
    def option_schema(self) -> Schema:
        """The schema of each option or id in the answer."""
        node: Schema = self.schema.get("items", {})
        return node

    def why_unanswerable(self) -> str | None:
        if self.fewest > (most := self.schema.get("maxItems", self.fewest)):
            listed = count(self.fewest, "row" if self.binds_rows else "value")
            return f"must list {listed} but may hold only {show(most)}"
        return too_few_options(self, self.fewest, self.option_schema)

    def least_size(self) -> int:
        return 1 + (least_size_of(self, self.fewest, self.option_schema) if self.fewest else 1)

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        """Repeats, strangers and omissions."""
        if not isinstance(value, list):
            return
        at, node, allowed = (self.field,), self.schema, self.row_values
        named = [element.get("id") if type(element) is dict else element for element in value]
        chosen = choice_keys(named)
        reported = any(fault.code == "unique" and fault.location == at for fault in earlier)
        if len(chosen) < len(named) and not reported and (self.covers_rows or not earlier):
            yield Fault(at, "unique", node, value)
            if self.covers_rows:
                return
        if earlier or allowed is None:
            return
        rows = choice_keys(allowed)
        if not chosen <= rows:
            for index, name in enumerate(named):
                if choice_key(name) not in rows:
                    yield Fault((*at, index), "enum", node, name)
        if self.covers_rows and not rows <= chosen:
            yield Fault(at, "incomplete", node, [name for name in allowed if name not in chosen])

    @property
    def request(self) -> str:
        return "options" if is_choice(self) else "value"

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return f"any of: {numbered(field)}" if field.options else field.type

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        read = reader(field, "" if field.options else field.schema.get("items", {}).get("type"))
        if list_mark(field) == ";":
            return [read(piece) for piece in text.split(";") if piece.strip(" ,")]
        return [read(piece) for piece in filled_pieces(_plain_commas(field, text), ",")]

    def describe(self, value: Any, name: Namer) -> list[str]:
        lines = list(map(name, value))
        fit_on_one = len(lines) <= 30 and not any("," in line or len(line) > 30 for line in lines)
        return [", ".join(lines)] if fit_on_one else lines


def list_mark(field: PromptField) -> str:
    """What is typed between two values: a semicolon, where a comma could be part of a number."""
    if field.locale is None or field.locale.notation.decimal != ",":
        return ","
    if field.options:
        return ";" if any(_FRACTION.fullmatch(option.label) for option in field.options) else ","
    return ";" if field.schema.get("items", {}).get("type") == "number" else ","


def _plain_commas(field: PromptField, text: str) -> str:
    """The commas of Chinese, Japanese and Arabic part options too, unless an option has one."""
    if field.locale and field.options and not field.free:
        for comma in "，、،":
            if comma in text and not any(comma in option.label for option in field.options):
                text = text.replace(comma, ",")
    return text


class PickedRows(SomeOf):
    """Some rows of a table that may be long, which the page holds as a mark for each row."""

    def to_page(self, value: Any) -> Any:
        if not is_plain(value):
            return value
        names = {name for name in value if isinstance(name, str)}
        return marks_of([0 if name in names else UNMARKED for name in self.row_values or []], 1)

    def has_part(self, path: tuple[str, ...]) -> bool:
        return not path or (len(path) == 1 and path[0] in self.places)

    def to_parts(self, held: Any) -> Parts:
        if held is None:
            return {(): None}
        if (choices := choices_in(held, len(self.places), 1)) is None:
            return self.to_parts(self.start())
        return {(): True} | {(name,): True for name, at in self.places.items() if not choices[at]}

    def from_parts(self, parts: Parts) -> Any:
        picked = [name for name in self.places if parts.get((name,))]
        return picked if picked or parts[()] else None


class EveryRow(SomeOf):
    """An answer with one entry for each row."""

    covers_rows = True

    def id_of(self, entry: Any) -> Any:
        """The id in an entry of the answer, which may be malformed."""
        return entry

    def entry_for(self, id: str) -> Any:
        """The entry of a row that nobody has touched."""
        return id

    def completed(self, entries: list[Any]) -> list[Any]:
        """`entries` less their unknown and repeated ids, plus the rows that they leave out."""
        kept: dict[str, Any] = {}
        for entry in entries:
            if isinstance(name := self.id_of(entry), str) and name in self.places:
                kept.setdefault(name, entry)
        rest = (name for name in self.row_values or [] if name not in kept)
        return [*kept.values(), *map(self.entry_for, rest)]

    def default(self) -> Any:
        value = super().default()
        return self.completed(value) if isinstance(value, list) else value

    def automatic(self) -> Any:
        return self.default() if "default" in self.schema else self.completed([])

    @property
    def fewest(self) -> int:
        return max(super().fewest, len(self.row_values or ()))


class Order(EveryRow):
    """The ids of all rows, from first to last."""

    def untouched(self) -> Any:
        return self.automatic() if self.required else self.default()

    @property
    def request(self) -> str:
        return "order"

    def start(self) -> Any:
        return self.to_page(self.untouched())

    def to_page(self, value: Any) -> Any:
        return [self.places[name] for name in self.completed(value)] if is_plain(value) else value

    def to_parts(self, held: Any) -> Parts:
        ids = self.row_values or []
        is_order = isinstance(held, list) and all(type(place) is int for place in held)
        if is_order and sorted(held) == list(range(len(ids))):
            return {(): [ids[place] for place in held]}
        return {(): None} if held is None else self.to_parts(self.start())

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return f"order of: {', '.join(scalar_text(option.value) for option in field.options)}"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        typed = super().parse(field, text)
        named = set(typed)
        return [*typed, *dict.fromkeys(o.value for o in field.options if o.value not in named)]

    def describe(self, value: Any, name: Namer) -> list[str]:
        return [f"{place}. {name(id)}" for place, id in enumerate(value, 1)]

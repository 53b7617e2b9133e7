"""A field of an ask. Its class is its *kind of answer*, and says how such a value behaves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from askforms.core.errors import Problem
from askforms.core.files.contents import Contents
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.messages.message import unparsed
from askforms.core.schema.cleaning import cleaner
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault
from askforms.core.values.safe_copy import safe_copy
from askforms.core.values.strict_json import parse_json
from askforms.core.values.syntax import ParseError
from askforms.core.values.text import is_missing, scalar_text, trim
from askforms.core.widgets.fields import PromptField, RowItem
from askforms.core.widgets.matching import refusal
from askforms.core.widgets.rows import (
    LayoutItem,
    Option,
    When,
    enum_of,
    enum_options,
    row_id,
    row_ids,
    row_label,
    rows_of,
    setting,
    valued_rows,
)

#: Gives the words that the person saw for one value or row id.
Namer = Callable[[Any], str]
#: A draft as the values that pages change one by one, each under its path below the field.
Parts = dict[tuple[str, ...], Any]


@dataclass(frozen=True, eq=False, repr=False)
class Input:
    """A field, and the item that collects it. `when` includes the conditions of its ancestors.

    As it stands, this is the kind "any JSON value", so a new kind overrides only what differs.
    """

    field: str
    item: LayoutItem
    schema: Schema
    required: bool
    when: When
    data: Any
    #: Whether its widget shows the rows of its `bind`, and answers with their ids.
    binds_rows: bool
    #: The ask's files. `None` where there is no ask, as when a form's example is judged.
    contents: Contents | None = None
    #: The lists whose entries it lies in, the outermost first.
    outer: "tuple[Input, ...]" = ()
    locale: Locale = ENGLISH

    is_list: ClassVar[bool] = False
    #: Whether the answer must list every row.
    covers_rows: ClassVar[bool] = False
    #: How many lines of `describe` a receipt shows at first.
    lines_shown: ClassVar[int] = 10
    #: Whether a receipt sets those lines as code.
    mono: ClassVar[bool] = False
    #: Whether its value lies in an object of this process. No page sends it, and it has any type.
    needs_kernel: ClassVar[bool] = False

    @property
    def label(self) -> str:
        return setting(self.item, "label", setting(self.schema, "title", self.field))

    @property
    def worded_item(self) -> LayoutItem:
        """Its item, with the labels that are ours in the language of the ask."""
        return self.item

    @property
    def secret(self) -> bool:
        return self.item.get("secret") is True

    @property
    def free(self) -> bool:
        """Whether its options are only suggestions."""
        return isinstance(self.item.get("suggest"), list)

    @cached_property
    def row_values(self) -> list[Any] | None:
        """The values that its rows allow, or `None` if it does not choose among rows."""
        if self.free:
            return None
        if isinstance(source := self.item.get("options"), dict):
            return [value for value, _ in valued_rows(source, self.data)]
        return row_ids(self.item, self.data) if self.binds_rows else None

    def options(self) -> tuple[Option, ...]:
        """What it offers, from the first source that it has."""
        item = self.item
        if self.free:
            return tuple(Option(text, text) for text in item["suggest"] if isinstance(text, str))
        if isinstance(source := item.get("options"), dict):
            label, about = setting(source, "label", "label"), setting(source, "description", "")
            return tuple(
                Option(
                    value,
                    scalar_text(row.get(label)) or scalar_text(value),
                    scalar_text(row.get(about)) if about else "",
                )
                for value, row in valued_rows(source, self.data)
            )
        if self.binds_rows:
            rows = rows_of(item.get("bind"), self.data)
            return tuple(Option(row["id"], row_label(row, item)) for row in rows if row_id(row))
        return enum_options(item, enum_of(self.schema) or [])

    # Secrets, which are the whole value or lie in its entries.

    @property
    def holds_secret(self) -> bool:
        return self.secret

    def secrets_in(self, value: Any) -> Iterator[str]:
        """The secrets in a value, which may be malformed."""
        if self.secret and isinstance(value, str) and value:
            yield value

    def secret_defaults(self) -> Iterator[str]:
        """The secrets that it starts from."""
        return self.secrets_in(self.schema.get("default"))

    def concealed(self, value: Any, mask: str | None = None) -> Any:
        """A value or a draft with `mask` for each secret, or without them."""
        return mask if self.secret else value

    # The values that nobody chose.

    def default(self) -> Any:
        """A fresh copy of the default, or `None`."""
        value = self.schema.get("default")
        return safe_copy(value)[0] if isinstance(value, list | dict) else value

    def untouched(self) -> Any:
        """What submitting an untouched form gives it, or `None`."""
        return self.default()

    def automatic(self) -> Any:
        """What a run with nobody there gives it, or `None`."""
        return self.default()

    # The checks that go beyond its schema.

    def is_missing(self, value: Any) -> bool:
        """Whether `value` leaves the field unanswered."""
        if self.item.get("allowBlank") is False and isinstance(value, str):
            return not trim(value)
        return is_missing(value)

    def cleaned(self, value: Any) -> Any:
        """What gate 3 judges and keeps of a value, which may be malformed."""
        clean = cleaner(self.schema, self.row_values or [])
        return clean(value) if clean else value

    def judged(self, value: Any) -> tuple[Any, list[Fault]] | None:
        """For a kind that its schema cannot judge: an object or a list of them, and its faults."""
        return None

    def why_unanswerable(self) -> str | None:
        """Why no value could pass, as a clause that follows "which"."""
        return None

    def start_problems(self) -> list[Problem]:
        """For the author: why it cannot start from its default. Its files can be read by now."""
        return []

    def least_size(self) -> int:
        """No more than the bytes of its smallest value, as JSON."""
        return 1

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        """The faults of `value` that its schema cannot show. It did show the `earlier` ones."""
        return iter(())

    @property
    def request(self) -> str:
        """What the person is asked for if it is left out: a key of the table of messages."""
        return "value"

    # To the page and back.

    def start(self) -> Any:
        """What the page starts it from, or `None` for unanswered."""
        return self.to_page(self.default())

    def to_page(self, value: Any) -> Any:
        """A value or a draft, as the page holds it. It may be malformed."""
        return value

    def from_page(self, sent: Any) -> Any:
        """The value that the page means. What is not recognised is left for gate 3 to judge."""
        return sent

    def has_part(self, path: tuple[str, ...]) -> bool:
        """Whether a page may change the draft at this path. `()` is the field as a whole."""
        return not path

    def kept_part(self, path: tuple[str, ...], value: Any) -> Any:
        """What the draft keeps of a change. Of a secret, only that one has been typed."""
        return (None if value is None else True) if self.secret else value

    def drafted_part(self, path: tuple[str, ...], value: Any) -> Any:
        """A part as the draft of a list holds it, where the page's would not outlast a restart."""
        return value

    def held_part(self, path: tuple[str, ...], value: Any) -> Any:
        """The inverse of `drafted_part`. A part that is as the page holds it stays so."""
        return value

    def to_parts(self, held: Any) -> Parts:
        """The parts of a draft that is as the page holds it. It may be malformed."""
        return {(): held}

    def from_parts(self, parts: Parts) -> Any:
        """The draft as a plain value, like an answer but unchecked. `None` is an emptied field."""
        return parts[()]

    def from_script(self, value: Any) -> Any:
        """The value that the program itself means, which may name a file. Raises `AnswerError`."""
        return value

    # As text.

    def prompt_field(self) -> PromptField:
        """The field as text surfaces take it."""
        item, schema, options = self.item, self.schema, self.options()
        return PromptField(
            field=self.field,
            label=self.label,
            widget=item["widget"],
            type=schema.get("type", ""),
            schema=schema,
            default=self.default(),
            options=options,
            items=tuple(RowItem(o.value, o.label) for o in options) if self.binds_rows else None,
            free=self.free,
            required=self.required,
            when=self.when or None,
            help=setting(item, "help", setting(schema, "description", "")),
            secret=self.secret,
            item=item,
        )

    @classmethod
    def expected(cls, field: PromptField) -> str:
        """What the projection says that the field takes."""
        return f"{field.type}, as JSON"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        """The value of typed text that is not blank. Raises `AnswerError`."""
        try:
            return parse_json(text, exact=True)
        except ParseError as error:
            raise refusal(field, "type", unparsed(error)) from None

    def assumption(self, text: str | None) -> str | None:
        """A sentence on what a typed line decides without saying so. `None` is no entry at all."""
        return None

    def describe(self, value: Any, name: Namer) -> list[str]:
        """An accepted value as the lines of a receipt, those that matter most first."""
        return [name(value)]


class Pairing(NamedTuple):
    """A sort of field that a widget can fill, and the kind of answer that it then gives."""

    kind: type[Input]
    #: The field's schema in words: `"array" of "string"`.
    description: str
    fits: Callable[[Schema], bool]


def of_type(kind: type[Input], *types: str) -> tuple[Pairing, ...]:
    """The pairings with any field of these types."""

    def pairing(name: str) -> Pairing:
        return Pairing(kind, f'"{name}"', lambda node: node["type"] == name)

    return tuple(map(pairing, types))


def list_of_strings(kind: type[Input]) -> Pairing:
    """The pairing with a list of text."""
    return Pairing(
        kind, '"array" of "string"', lambda node: node.get("items", {}).get("type") == "string"
    )

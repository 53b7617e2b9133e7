"""A field's options as a list on the screen, and the value that a typed entry means."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from askforms.core import (
    CATALOG,
    AnswerError,
    Ask,
    Option,
    PromptField,
    coerce_input,
    row_id,
    rows_of,
    scalar_text,
)
from askforms.core.files.uploads.held import files_in
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.messages.message import say
from askforms.core.messages.typed_words import own_yes_or_no
from askforms.core.render.escape import one_line
from askforms.core.text.fields import kind_of_field
from askforms.core.values.display import remark_texts, value_text
from askforms.core.values.text import cut
from askforms.core.widgets.kinds.lists import SomeOf, list_mark
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.matching import Chooser, refusal
from askforms.core.widgets.names import shown_options
from askforms.core.widgets.numbers_in_text import NUMBERS, delocalised, doubt_in, localised
from askforms.core.widgets.rows import Row, row_label, setting, told_apart
from askforms.surfaces.terminal.console import Part


class OptionMenu:
    """What is shown beside an option always selects that option."""

    def __init__(self, field: PromptField, ask: Ask) -> None:
        # The verdict of a review is a part of a field, and has no item of its own.
        shown = shown_options(ask.inputs[field.field]) if field.item else told_apart(field.options)
        self._locale = ask.locale
        self._has_numbers = field.item.get(NUMBERS) is True and not field.secret
        field = replace(field, options=tuple(shown), locale=ask.locale)
        self._field, item = field, field.item
        self._rows = [row for row in rows_of(item.get("bind"), ask.data) if row_id(row)]
        self._cells = CATALOG[item["widget"]].row_cells(self._rows, item) if self._rows else []
        # Such a row's name is made of its first cells. Those are printed, so the name is not.
        self._untitled = {
            row["id"] for row in self._rows if self._cells and row_label(row, item) == row["id"]
        }
        positions = [str(number) for number in range(1, len(field.options) + 1)]
        values = [scalar_text(option.value) for option in field.options]
        # In a line, 2 is ambiguous if it is also an id. Here only positions are on the screen.
        taken = set() if field.free else set(values)
        aliases = {n: f"id {n}" for n in positions if n in taken and f"id {n}" not in taken}
        self._ids = {alias: position for position, alias in aliases.items()}
        options = tuple(
            Option(aliases.get(o.value, o.value), n if o.value in self._untitled else o.label)
            for n, o in zip(positions, field.options, strict=True)
        )
        self._typed = replace(field, options=options, never_guess=True)
        self.labels = [] if field.secret else [option.label for option in options]
        marks = next((marks for marks in (positions, values) if self._select(marks)), None)
        self._marks = None if marks == self.labels and not self._untitled else marks
        self._yes_and_no = {} if field.free else _yes_and_no(self.labels, ask.locale)

    @property
    def numbered(self) -> bool:
        """Whether the options have a mark to type, besides their labels."""
        return self._marks is not None

    def convert(self, text: str) -> Any:
        """The value of an entry, or `None` if it is blank. Raises `AnswerError`."""
        if self._yes_and_no and (said := _said(text, self._locale)) is not None:
            text = self._yes_and_no[said]
        if self._has_numbers and (doubt := doubt_in(text := delocalised(text, self._locale))):
            raise refusal(self._field, "type", doubt)
        value = as_typed(self._typed, text)
        if not self._ids:
            return value
        if isinstance(value, list):
            return [self._ids.get(one, one) for one in value]
        return self._ids.get(value, value)

    def describe(self, value: Any) -> str:
        """A value in the words that the person sees."""
        if isinstance(value, bool):
            return say("word.yes" if value else "word.no").text()
        if files := files_in(value):
            return one_line(cut(", ".join(file["name"] for file in files), 200))
        if self._has_numbers and isinstance(value, str):
            value = localised(value, self._locale)
        labels = {option.value: option.label for option in self._field.options}
        parts = [
            value_text(one)
            if isinstance(one, list | dict)
            else labels.get(one, self._locale.notation.shown(one))
            for one in (value if isinstance(value, list) else [value])
        ]
        listed = f"{list_mark(self._field)} ".join(parts)
        return one_line(cut(listed, 200)) or say("word.none").text()

    def lines(self, most: int | None = None) -> list[list[Part]]:
        """A line for each of the first options."""
        options = self._field.options[: len(self.labels)][:most]
        marks = [f"{mark})" for mark in self._marks or ()][: len(options)] or ["•"] * len(options)
        width = max(map(len, marks), default=0)
        return [
            [("mark", f"  {one_line(mark):>{width}} "), *parts]
            for mark, parts in zip(marks, self._texts(options), strict=True)
        ]

    def _texts(self, options: Sequence[Option]) -> Iterator[list[Part]]:
        """Each option's name, and what else its row shows."""
        item, rows, columns = self._field.item, self._rows, self._cells
        places = {row["id"]: place for place, row in enumerate(rows)}
        for option in options:
            details = [option.description]
            name = "" if option.value in self._untitled else option.label
            if (place := places.get(option.value)) is not None:
                row = rows[place]
                details += [row_text(row, item, key) for key in ("metaKey", "fileKey")]
                details += [f"{h}: {texts[place]}" for h, texts in columns if texts[place] != name]
            text = one_line(" · ".join(filter(None, details)))
            yield [one_line(name), ("aside", f" — {text}" if text else "")] if name else [text]

    def _select(self, marks: list[str]) -> bool:
        chooser = Chooser(self._typed)
        with contextlib.suppress(AnswerError):
            return list(map(chooser.choose, marks)) == [o.value for o in self._typed.options]
        return False


def _said(text: str, locale: Locale) -> bool | None:
    said = own_yes_or_no(text, locale)
    return own_yes_or_no(text, ENGLISH) if said is None else said


def _yes_and_no(labels: list[str], locale: Locale) -> dict[bool | None, str]:
    """The label for each, if the options are just those two."""
    meant = {_said(label, locale): label for label in labels} if len(labels) == 2 else {}
    return meant if set(meant) == {True, False} else {}


def as_typed(field: PromptField, text: str) -> Any:
    """The value of an entry at a prompt, where a backslash protects only the commas of a list."""
    if field.secret or not text.strip():
        return coerce_input(field, text)
    if field.type == "string" and not field.options:
        return text
    kind = kind_of_field(field)
    if issubclass(kind, Scalar | SomeOf):
        text = re.sub(r"\\(?!,)" if kind.is_list else r"\\", r"\\\\", text)
    return coerce_input(field, text)


def row_text(row: Row, item: dict[str, Any], key: str) -> str:
    """The text of a row under a setting such as `metaKey`, if the item's widget has that one."""
    declared = CATALOG[item["widget"]].keys.get(key) if item else None
    return remark_texts([row.get(setting(item, key, declared.default))])[0] if declared else ""

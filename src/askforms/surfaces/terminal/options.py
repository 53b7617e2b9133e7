"""A field's options as a list on the screen, and the value that a typed entry means."""

import contextlib
import re
from dataclasses import replace
from typing import Any

from askforms.core import (
    CATALOG,
    AnswerError,
    Ask,
    Option,
    PromptField,
    coerce_input,
    json_text,
    row_id,
    rows_of,
    scalar_text,
)
from askforms.core.render.escape import one_line
from askforms.core.text.fields import kind_of_field
from askforms.core.values.text import cut
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.kinds.scalar import Scalar
from askforms.core.widgets.matching import Chooser
from askforms.core.widgets.rows import Row, setting
from askforms.surfaces.terminal.console import Part

_INITIALS = {"y": "yes", "n": "no"}


class OptionMenu:
    """What is shown beside an option always selects that option."""

    def __init__(self, field: PromptField, ask: Ask) -> None:
        self._field, self._ask = field, ask
        positions = [str(number) for number in range(1, len(field.options) + 1)]
        values = [scalar_text(option.value) for option in field.options]
        # In a line, 2 is ambiguous if it is also an id. Here only positions are on the screen.
        taken = set() if field.free else set(values)
        aliases = {n: f"id {n}" for n in positions if n in taken and f"id {n}" not in taken}
        self._ids = {alias: position for position, alias in aliases.items()}
        options = tuple(replace(o, value=aliases.get(o.value, o.value)) for o in field.options)
        self._typed = replace(field, options=options, never_guess=True)
        self.labels = [] if field.secret else [option.label for option in field.options]
        marks = next((marks for marks in (positions, values) if self._select(marks)), None)
        self._marks = None if marks == self.labels else marks
        self._is_yes_or_no = not field.free and set(map(str.lower, self.labels)) == {"yes", "no"}

    @property
    def numbered(self) -> bool:
        """Whether the options have a mark to type, besides their labels."""
        return self._marks is not None

    def convert(self, text: str) -> Any:
        """The value of an entry, or `None` if it is blank. Raises `AnswerError`."""
        if self._is_yes_or_no:
            text = _INITIALS.get(text.strip().lower(), text)
        value = as_typed(self._typed, text)
        if isinstance(value, list):
            return [self._ids.get(one, one) for one in value]
        return self._ids.get(value, value)

    def describe(self, value: Any) -> str:
        """A value in the words that the person sees."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        labels = {option.value: option.label for option in self._field.options}
        parts = [
            json_text(one) if isinstance(one, list | dict) else labels.get(one, scalar_text(one))
            for one in (value if isinstance(value, list) else [value])
        ]
        return one_line(cut(", ".join(parts), 200)) or "none"

    def lines(self, most: int | None = None) -> list[list[Part]]:
        """A line for each of the first options."""
        item, options = self._field.item, self._field.options[: len(self.labels)][:most]
        rows = {row_id(row): row for row in rows_of(item.get("bind"), self._ask.data)}
        marks = [f"{mark})" for mark in self._marks or ()][: len(options)] or ["•"] * len(options)
        width = max(map(len, marks), default=0)
        return [
            [
                ("mark", f"  {one_line(mark):>{width}} "),
                one_line(option.label),
                ("aside", self._details(option, rows.get(option.value, {}))),
            ]
            for mark, option in zip(marks, options, strict=True)
        ]

    def _details(self, option: Option, row: Row) -> str:
        item = self._field.item
        details = [option.description, *(row_text(row, item, k) for k in ("metaKey", "fileKey"))]
        for column in item.get("columns", ()):
            if (text := scalar_text(row.get(column["key"]))) not in ("", option.label):
                heading = setting(column, "label", column["key"])
                details.append(f"{heading}: {text}{column.get('unit', '')}")
        text = " · ".join(filter(None, details))
        return f" — {one_line(text)}" if text else ""

    def _select(self, marks: list[str]) -> bool:
        chooser = Chooser(self._typed)
        with contextlib.suppress(AnswerError):
            return list(map(chooser.choose, marks)) == [o.value for o in self._typed.options]
        return False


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
    return scalar_text(row.get(setting(item, key, declared.default))) if declared else ""

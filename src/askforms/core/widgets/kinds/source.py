"""The kind of answer that is a text to correct, in which every character counts."""

from collections.abc import Iterator
from typing import Any

from askforms.core.messages.message import say
from askforms.core.patches.changes import changed_lines, tally
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.safe_copy import json_size
from askforms.core.values.text import SURROGATE, trim
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Namer, Parts
from askforms.core.widgets.kinds.correction import Correction
from askforms.core.widgets.tokens import token

#: Empty text in the page, to which `""` is no answer.
EMPTY = {"empty": True}


class Source(Correction):
    """Text that starts from `bind`, or else from the default. Emptied, it is still an answer."""

    @property
    def before(self) -> str | None:
        """The text that the starting one proposes to replace."""
        return self.text_at("before")

    def default(self) -> Any:
        return super().default() if (bound := self.text_at("bind")) is None else bound

    def is_missing(self, value: Any) -> bool:
        return value is None

    def least_size(self) -> int:
        return json_size(self.default() or "")  # Nobody should have to cut it down to submit it.

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        if value == "":  # which the schema's own check passes over
            yield from (f._replace(location=(self.field,)) for f in find_faults(self.schema, value))

    def to_page(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return _well_formed(value) or EMPTY

    def from_page(self, sent: Any) -> Any:
        start = self.default()
        if not (isinstance(sent, str) and isinstance(start, str) and SURROGATE.search(start)):
            return "" if sent == EMPTY else sent
        if sent == _well_formed(start):
            return start
        # No page can hold half a character, so the lines that had one are put back.
        lines = {_well_formed(line): line for line in start.split("\n")}
        return "\n".join(lines.get(line, line) for line in sent.split("\n"))

    def from_parts(self, parts: Parts) -> Any:
        return self.from_page(parts[()])

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return "text"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        return token(text)

    def describe(self, value: Any, name: Namer) -> list[str]:
        """What the person changed. If that is nothing, what they let through."""
        start, before = self.default(), self.before
        if start and value != start:
            return _changes("code.edited", start, value)
        if before is not None and value != before:
            return _changes("code.as-proposed" if value == start else "code.edited", before, value)
        shown = value if trim(value) else say("code.blank" if value else "code.empty").text()
        return [say("code.unchanged").text(), shown] if value == start else [shown]


def _well_formed(text: str) -> str:
    return SURROGATE.sub("\ufffd", text)


def _changes(key: str, before: str, after: str) -> list[str]:
    lines = changed_lines(before, after)
    shown = (line for line in lines if line[0] in "+-\\@")
    return [say(key, **tally(lines)).text(), *shown]

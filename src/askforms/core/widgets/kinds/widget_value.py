"""The kind of answer that is a trait of an embedded widget."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from askforms.core.limits import MAX_ANSWER_BYTES, limit_text
from askforms.core.messages.message import say
from askforms.core.schema.validation import Fault
from askforms.core.values.safe_copy import find_foreign
from askforms.core.values.strict_json import parse_json
from askforms.core.values.syntax import ParseError
from askforms.core.widgets.embedded import Embedded, Unusable, find_embedded
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Parts


class WidgetValue(Input):
    """Any JSON value. Python reads it from the widget, and the page only hears what it is."""

    needs_kernel = True

    @cached_property
    def embedded(self) -> Embedded:
        return find_embedded(self.item.get("object")) or Embedded()

    def default(self) -> Any:
        return None if isinstance(value := self.embedded.read(), Unusable) else value

    def untouched(self) -> Any:
        return self.embedded.read()

    def automatic(self) -> Any:
        return self.embedded.read()

    def is_missing(self, value: Any) -> bool:
        return super().is_missing(value) or (self.required and value in ([], {}))

    def cleaned(self, value: Any) -> Any:
        return value

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        for _, foreign in find_foreign(value):
            unusable = foreign.value
            if isinstance(unusable, Unusable) and unusable.kind is None:
                limit = limit_text(MAX_ANSWER_BYTES)
                code, wording = "too-big", say("embed.too-big", label=self.label, limit=limit)
            else:
                kind = unusable.kind if isinstance(unusable, Unusable) else type(unusable).__name__
                code, wording = "type", say("embed.unusable", label=self.label, kind=kind)
            yield Fault((self.field,), code, self.schema, value, wording=wording)
            return

    @property
    def request(self) -> str:
        return "embedded"

    def start(self) -> Any:
        return None if self.secret else self.default()

    def from_page(self, sent: Any) -> Any:
        return self.embedded.read()

    def has_part(self, path: tuple[str, ...]) -> bool:
        return False

    def from_parts(self, parts: Parts) -> Any:
        return self.default()

    def from_script(self, value: Any) -> Any:
        return self.embedded.plain(value)

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return say("embed.expected").text()

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        """JSON, unless it is not or the widget holds text."""
        try:
            return text if isinstance(field.default, str) else parse_json(text, exact=True)
        except ParseError:
            return text

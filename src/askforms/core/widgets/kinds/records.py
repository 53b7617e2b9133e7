"""The kind of answer that is a list of objects which the person makes, and which have no id."""

from collections.abc import Iterator
from typing import Any

from askforms.core.messages.wording import count, show
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import Fault
from askforms.core.values.display import value_text
from askforms.core.values.safe_copy import Location
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Namer, Pairing

Record = dict[str, Any]


class Records(Input):
    """Any number of records. Two may be equal, unless the schema has `uniqueItems`."""

    is_list = True

    def untouched(self) -> Any:
        default = self.default()
        return [] if default is None and self.required else default

    def automatic(self) -> Any:
        return self.untouched()

    def start(self) -> Any:
        return self.to_page(self.untouched())

    def why_unanswerable(self) -> str | None:
        fewest = self.schema.get("minItems", 0)
        if fewest > (most := self.schema.get("maxItems", fewest)):
            return f"must list {count(fewest, 'entry', 'entries')} but may hold only {show(most)}"
        return None

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        faulty = {fault.location[1:2] for fault in earlier}
        for index, record in enumerate(value) if isinstance(value, list) else ():
            if (index,) not in faulty:
                yield from self.record_faults(record, (self.field, index))

    def record_faults(self, record: Record, at: Location) -> Iterator[Fault]:
        """The faults that its schema cannot show, of one record that has passed that schema."""
        return iter(())

    @classmethod
    def expected(cls, field: PromptField) -> str:
        keys = ", ".join(field.schema.get("items", {}).get("properties", ()))
        return f"list of {{{keys or '…'}}}, as JSON"

    def describe(self, value: Any, name: Namer) -> list[str]:
        return list(map(self.line, value))

    def line(self, record: Record) -> str:
        """An accepted record, in a receipt."""
        return " · ".join(f"{key}: {value_text(part)}" for key, part in record.items())


def records_with(kind: type[Records], *keys: str) -> Pairing:
    """The pairing with a list of objects whose schema declares at least these keys."""

    def fits(node: Schema) -> bool:
        record: Schema = node.get("items", {})
        return record.get("type") == "object" and set(keys).issubset(record.get("properties", ()))

    named = f" with {', '.join(map(show, keys))}" if keys else ""
    return Pairing(kind, f'"array" of objects{named}', fits)

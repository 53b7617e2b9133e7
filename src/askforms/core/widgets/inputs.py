"""The inputs of an ask: each field with its item, read from the layout once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from askforms.core.schema.paths import Schema
from askforms.core.values.safe_copy import safe_copy
from askforms.core.widgets.catalog import CATALOG
from askforms.core.widgets.layout import LayoutItem, When, is_input, walk, when_holds
from askforms.core.widgets.rows import row_values, setting


@dataclass(frozen=True, eq=False, repr=False)
class Input:
    """A field, and the item that collects it. `when` includes the conditions of its ancestors."""

    field: str
    item: LayoutItem
    schema: Schema
    required: bool
    when: When
    data: Any

    @property
    def label(self) -> str:
        return setting(self.item, "label", setting(self.schema, "title", self.field))

    @property
    def secret(self) -> bool:
        return self.item.get("secret") is True

    @property
    def is_list(self) -> bool:
        return self.schema.get("type") == "array"

    @property
    def is_review(self) -> bool:
        return "verdicts" in CATALOG[self.item["widget"]].pairs

    @property
    def covers_rows(self) -> bool:
        """Whether the answer must list every row."""
        return CATALOG[self.item["widget"]].covers_rows

    @cached_property
    def row_values(self) -> list[Any] | None:
        """The values that its rows allow, or `None` if it does not choose among rows."""
        return row_values(self.item, self.data)

    def part(self, name: str) -> Schema | None:
        """The schema of one key of each entry, such as a review's `verdict`."""
        node: Schema | None = self.schema.get("items", {}).get("properties", {}).get(name)
        return node

    @property
    def default_verdict(self) -> Any:
        verdict = self.part("verdict") or {}
        return verdict.get("default", next(iter(verdict.get("enum", ())), None))

    def default(self) -> Any:
        """A fresh copy of the default, or `None`. A ranking or review is fitted to the rows."""
        value = self.schema.get("default")
        if isinstance(value, list | dict):
            value, _ = safe_copy(value)
        return self.completed(value) if self.covers_rows and isinstance(value, list) else value

    def completed(self, given: list[Any]) -> list[Any]:
        """A ranking or review less its unknown and repeated ids, plus the rows it leaves out."""
        ids = self.row_values or []
        known, kept = set(ids), dict[str, Any]()
        for entry in given:
            name = entry.get("id") if self.is_review and isinstance(entry, dict) else entry
            if isinstance(name, str) and name in known:
                kept.setdefault(name, entry)
        rest = [name for name in ids if name not in kept]
        if not self.is_review:
            return [*kept.values(), *rest]
        verdict = self.default_verdict
        return [*kept.values(), *({"id": name, "verdict": verdict} for name in rest)]


def find_inputs(layout: object, schema: Schema, data: object) -> dict[str, Input]:
    """The first input for each field of a resolved answer schema, in layout order."""
    fields, required = schema.get("properties", {}), set(schema.get("required", ()))
    inputs: dict[str, Input] = {}
    for _, item, when in walk(layout):
        name = item.get("field")
        if is_input(item) and isinstance(name, str) and name in fields and name not in inputs:
            inputs[name] = Input(name, item, fields[name], name in required, when, data)
    return inputs


def settle(inputs: Mapping[str, Input], values: dict[str, Any]) -> set[str]:
    """Remove the values of hidden fields from `values`, and return the hidden fields."""
    dependents: dict[str, list[str]] = {}
    pending = []
    for name, entry in inputs.items():
        for source in entry.when:
            dependents.setdefault(source, []).append(name)
        if entry.when and not when_holds(entry.when, values):
            pending.append(name)
    hidden: set[str] = set()
    while pending:
        name = pending.pop()
        if name not in hidden:
            hidden.add(name)
            values.pop(name, None)
            pending += dependents.get(name, ())  # No condition holds on a field with no value.
    return hidden

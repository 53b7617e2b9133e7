"""A `when` as `ui` takes it: in the caller's terms, and naming only choices that are offered."""

import re
from collections.abc import Mapping
from typing import Any

from askforms.core.values.text import identity
from askforms.core.widgets.conditions import CONTAINS, tests_of, wanted_values
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.choosing import is_choice, usable_options
from askforms.core.widgets.rows import When
from askforms.handover.subject import Terms


class Conditions:
    """Those of one scope. Choices that come from the data may lack one that a condition names."""

    def __init__(self, inputs: Mapping[str, Input], terms: Terms) -> None:
        self._terms = terms
        self._offered = {
            name: set(map(identity, usable_options(entry, node) or ()))
            for name, entry in inputs.items()
            if is_choice(entry)
            and not entry.free
            and (node := entry.schema.get("items", entry.schema))
        }
        self._never: set[str] = set()
        while more := {n for n, e in inputs.items() if not self.can_hold(e.when)} - self._never:
            self._never |= more

    def can_hold(self, when: When) -> bool:
        return self._never.isdisjoint(when) and all(
            self._kept(field, operand)
            for field, condition in when.items()
            for name, operand in tests_of(condition)
            if name in (None, CONTAINS)
        )

    def written(self, when: When) -> dict[str, Any]:
        return {field: self._condition(field, condition) for field, condition in when.items()}

    def _kept(self, field: str, operand: Any) -> list[Any]:
        offered = self._offered.get(field)
        return [v for v in wanted_values(operand) if offered is None or identity(v) in offered]

    def _condition(self, field: str, condition: Any) -> Any:
        if isinstance(condition, list):
            return [self._terms.value(field, one) for one in self._kept(field, condition)]
        if not isinstance(condition, dict):
            return self._terms.value(field, condition)
        return {
            snake(name): self._condition(field, operand) if name == CONTAINS else operand
            for name, operand in condition.items()
        }


def snake(key: str) -> str:
    return re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", key)

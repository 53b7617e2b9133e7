"""The way between a table's changes, which its field holds, and what the caller gets."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from askforms.answer import Answer
from askforms.authoring.shapes import Refused, Shape, like
from askforms.authoring.tables.editing import Editing, Unmade, dicts_of
from askforms.core.messages.message import say
from askforms.core.messages.wording import path_text


@dataclasses.dataclass(frozen=True)
class EditedRows(Shape):
    """One field as a list of dicts. The others stay as they are."""

    field: str
    editing: Editing

    def read(self, answer: Answer) -> Any:
        if self.field not in answer:
            return answer
        return like(answer, {**answer, self.field: dicts_of(self.checked(answer))})

    def unflatten(self, answer: Answer) -> Answer:
        if self.field not in answer:
            return answer
        result = self.editing.result(self.editing.plan(answer[self.field]))
        return like(answer, {**answer, self.field: dicts_of(result)})

    def flatten(self, values: Any) -> Any:
        if not isinstance(values, Mapping) or self.field not in values:
            return values
        return {**values, self.field: self.editing.changes_giving(values[self.field])}

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        return dict(answer)

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def checked(self, answer: Answer) -> Any:
        """The table, of the kind that was given. Raises `Refused`."""
        plan = self.editing.plan(answer[self.field])
        try:
            result = self.editing.result(plan)
        except Unmade as unmade:
            refusals = unmade.refusals
        else:
            if self.editing.schema is None or not (refusals := self.editing.refusals(plan, result)):
                return result
        by_place: dict[str, list[Any]] = {}
        for steps, _, wording in refusals:
            by_place.setdefault(path_text((self.field, *steps)), []).append(wording)
        raise Refused(
            {
                at: say("sentences", sentences=tuple(own)) if own[1:] else own[0]
                for at, own in by_place.items()
            }
        )


@dataclasses.dataclass(frozen=True)
class EditedTable(EditedRows):
    """The table itself, in place of an answer."""

    def read(self, answer: Answer) -> Any:
        return self.checked(answer)

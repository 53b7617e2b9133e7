"""A table that is a list of objects in a form's data, under the schema of its field."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from askforms.core.messages.message import say
from askforms.core.schema.demands import demand
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import find_faults
from askforms.core.values.text import scalar_text
from askforms.core.widgets.editing.alignment import Pairs
from askforms.core.widgets.editing.cells import Unfit, is_of_type, text_of, value_of
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.plans import Plan, Refusal, Restored, plan_of, said_of
from askforms.core.widgets.editing.proposals import paired, with_proposal
from askforms.core.widgets.editing.sheet import Flag, Sheet
from askforms.core.widgets.rows import Row

MOST_FLAGS = 500
_TYPES = {"string": "text", "array": "json", "object": "json"}
_HOLDS: dict[str, set[type]] = {
    "text": {str},
    "boolean": {bool},
    "integer": {int},
    "number": {int, float},
    "json": {list, dict},
}


def type_holding(values: list[Any]) -> str:
    """The narrowest type of column for these JSON values."""
    kinds = set(map(type, values)) - {type(None)}
    fitting = (name for name, held in _HOLDS.items() if kinds <= held)
    return next(fitting, "any") if kinds else "any"


@dataclasses.dataclass(frozen=True)
class JsonRows:
    rows: list[Row]
    before: list[Row] | None
    #: Of one row. If it has `properties`, other keys are shown, and are no part of the answer.
    schema: Schema

    @cached_property
    def _plain(self) -> Sheet:
        keys = dict.fromkeys([*chain.from_iterable(self.rows), *self.schema.get("properties", ())])
        columns = list(map(self._column, keys))
        return Sheet(columns, _texts(columns, self.rows), len(self.rows))

    @cached_property
    def _earlier(self) -> dict[str, Sequence[CellText]]:
        keys = dict.fromkeys(chain.from_iterable(self.before or ()))
        return _texts([self._plain.by_key.get(key, Column(key)) for key in keys], self.before or [])

    @cached_property
    def _origins(self) -> Pairs:
        return paired(self._plain, self._earlier, len(self.before or ()))

    @cached_property
    def sheet(self) -> Sheet:
        if self.before is None:
            return self._plain
        return with_proposal(self._plain, self._earlier, len(self.before), self._origins)

    def flags(self) -> list[Flag]:
        """The cells that break the schema as they are."""
        plan = plan_of(self._plain, Changes())
        found = [
            (*location[:2], wording) for location, _, wording in self._faults(self.result(plan))
        ]
        return [
            Flag(str(row), key, said_of(self._plain.by_key[key].name, wording).text())
            for row, key, wording in found[:MOST_FLAGS]
        ]

    def result(self, plan: Plan) -> list[Row]:
        rows = [dict(self.rows[int(row)]) if row[0] not in "nb" else {} for row in plan.rows]
        for key, patch in plan.patches.items():
            for position, value in patch.items():
                if isinstance(value, Restored):
                    row = value.row
                    at = int(row[1:]) if row[0] == "b" else self._origins[int(row)]
                    value = (self.before or [])[at].get(key)
                if value is None:  # as a field that is left empty is left out
                    rows[position].pop(key, None)
                else:
                    rows[position][key] = value
        if "properties" not in self.schema:
            return rows
        columns = {key: self._plain.by_key[key] for key in self.schema["properties"]}
        return [{k: _as_shown(columns[k], v) for k, v in r.items() if k in columns} for r in rows]

    def refusals(self, plan: Plan, result: list[Row]) -> Iterator[Refusal]:
        """What the schema finds in the cells that the plan has not refused already."""
        refused = {refusal.steps for refusal in plan.refusals}
        for (position, key, *_), code, wording in self._faults(result):
            if (position, key) not in refused:
                refused.add((position, key))
                yield plan.refusal(position, key, wording, code)

    def _faults(self, result: list[Row]) -> Iterator[tuple[Any, str, Any]]:
        for fault in find_faults({"type": "array", "items": self.schema}, result):
            hint = fault.node.get("patternHint") if fault.code == "pattern" else None
            is_empty = fault.code == "required" and len(fault.location) == 2
            wording = say("own", text=hint) if hint else say("empty") if is_empty else demand(fault)
            yield fault.location, fault.code, wording

    def _column(self, key: str) -> Column:
        declared = self.schema.get("properties")
        if declared is not None and key not in declared:
            return Column(key, "opaque", readonly=True, restores=True)
        if declared is None:
            return Column(key, type_holding([row.get(key) for row in self.rows]), restores=True)
        node = declared[key]
        column = Column(key, _TYPES.get(node["type"], node["type"]))
        return dataclasses.replace(
            column,
            label=node.get("title", ""),
            required=key in self.schema.get("required", ()),
            default=text_of(column, node.get("default")) or "",
            options=list(map(scalar_text, node.get("enum", ()))) * (column.type != "boolean"),
            rules={name: rule for name, rule in node.items() if name != "default"},
            restores=True,
        )


def _texts(columns: list[Column], rows: list[Row]) -> dict[str, Sequence[CellText]]:
    return {c.key: [text_of(c, row.get(c.key)) for row in rows] for c in columns}


def _as_shown(column: Column, value: Any) -> Any:
    """A value of another type than is declared, such as "5" for 5, as its cell reads."""
    try:
        return value if is_of_type(column, value) else value_of(column, text_of(column, value))
    except Unfit:
        return value

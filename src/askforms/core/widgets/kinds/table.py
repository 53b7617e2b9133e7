"""The kinds of answer of an editable table: its changes, or the rows that they give."""

from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from askforms.core.limits import (
    MAX_EDITED_ROWS,
    MAX_TABLE_CELLS,
    MAX_TABLE_COLUMNS,
    MAX_VALUE_PROBLEMS,
)
from askforms.core.messages.message import field_name, say
from askforms.core.messages.wording import closest, show
from askforms.core.schema.demands import demand
from askforms.core.schema.paths import resolve_path
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.safe_copy import find_foreign
from askforms.core.widgets.editing.changes import KEYS, ROWS, Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.json_rows import JsonRows
from askforms.core.widgets.editing.local_cells import shown_cell, typed_cell, with_cells
from askforms.core.widgets.editing.plans import Plan, Refusal, plan_of
from askforms.core.widgets.editing.sheet import Flag, Sheet
from askforms.core.widgets.editing.summary import described
from askforms.core.widgets.editing.whole_rows import changes_giving, written
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Namer, Parts
from askforms.core.widgets.numbers_in_text import for_draft, from_draft
from askforms.core.widgets.rows import listed, rows_of


def why_too_big(rows: int, columns: int) -> str | None:
    """As a clause that follows "which"."""
    limits = [
        (rows, MAX_EDITED_ROWS, "rows"),
        (columns, MAX_TABLE_COLUMNS, "columns"),
        (rows * columns, MAX_TABLE_CELLS, "cells"),
    ]
    over = (f"has {n:,} {noun}, over the limit of {most:,}" for n, most, noun in limits if n > most)
    return next(over, None)


class TableChanges(Input):
    """`{cells, added, deleted, restored}`, which whoever asked applies to their own table.

    Its `bind` reads a list of objects, or else the columns that `Sheet.to_data` writes. Wherever
    changes are taken, so is the whole list of rows.
    """

    lines_shown = 9

    @cached_property
    def _bound(self) -> Any:
        return resolve_path(self.item.get("bind"), self.data)

    @cached_property
    def _size_fault(self) -> str | None:
        sides = [rows_of(self.item.get(key), self.data) for key in ("bind", "before")]
        keys = {*chain.from_iterable(chain(*sides)), *self._row_schema.get("properties", ())}
        return why_too_big(max(map(len, sides)), len(keys))

    @property
    def _row_schema(self) -> dict[str, Any]:
        node: dict[str, Any] = self.schema.get("items", {"type": "object"})
        return node

    @cached_property
    def _rows(self) -> JsonRows:
        if self._size_fault:
            return JsonRows([], None, {"type": "object"})
        path = self.item.get("before")
        before = None if resolve_path(path, self.data) is None else rows_of(path, self.data)
        return JsonRows(rows_of(self.item.get("bind"), self.data), before, self._row_schema)

    @property
    def _is_columnar(self) -> bool:
        return isinstance(self._bound, dict) and not self.is_list

    @cached_property
    def sheet(self) -> Sheet:
        sheet = Sheet.from_data(self._bound) if self._is_columnar else self._rows.sheet
        add, delete = (self.item.get(key) is not False for key in ("add", "delete"))
        return sheet.allowing(listed(self.item.get("readonly")), add=add, delete=delete)

    def flags(self) -> list[Flag]:
        """What is wrong with the table as it starts."""
        return self.sheet.flags if self._is_columnar else self._rows.flags()

    def changes_in(self, value: Any) -> Changes | None:
        """What an answer or a draft changes, or `None` if it is neither."""
        if type(value) is not list:
            changes = Changes.from_json(self.sheet, value)
            return changes and with_cells(self.sheet, changes, lambda _, text: from_draft(text))
        if any(type(row) is not dict for row in value) or any(find_foreign(value)):
            return None
        start: Any = self.sheet.cells
        if not self._is_columnar:
            rows = self._rows.rows
            start = {
                c.key: [written(c, row.get(c.key)) for row in rows] for c in self.sheet.columns
            }
        return changes_giving(self.sheet, value, written, start)

    def default(self) -> Any:
        return {}

    def why_unanswerable(self) -> str | None:
        if isinstance(self._bound, dict) and self.is_list:
            return "binds an object where it needs a list of objects"
        if self._size_fault or self._is_columnar or not self.sheet.columns:
            return self._size_fault
        for name in listed(self.item.get("readonly")):
            if name not in self.sheet.by_key and self.sheet.count:
                near = closest(name, self.sheet.by_key)
                advice = f" (did you mean {show(near)}?)" if near else ""
                return f'has no column {show(name)} for "readonly"{advice}'
        return None

    def cleaned(self, value: Any) -> Any:
        return value

    def judged(self, value: Any) -> tuple[Any, list[Fault]]:
        if self._size_fault or (changes := self.changes_in(value)) is None:
            wording = say("table.not-rows", name=field_name(self.label))
            fault = Fault((self.field,), "type", self.schema, value, wording=wording)
            return [] if self.is_list else {}, [fault]
        plan = plan_of(self.sheet, changes)
        kept, refusals = self._outcome(plan, changes)
        refusals.sort(key=lambda refusal: refusal.steps[:1])
        return kept, [
            Fault((self.field, *steps), code, self.schema, None, wording=wording)
            for steps, code, wording in refusals[:MAX_VALUE_PROBLEMS]
        ]

    def _outcome(self, plan: Plan, changes: Changes) -> tuple[Any, list[Refusal]]:
        cells = {row: own for row, own in changes.cells.items() if changes.keeps(row)}
        return replace(changes, cells=cells).to_json(), plan.refusals

    def to_page(self, value: Any) -> Any:
        changes = Changes.from_json(self.sheet, value) or self.changes_in(value) or Changes()
        show = partial(shown_cell, locale=self.locale)
        return with_cells(self.sheet, changes, show).to_page(self.sheet)

    def from_page(self, sent: Any) -> Any:
        if not isinstance(sent, dict) or not KEYS.isdisjoint(sent):
            return sent
        read = partial(typed_cell, locale=self.locale)
        return with_cells(self.sheet, Changes.from_page(self.sheet, sent), read).to_json()

    def has_part(self, path: tuple[str, ...]) -> bool:
        return not path or (len(path) == 2 and (path[0] == ROWS or path[0].isdecimal()))

    def to_parts(self, held: Any) -> Parts:
        groups = held.items() if isinstance(held, dict) else ()
        parts: Parts = {(group, row): v for group, own in groups for row, v in own.items()}
        return {(): True} | parts

    def from_parts(self, parts: Parts) -> Any:
        held: dict[str, dict[str, Any]] = {}
        for path, value in parts.items():
            if path:
                held.setdefault(path[0], {})[path[1]] = value

        def kept(column: Column, text: CellText) -> Any:
            return for_draft(text, self.locale) if text and column.is_numeric else text

        return with_cells(self.sheet, Changes.from_page(self.sheet, held), kept).to_json()

    def prompt_field(self) -> PromptField:
        return replace(super().prompt_field(), default=None)

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return "every row, as a JSON list · default as shown"

    def describe(self, value: Any, name: Namer) -> list[str]:
        return described(self.sheet, self.changes_in(value) or Changes())


class TableRows(TableChanges):
    """The list of rows as the person left it. The page still sends only the changes."""

    is_list = True

    def _outcome(self, plan: Plan, changes: Changes) -> tuple[Any, list[Refusal]]:
        rows = self._rows.result(plan)
        whole = find_faults({**self.schema, "items": {"type": "object"}}, rows)
        name = field_name(self.label)
        return rows, [
            *(Refusal((), fault.code, demand(fault).about(name)) for fault in whole),
            *plan.refusals,
            *self._rows.refusals(plan, rows),
        ]

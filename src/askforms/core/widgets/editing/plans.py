"""Judge the changes to a sheet, and work out where each row and cell of the result comes from."""

import dataclasses
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from askforms.core.messages.message import Message, advised, say
from askforms.core.widgets.editing.cells import Unfit, value_of
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import Column
from askforms.core.widgets.editing.sheet import Sheet


class Restored(NamedTuple):
    """The value that the cell had before the proposal."""

    row: str


class Refusal(NamedTuple):
    #: The row's position in the result and the column's key, or as much of that as it has.
    steps: tuple[int | str, ...]
    code: str
    wording: Message


@dataclasses.dataclass
class Plan:
    """A result: its rows by id, and by column and position the cells that are new."""

    sheet: Sheet
    shown: list[str]
    rows: list[str]
    patches: dict[str, dict[int, Any]] = dataclasses.field(default_factory=dict)
    refusals: list[Refusal] = dataclasses.field(default_factory=list)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each row's number on screen."""
        return {row: number for number, row in enumerate(self.shown, 1)}

    def refusal(self, position: int, key: str | None, wording: Message, code: str) -> Refusal:
        """What `wording` asks of a cell, or with no `key` of a row."""
        number = self.numbers[self.rows[position]]
        if key is None:
            return Refusal((position,), code, said_of(say("table.row", number=number), wording))
        name = say("table.cell", column=self.sheet.by_key[key].name, number=number)
        return Refusal((position, key), code, said_of(name, wording))


def said_of(name: Message | str, wording: Message) -> Message:
    """`wording` with its subject, which a sentence of the author's own would lack."""
    if wording.key != "own":
        return wording.about(name)
    text = wording.params["text"]
    return say("own.predicate" if text.startswith("must ") else "own.within", name=name, text=text)


def plan_of(sheet: Sheet, changes: Changes) -> Plan:
    shown = changes.shown(sheet)
    plan = Plan(sheet, shown, list(filter(changes.keeps, shown)))
    plan.refusals += _forbidden(sheet, changes)
    for position, row in enumerate(plan.rows):
        if row not in changes.cells and row[0] not in "nb":
            continue
        for key, text in changes.new_cells(sheet, row):
            if (column := sheet.by_key.get(key)) is None:
                unknown = say("table.no-column", column=key, number=plan.numbers[row])
                wording = advised(unknown, key, sheet.by_key)
                plan.refusals.append(Refusal((position, key), "unknown-key", wording))
                continue
            try:
                plan.patches.setdefault(key, {})[position] = new_value(sheet, row, column, text)
            except Unfit as unfit:
                plan.refusals.append(plan.refusal(position, key, unfit.wording, unfit.code))
    return plan


def new_value(sheet: Sheet, row: str, column: Column, text: object) -> Any:
    """What a cell holds once it is changed to `text`, or `Restored`. Raises `Unfit`."""
    if column.readonly and row[0] != "n" and text != sheet.text(row, column.key):
        raise Unfit(say("frozen"), "frozen")
    return Restored(row) if sheet.restores(row, column, text) else value_of(column, text)


def _forbidden(sheet: Sheet, changes: Changes) -> Iterator[Refusal]:
    # Whatever the limits, what was proposed can be turned down.
    if changes.added and not sheet.add:
        yield Refusal((), "frozen", say("table.no-adding"))
    if changes.deleted - sheet.fresh and not sheet.delete:
        yield Refusal((), "frozen", say("table.no-deleting"))

"""`ui.table_edit`. It is not among the builders, since `schema=` needs what is built on those."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from askforms.authoring.items import Bound, Call, Item, When, recorded

if TYPE_CHECKING:
    from askforms.authoring.tables.editing import Editing

__all__ = ["table_edit"]


@recorded
def table_edit(
    field: str,
    rows: Any,
    *,
    before: Any = None,
    schema: Any = None,
    add: bool = True,
    delete: bool = True,
    readonly: Iterable[Any] = (),
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
) -> Item:
    """A table to correct, as in a spreadsheet. The answer is its rows, as a list of dicts.

    `rows` is a pandas or polars DataFrame, or a list of dicts. The rest is as for `edit`.

    >>> table_edit("parcels", [{"item": "Lamp", "kg": 1.4}], readonly=["item"])
    ui.table_edit("parcels")
    """
    from askforms.authoring.tables.editing import Editing
    from askforms.authoring.tables.shape import EditedRows

    call = Call("table-edit", field, label, help, when, required=True)
    editing = Editing.of(call, "rows", rows, before, schema)
    editing = editing.limited(call, readonly, add=add, delete=delete)
    return replace(table_item(call, editing), shape=EditedRows(field, editing))


def table_item(call: Call, editing: "Editing") -> Item:
    """The item, whose field holds only the changes."""
    sheet = editing.sheet
    item = call.item(
        {"type": "object"},
        bound={"bind": Bound(sheet.to_data(), {"type": "object"})},
        add=None if sheet.add else False,
        delete=None if sheet.delete else False,
    )
    return replace(item, worded=partial(_worded, editing)) if sheet.flags else item


def _worded(editing: "Editing") -> dict[str, Bound]:
    return {"bind": Bound(editing.worded_sheet().to_data(), {"type": "object"})}

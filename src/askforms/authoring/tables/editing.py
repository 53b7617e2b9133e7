"""One table under edit: the sheet that is shown for it, and the table that its changes give."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Self

from askforms.authoring.items import Call
from askforms.authoring.tables.pandas_table import PandasTable
from askforms.authoring.tables.polars_table import PolarsTable
from askforms.authoring.tables.table import DictTable, Patch, Table, Unheld
from askforms.authoring.tables.typed import Typed
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import records
from askforms.core import DataError, Problem
from askforms.core.limits import MAX_VALUE_PROBLEMS
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import Message, say
from askforms.core.messages.wording import hint
from askforms.core.widgets.editing.alignment import Pairs, by_key
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.json_rows import MOST_FLAGS
from askforms.core.widgets.editing.plans import Plan, Refusal, Restored, plan_of, said_of
from askforms.core.widgets.editing.proposals import paired, with_proposal
from askforms.core.widgets.editing.sheet import Flag, Sheet
from askforms.core.widgets.editing.whole_rows import changes_giving
from askforms.core.widgets.kinds.table import why_too_big

TABLES = "a pandas or polars DataFrame, or a list of dicts"


class Unmade(Exception):
    """The changes passed gate 3, but give no table."""

    def __init__(self, refusals: list[Refusal]) -> None:
        self.refusals = refusals


@dataclasses.dataclass(frozen=True)
class Editing:
    sheet: Sheet
    table: Table = dataclasses.field(compare=False)
    types: dict[str, Typed] = dataclasses.field(compare=False)
    before: Table | None = dataclasses.field(compare=False)
    #: By row, its position in `before`.
    origins: Pairs
    #: A `RowSchema`, which is imported only if there is one.
    schema: Any = dataclasses.field(compare=False)
    #: The sentence of each of the sheet's flags.
    flagged: tuple[Message, ...] = dataclasses.field(default=(), compare=False)

    @classmethod
    def of(
        cls,
        call: Call,
        name: str,
        rows: object,
        before: object,
        schema: object,
        wanted: str = TABLES,
    ) -> Self:
        """`name` is the argument that gave the rows, and `wanted` is what that may be."""
        rules = None
        if schema is not None:
            from askforms.authoring.tables.row_schemas import RowSchema

            rules = RowSchema.checked(call, schema)
        table = _table(call, name, rows, list(rules.fields) if rules else [], wanted)
        earlier = None if before is None else _table(call, "before", before, [], TABLES)
        types = {key: table.typed(key) for key in table.keys}
        for key, field in rules.fields.items() if rules else ():
            if rules and key in types:
                types[key] = rules.narrowed(types[key], holds_anything=table.holds_anything(key))
            elif field.required:
                advice = hint(key, table.keys) or " Add it"
                raise call.error(f"schema requires {key!r}, which is no column of {name}.{advice}")
        if earlier is not None:
            types = {k: t.changed(restores=table.can_restore(k, earlier)) for k, t in types.items()}
        cells = {key: table.texts(typed) for key, typed in types.items()}
        sheet = Sheet([typed.column for typed in types.values()], cells, table.length)
        origins: Pairs = {}
        if earlier is not None:
            sheet, origins = _proposed(sheet, earlier)
        editing = cls(sheet, table, types, earlier, origins, rules)
        found = list(islice(editing._flags(), MOST_FLAGS))
        flags = [Flag(row, key, wording.text(ENGLISH)) for row, key, wording in found]
        sheet = dataclasses.replace(sheet, flags=flags)
        return dataclasses.replace(editing, sheet=sheet, flagged=tuple(one[2] for one in found))

    def worded_sheet(self) -> Sheet:
        """The sheet, with its flags in the locale that is being spoken."""
        pairs = zip(self.sheet.flags, self.flagged, strict=True)
        flags = [flag._replace(message=wording.text()) for flag, wording in pairs]
        return dataclasses.replace(self.sheet, flags=flags)

    def limited(self, call: Call, readonly: object, *, add: bool, delete: bool) -> Self:
        names = [readonly] if isinstance(readonly, str) else call.listed("readonly", readonly)
        keys = list(map(self.table.key_of, names))
        for name, key in zip(names, keys, strict=True):
            if key not in self.types:
                advice = hint(key, self.types, "Use")
                raise call.error(
                    f"readonly names {name!r}, which is no column.{advice}", "bad-bind"
                )
        return dataclasses.replace(self, sheet=self.sheet.allowing(keys, add=add, delete=delete))

    def changes_giving(self, rows: Any) -> Any:
        """What a script's rows change, as JSON. What is not rows is left for gate 3 to refuse."""
        if foreign.is_frame(rows):
            given = _frame_table(rows)
            # An index that the table lacks is only what is left of the rows' numbers.
            keys = [k for k in given.keys if k in self.types or not given.typed(k).column.index]
            rows = records({key: given.values(key) for key in keys}, given.length)
        if not isinstance(rows, list | tuple) or not all(isinstance(r, Mapping) for r in rows):
            return rows
        keyed = [{self.table.key_of(name): value for name, value in row.items()} for row in rows]
        start = {k: list(map(t.written, self.table.values(k))) for k, t in self.types.items()}
        changes = changes_giving(
            self.sheet, keyed, lambda c, v: self.types[c.key].written(v), start
        )
        return changes.to_json()

    def plan(self, changes: object) -> Plan:
        """For changes that have passed gate 3."""
        return plan_of(self.sheet, Changes.from_json(self.sheet, changes) or Changes())

    def result(self, plan: Plan) -> Any:
        """A new table, of the kind that was given. Raises `Unmade`."""
        sources = [None if row[0] in "nb" else int(row) for row in plan.rows]
        patches = {}
        for key, cells in plan.patches.items():
            restored = {n: self._origin(v.row) for n, v in cells.items() if isinstance(v, Restored)}
            parsed = {n: value for n, value in cells.items() if n not in restored}
            patches[key] = Patch(self.types[key], parsed, restored)
        try:
            return self.table.rebuilt(sources, patches, self.before)
        except Unheld as cell:
            raise Unmade(
                [plan.refusal(cell.position, cell.key, say("table.unheld"), "type")]
            ) from None

    def refusals(self, plan: Plan, result: Any) -> list[Refusal]:
        """What the schema finds wrong with the result."""
        table = _frame_table(result) if foreign.is_frame(result) else DictTable(result, [])
        found = islice(self._findings(table), MAX_VALUE_PROBLEMS)
        return [plan.refusal(position, key, wording, "check") for position, key, wording in found]

    def _origin(self, row: str) -> int:
        return int(row[1:]) if row[0] == "b" else self.origins[int(row)]

    def _findings(self, table: Table) -> Iterator[tuple[int, str | None, Message]]:
        for (position, *within), wording in (
            self.schema.findings(table, self.types) if self.schema else ()
        ):
            key = within[0] if within and within[0] in self.types else None
            yield position, key, say("empty") if key and wording.key == "missing" else wording

    def _flags(self) -> Iterable[tuple[str, str | None, Message]]:
        for position, key, wording in self._findings(self.table):
            name = say("table.this-row") if key is None else key
            yield str(position), key, said_of(name, wording)


def dicts_of(result: Any) -> list[dict[Any, Any]]:
    """A table that `Editing.result` made, as its rows."""
    return _frame_table(result).dicts() if foreign.is_frame(result) else list(result)


def _frame_table(frame: Any) -> Table:
    return PolarsTable(frame) if foreign.is_a(frame, "polars", "DataFrame") else PandasTable(frame)


def _table(call: Call, name: str, given: Any, further: list[str], wanted: str) -> Table:
    if foreign.is_frame(given):
        _require_room(call, name, *given.shape)
        return _frame_table(given)
    if not isinstance(given, list | tuple):
        fix = ". Call its .to_frame()" if foreign.is_series(given) else ""
        fix = ". Call its .collect()" if foreign.is_a(given, "polars", "LazyFrame") else fix
        raise call.error(f"{name} must be {wanted}, and not a {foreign.type_name(given)}{fix}")
    for position, row in enumerate(given):
        if not isinstance(row, Mapping):
            kind = foreign.type_name(row)
            raise call.error(f"{name} must be {wanted}, but {name}[{position}] is a {kind}")
    table = DictTable(list(given), further)
    _require_room(call, name, table.length, len(table.keys))
    return table


def _require_room(call: Call, name: str, rows: int, columns: int) -> None:
    if reason := why_too_big(rows, columns):
        message = f"{call}: {name} {reason}. Edit a part of it"
        raise DataError([Problem(str(call), "too-big", message)])


def _proposed(sheet: Sheet, before: Table) -> tuple[Sheet, Pairs]:
    types = map(before.typed, before.keys)
    kept = [typed for typed in types if typed.column.key in sheet.cells or not typed.column.index]
    cells = {typed.column.key: before.texts(typed) for typed in kept}
    levels, pairs = [column.key for column in sheet.columns if column.index], {}
    if levels == ["index"] and isinstance(before, PandasTable) and not before.has_labels:
        cells.setdefault("index", [str(n) for n in range(before.length)])
    if levels and all(key in cells for key in levels):
        old, new = (
            list(zip(*(side[k] for k in levels), strict=True)) for side in (cells, sheet.cells)
        )
        if old == new:
            pairs = {n: n for n in range(len(old))}
        elif len(set(old)) == len(old) and len(set(new)) == len(new):
            pairs = by_key(old, new)
    pairs = pairs or paired(sheet, cells, before.length)
    return with_proposal(sheet, cells, before.length, pairs), pairs

"""What `schema=` asks of each row: a model, a dataclass, a TypedDict or a JSON Schema."""

import contextlib
import dataclasses
import typing
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from askforms.authoring.items import Call
from askforms.authoring.schemas.checks import faults, usable
from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.model_faults import findings_of
from askforms.authoring.schemas.sources import model_of
from askforms.authoring.tables.table import Table
from askforms.authoring.tables.typed import Typed
from askforms.authoring.values.cells import column_data
from askforms.authoring.values.foreign import is_model_source, is_pydantic_class, type_name
from askforms.core.schema.paths import Schema
from askforms.core.values.text import is_scalar

_TYPES = {"string": "text", "array": "json", "object": "json"}
_FORMATS = {"date": "date", "date-time": "datetime", "time": "time", "duration": "duration"}
_MOST_STEPS = 20


@dataclasses.dataclass(frozen=True)
class Field:
    """What the schema says of one column, as far as that helps to edit it."""

    node: Schema
    required: bool
    nullable: bool


@dataclasses.dataclass(frozen=True)
class RowSchema:
    source: Any

    @classmethod
    def checked(cls, call: Call, schema: Any) -> "RowSchema":
        if typing.get_origin(schema) is list:
            [schema] = typing.get_args(schema)
        if isinstance(schema, Mapping):
            written = dict(schema)
            if written.get("type") == "array" and isinstance(written.get("items"), Mapping):
                shared = {k: v for k, v in written.items() if k in ("$defs", "definitions")}
                written = {**shared, **written["items"]}
            return cls(usable(written, local_times=True))
        if not (isinstance(schema, type) and is_model_source(schema)):
            raise call.error(
                "schema describes one row. It must be a pydantic model class, a dataclass, "
                f"a TypedDict or a JSON Schema, and not a {type_name(schema)}"
            )
        return cls(schema)

    def __getstate__(self) -> dict[str, Any]:
        return {"source": self.source}

    @cached_property
    def _adapter(self) -> Any:
        """pydantic's own classes take the cells as they are. All else judges them as JSON."""
        if not is_pydantic_class(self.source):
            return None
        from pydantic import TypeAdapter

        return TypeAdapter(list[self.source])  # type: ignore[name-defined]

    @cached_property
    def fields(self) -> dict[str, Field]:
        root = row = self.source
        if self._adapter is not None:
            root = row = {}
            with contextlib.suppress(TypeError):  # A class with no JSON Schema still checks rows.
                root = self._adapter.json_schema()
                row = root["items"]
        elif not isinstance(root, dict):
            root = row = model_of(root).schema()
        row, _ = _resolved(root, row)
        fields = {}
        for name, written in row.get("properties", {}).items():
            node, nullable = _resolved(root, written)
            fields[name] = Field(node, name in row.get("required", ()), nullable)
        return fields

    def narrowed(self, typed: Typed, *, holds_anything: bool) -> Typed:
        """The column, with the schema's choices, bounds and default."""
        if (field := self.fields.get(typed.column.key)) is None:
            return typed
        node, column = field.node, typed.column
        kind = _TYPES.get(node.get("type", ""), node.get("type"))
        if kind == "text" and not isinstance(self.source, dict):
            kind = _FORMATS.get(node.get("format", ""), kind)
        is_loose = column.type == "any" or (column.type, kind) == ("integer", "number")
        if holds_anything and is_loose and kind not in (None, "null"):
            typed = typed.changed(type=kind)
        keys: dict[str, Any] = {}
        # Of a class, a title may be only the name of a field or of its type.
        if isinstance(self.source, dict) and isinstance(title := node.get("title"), str):
            keys["label"] = title
        if kind == typed.column.type and kind in ("integer", "number"):
            keys["rules"] = _within(column.rules, node)
        members = [one for one in node.get("enum", ()) if is_scalar(one)]
        if members and kind == typed.column.type != "boolean":
            keys |= {"options": [typed.text(one) for one in members], "free": False}
        has_default = node.get("default") is not None
        if has_default and type(default := typed.written(node["default"])) is str:
            keys["default"] = default
        if not field.nullable and (field.required or has_default):
            is_blank = has_default and typed.column.type == "text" and not members
            keys["blank" if is_blank else "required"] = True
        return typed.changed(**keys)

    def findings(self, table: Table, columns: Mapping[str, Typed]) -> Iterator[Finding]:
        """What is wrong with the rows. Each path starts with a row's position."""
        rows: list[dict[str, Any]] = [{} for _ in range(table.length)]
        for key in table.keys:
            field, typed = self.fields.get(key), columns.get(key)
            # A plain class has no say in the columns that it does not name.
            is_strict = self._adapter is not None or isinstance(self.source, dict)
            if typed is None or (field is None and (typed.column.index or not is_strict)):
                continue
            values = list(map(typed.plain, table.values(key)))
            if self._adapter is None:
                wants_day = field is not None and field.node.get("format") == "date"
                days = wants_day and typed.column.days
                values = list(map(typed.text, values)) if days else column_data(values, "rows")
            takes_none = field.nullable if field else not self.fields
            for row, value in zip(rows, values, strict=True):
                if value is not None or takes_none:
                    row[key] = value
        if self._adapter is None:
            model = None if isinstance(self.source, dict) else model_of(self.source)
            for position, row in enumerate(rows):
                found = model.instance(row, None, {})[1] if model else faults(self.source, row)
                for path, wording in found:
                    yield Finding((position, *path), wording)
            return
        from pydantic import ValidationError

        try:
            self._adapter.validate_python(rows)
        except ValidationError as refusal:
            yield from findings_of(refusal.errors(), rows)


def _resolved(root: Schema, written: object) -> tuple[Schema, bool]:
    """A node with its references followed and less its null, and whether it allows null."""
    node, nullable = dict(written) if isinstance(written, dict) else {}, False
    for _ in range(_MOST_STEPS):
        if isinstance(ref := node.pop("$ref", None), str):
            target: Any = root
            for step in ref.split("/")[1:]:
                target = target.get(step) if isinstance(target, dict) else None
            node = {**(target if isinstance(target, dict) else {}), **node}
        elif branches := node.pop("anyOf", None) or node.pop("oneOf", None):
            others = [one for one in branches if one != {"type": "null"}]
            nullable |= len(others) < len(branches)
            if len(others) != 1 or not isinstance(others[0], dict):
                return node, nullable
            node = {**others[0], **node}
        else:
            break
    if isinstance(kinds := node.get("type"), list):
        nullable, kinds = "null" in kinds, [kind for kind in kinds if kind != "null"]
        node = {k: v for k, v in node.items() if k != "type"} | (
            {"type": kinds[0]} if len(kinds) == 1 else {}
        )
        return node, nullable
    return node, nullable or ("type" not in node and None in node.get("enum", [None]))


def _within(rules: Schema, node: Schema) -> Schema:
    """The tighter of each bound."""
    bounds = {"type": node["type"]}
    for name, tighter in (("minimum", max), ("maximum", min)):
        if given := [source[name] for source in (rules, node) if name in source]:
            bounds[name] = tighter(given)
    return bounds

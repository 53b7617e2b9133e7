"""Gate 1 for paths: that each lands in the data schema, on something that can be used there."""

from collections.abc import Iterator

from askforms.core.errors import Problem
from askforms.core.messages.wording import Steps, show
from askforms.core.schema.dialect import children
from askforms.core.schema.keywords import SCALAR_TYPES, TYPE_NAMES
from askforms.core.schema.paths import Schema, is_column, schema_at_path, why_no_schema
from askforms.core.widgets.layout import is_input
from askforms.core.widgets.registry import CATALOG
from askforms.core.widgets.rows import LayoutItem

_FAMILIES = {"file": "string", "integer": "number"}


def source_problems(node: Schema, data: Schema, at: Steps = ("answer",)) -> Iterator[Problem]:
    """The problems of every `enumFrom` and `defaultFrom` in an answer schema."""
    for keyword in ("enumFrom", "defaultFrom"):
        if keyword in node and (reason := _why_no_source(keyword, node, data)):
            yield Problem.at(at, "bad-bind", f": {keyword} {reason}", key=(keyword,))
    for inner_at, inner in children(node, at):
        yield from source_problems(inner, data, inner_at)


def _why_no_source(keyword: str, node: Schema, data: Schema) -> str | None:
    path, kind = node[keyword], node["type"]
    source = schema_at_path(path, data)
    if not source:
        return why_no_schema(path, data) if source is None else None
    plural = is_column(path) or source["type"] == "array"
    if kind == "array":
        return None if plural else f'"{path}" gives one value, but the field is a list.'
    if keyword == "defaultFrom" and plural:
        return f'"{path}" gives a list, but the field is one value.'
    given = source.get("items", source)["type"]
    if given in ("object", "array"):
        column = path if source["type"] == "object" else f"{path}[]"
        advice = f' Name one of its keys, as in "{column}.id".' if given == "object" else ""
        return f'"{path}" gives {TYPE_NAMES[given]} where a plain value is needed.{advice}'
    if kind in SCALAR_TYPES and _FAMILIES.get(kind, kind) != _FAMILIES.get(given, given):
        return f'"{path}" gives {TYPE_NAMES[given]}, but the field is {TYPE_NAMES[kind]}.'
    return None


def bind_findings(item: LayoutItem, data: Schema) -> Iterator[tuple[Steps, str]]:
    """What is wrong with the paths of an effective item, after the key that holds each."""
    widget = CATALOG[item["widget"]]
    for name in ("before", "after") if widget.binds == "two-files" else ("bind",):
        if name not in item:
            if widget.binds not in ("nothing", "optional"):
                yield (), f'"{widget.name}" needs "{name}", the path of the data to show.'
        elif reason := _why_unfit(item[name], data, widget.binds, needs_ids=is_input(item)):
            yield (name,), f"{name} {reason}"
    paths = [name for name, key in widget.keys.items() if key.kind == "path" and name in item]
    alike = "table" if widget.binds == "table" else "value"
    for name in () if widget.binds == "two-files" else paths:
        if reason := _why_unfit(item[name], data, alike, needs_ids=False):
            yield (name,), f"{name} {reason}"
    for name in widget.text_paths:
        node = schema_at_path(item[name], data) if name in item else None
        if node and (node["type"] not in ("string", "file") or is_column(item[name])):
            shown = show(item[name], 200)
            yield (name,), f'{name} {shown} must lead to one value of the type "string" or "file".'
    yield from (((), f'"{widget.name}" {fault}.') for fault in widget.item_faults(item))
    if isinstance(source := item.get("options"), dict):
        if "from" not in source:
            yield ("options",), '"options" needs "from", the path of the rows to choose from.'
        elif reason := _why_unfit(source["from"], data, "rows", needs_ids=False):
            yield ("options", "from"), f"options.from {reason}"


def _why_unfit(path: object, data: Schema, binds: str, *, needs_ids: bool) -> str | None:
    node = schema_at_path(path, data)
    if node is None:
        return why_no_schema(path, data)
    shown = show(path, 200)
    if binds in ("file", "two-files"):
        if is_column(path) or node.get("type", "file") != "file":
            return f'{shown} must lead to one value of the type "file".'
    elif binds == "table" and node.get("type", "object") == "object" and "properties" not in node:
        return None  # as `ui.table_edit` writes it, by columns
    elif binds in ("rows", "table") and node:
        row = node.get("items", {})
        if row.get("type") != "object":
            spread = str(path).endswith("[]") and node["type"] == "object"
            advice = f" Did you mean {show(str(path)[:-2], 200)}?" if spread else ""
            return f"{shown} must lead to a list of objects.{advice}"
        if needs_ids and binds == "rows" and "properties" in row:
            declared = row["properties"].get("id", {}).get("type") == "string"
            if not declared or "id" not in row.get("required", ()):
                return (
                    f'{shown} leads to rows that need an "id" of the type "string", in "required".'
                )
    return None

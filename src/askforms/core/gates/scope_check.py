"""Gate 1 for scopes: which schema each part of a layout is read against."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from askforms.core.limits import MAX_ENTRY_DEPTH
from askforms.core.messages.wording import Steps, hint, show
from askforms.core.schema.paths import Schema
from askforms.core.widgets.layout import LayoutEntry
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem


@dataclass(frozen=True)
class Scope:
    """The layout's entries that are read against one object of the answer schema."""

    schema: Schema
    #: The place of that object in the form.
    at: Steps
    outer: "Scope | None" = None
    anchor: object = None
    entries: list[LayoutEntry] = field(default_factory=list)

    @property
    def fields(self) -> Schema:
        nodes: Schema = self.schema["properties"]
        return nodes

    def outwards(self) -> Iterator["Scope"]:
        """This one, and those around it."""
        yield self
        if self.outer is not None:
            yield from self.outer.outwards()


def find_scopes(entries: list[LayoutEntry], answer: Schema) -> list[Scope]:
    """The form's own scope first. One that has no schema is left out: its item has a problem."""
    scopes = {"": Scope(answer, ("answer",))}
    for entry in entries:
        if (scope := scopes.get(entry.scope)) is not None:
            scope.entries.append(entry)
            item = entry.item
            if item and "children" in item and "properties" in (node := _entry_schema(item, scope)):
                at = (*scope.at, item["field"], ...)
                scopes[entry.address] = Scope(node, at, scope, item.get("anchor"))
    return list(scopes.values())


def _entry_schema(item: LayoutItem, scope: Scope) -> Schema:
    """`{}` unless the item opens a scope over a field that it can fill."""
    widget, name = widget_of(item), item.get("field")
    node = scope.fields.get(name) if isinstance(name, str) and widget.opens_scope else None
    items: Schema = node["items"] if node and widget.fills(node) else {}
    return items


def scope_findings(item: LayoutItem, scope: Scope) -> Iterator[tuple[Steps, str]]:
    """What is wrong with an item that opens a scope, after the key that holds it."""
    if not (node := _entry_schema(item, scope)):
        return
    around = list(scope.outwards())
    if len(around) > MAX_ENTRY_DEPTH:
        yield (), f"Entries may be nested {MAX_ENTRY_DEPTH} levels deep at most."
    if "like" in item:
        anchored = {s.anchor: s for s in reversed(around) if isinstance(s.anchor, str)}
        if not isinstance(like := item["like"], str):
            return
        if "children" in item or "anchor" in item:
            yield ("like",), 'A list that is "like" another has no "children" and no "anchor".'
        elif like not in anchored:
            advice = hint(like, anchored, "Use")
            yield ("like",), f'No list around this one has the "anchor" {show(like)}.{advice}'
        elif "properties" in node:
            yield ("like",), 'Its schema is that of its anchor. Write "items": {"type": "object"}.'
        else:
            yield from _name_findings(item, anchored[like].fields)
    elif not item.get("children"):
        yield (), f'"{item["widget"]}" needs "children", the items of one entry.'
    elif "properties" not in node:
        yield ("field",), 'The "items" of this field need "properties", the fields of one entry.'
    else:
        yield from _name_findings(item, node["properties"])


def _name_findings(item: LayoutItem, fields: Schema) -> Iterator[tuple[Steps, str]]:
    if isinstance(name := item.get("uniqueField"), str) and name not in fields:
        advice = hint(name, fields, "Use")
        yield ("uniqueField",), f"{show(name)} is not a field of an entry.{advice}"
    if isinstance(name := item.get("originField"), str) and name in fields:
        yield ("originField",), f"{show(name)} is a field of an entry. Choose a name that is free."

"""Choose how to draw a value that no one control and no plain object can hold."""

import dataclasses
from typing import Any

from askforms.authoring.schemas import leaves
from askforms.authoring.schemas.building import Building, Built, Slot
from askforms.authoring.schemas.controls.by_type import control_for
from askforms.authoring.schemas.controls.codecs import Json, Lines, Listed, Misfit
from askforms.authoring.schemas.controls.control import Control
from askforms.authoring.schemas.controls.named import named_widget
from askforms.authoring.schemas.nesting.repeats import repeat_for
from askforms.authoring.schemas.nesting.tuples import tuple_for
from askforms.authoring.schemas.nesting.unions import union_for
from askforms.authoring.schemas.nesting.wholes import WholePart
from askforms.authoring.schemas.nodes import Node, read_node


def composite(building: Building, node: Node, slot: Slot) -> Built | None:
    """`None` where one control will do, or where nothing says what the value is made of."""
    if not (node.kind in ("array", "object") or node.branches):
        return None
    usual = control_for(building.root, node, None)
    is_misfit = usual is not None and any(
        leaves.shown_in(usual, one.json) is Misfit for one in slot.starts
    )
    if usual is not None and not _needs_more(building, node, slot, usual, is_misfit):
        return None
    # The first field that is made for the value takes this name.
    name = building.field_name(slot.path)
    building.taken.remove(name)
    taken, exact = set(building.taken), building.exact
    built = _built(building, node, dataclasses.replace(slot, inside=True), name)
    if built is None:
        building.taken, building.exact = taken, exact
        return None
    building.taken.add(name)
    if slot.inside:
        return built
    is_typed = usual is not None and isinstance(usual.codec, Lines | Listed) and not is_misfit
    codec = usual.codec if usual and is_typed else Json("open")
    return WholePart(name, slot.label, built[0], codec, node.nullable), built[1]


def _needs_more(building: Building, node: Node, slot: Slot, usual: Control, misfit: bool) -> bool:
    """Whether a list is better off with entries than with its box of lines or its ticks."""
    if node.kind != "array":
        branches = (read_node(building.root, one) for one in node.branches)
        return any(named_widget(one) for one in branches)
    entry = read_node(building.root, node.keys.get("items", {}))
    has_picker = entry.text("format") in ("date", "date-time")
    is_named = named_widget(node) is not None or named_widget(entry) is not None
    is_secret = leaves.is_secret(building, node, slot)
    return misfit or has_picker or is_named or is_secret or isinstance(usual.codec, Listed)


def _built(building: Building, node: Node, slot: Slot, name: str) -> Built | None:
    root = building.root
    if node.kind == "array" and not node.positions and not node.branches:
        entry = node.keys.get("items", {})
        if _is_drawn(building, entry) or named_widget(node):
            return repeat_for(building, node, slot, "list", entry)
        return None
    building.exact = False
    if node.kind == "object" and not node.properties and not node.branches:
        entry = _any_value(node)
        if _is_drawn(building, entry) or named_widget(node):
            return repeat_for(building, node, slot, "dict", entry)
        return None
    if any(one.refs & slot.refs for one in (node, *(read_node(root, b) for b in node.branches))):
        return repeat_for(building, node, slot, "one", node.keys)
    inner = dataclasses.replace(slot, refs=slot.refs | node.refs)
    if node.branches:
        return union_for(building, node, inner)
    return tuple_for(building, node, inner, name) if node.positions else None


def _is_drawn(building: Building, entry: object) -> bool:
    node = read_node(building.root, entry)
    return not node.is_free or named_widget(node) is not None


def _any_value(node: Node) -> Any:
    """The schema of a dict's values."""
    patterns = node.keys.get("patternProperties")
    found = [*patterns.values()] if isinstance(patterns, dict) else []
    rest = node.keys.get("additionalProperties")
    found += [rest] if isinstance(rest, dict) and rest and rest not in found else []
    return found[0] if len(found) == 1 else {"anyOf": found} if found else {}

"""The `ui.repeat` for a list, a dict, or a value that holds its own kind."""

import contextlib
import dataclasses
from collections.abc import Iterator
from typing import Any

from askforms.authoring.builders.displays import callout
from askforms.authoring.items import Bound, Call, Item, readable
from askforms.authoring.schemas import leaves
from askforms.authoring.schemas.building import Building, Built, Slot
from askforms.authoring.schemas.controls.choices import choices_of
from askforms.authoring.schemas.controls.named import fills_alone, named_widget
from askforms.authoring.schemas.nesting.entries import (
    ORIGIN,
    Form,
    RepeatPart,
    Template,
    entries_in,
)
from askforms.authoring.schemas.nodes import NOTES, Node, read_node
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.authoring.using import WIDGET_KEY
from askforms.core import scalar_text
from askforms.core.limits import MAX_ENTRIES, MAX_ENTRY_DEPTH
from askforms.core.messages.message import say

_WIDGET = "repeat"
_STARTS = {"type": "array", "items": {"type": "object"}}


class _TooMuch(Exception):
    """The entries are more, or nest deeper, than a form may have."""


def repeat_for(
    building: Building, node: Node, slot: Slot, form: Form, entry: object
) -> Built | None:
    """`entry` is the schema of each value. `None` if what it starts from is too much."""
    kind = dict if form == "dict" else list
    if form != "one" and not slot.holds_only(kind, or_null=True):
        return None
    if building.templates:
        return _repeat(building, node, slot, form, entry)
    with contextlib.suppress(_TooMuch):
        return _repeat(building, node, slot, form, entry)
    return None


def _repeat(building: Building, node: Node, slot: Slot, form: Form, entry: object) -> Built:
    value = read_node(building.root, entry)
    if form == "one":
        entry, value = _bare(value), dataclasses.replace(value, nullable=False)
    key = _key_schema(building, node) if form == "dict" else None
    signature = key, (_bare(value), value.nullable)
    own = Sample(slot.start, slot.held, len(building.templates))
    like = next((one for one in building.templates if one.signature == signature), None)
    template = like or Template(signature, _entry_label(value, slot, form))
    notes = [node.text("description")]
    if like is not None and entries_in(own, form):  # which would hold itself without end
        own, notes = Sample(ABSENT), [*notes, leaves.default_note("hint.if-empty", node)]
    for sample in (own, *slot.samples):
        if entries := entries_in(sample, form):
            if sample.depth >= MAX_ENTRY_DEPTH or len(entries) > MAX_ENTRIES:
                raise _TooMuch
            template.samples.setdefault((id(sample.json), sample.depth), entries)
    refs = node.refs if form == "one" else frozenset()
    outer = (*slot.outer, *slot.path)
    scope = Slot((), template.label, True, refs=refs, inside=True, outer=outer)
    children = [] if like else _fill(building, template, key, entry, scope)
    if like is not None and like.anchor is None:
        like.anchor = f"entry-{building.fields}-{building.templates.index(like)}"
    part = _part(building, node, slot, form, template, own)
    bounds = _bounds(node, slot, form)
    is_choice = bool(choices_of(building.root, value)) and form == "list"
    stated = {name: node.keys[name] for name in ("minItems", "maxItems") if name in node.keys}
    building.exact &= is_choice and bounds == stated and node.says_only("items", *stated)
    shown = [] if like else part.show()[part.field]
    if _count(shown) > MAX_ENTRIES:
        raise _TooMuch
    options = dict(using.options) if (using := named_widget(node)) and form != "one" else {}
    label, help = options.pop("label", slot.label), options.pop("help", leaves.sentences(notes))
    bounds |= {name: options.pop(name) for name in ("min_items", "max_items") if name in options}
    keys = {
        "entry_label": template.label if form != "one" else slot.label,
        "unique_field": "key" if form == "dict" else None,
        "origin_field": ORIGIN,
        **({"like": like.anchor} if like else {"anchor": template.anchor}),
    }
    # By way of the data, since an entry may hold the very value that a person should mend.
    bound = {"defaultFrom": Bound(shown, _STARTS)} if shown else {}
    call = Call(_WIDGET, part.field, label, help, None, part.required, slot.place)
    sections = () if like else (tuple(children),)
    is_empty = not shown and own.json in ([], {}) and "minItems" not in bounds
    schema = {"type": "array", **bounds, "default": [] if is_empty else None}
    return part, [call.item(schema, bound=bound, sections=sections, **(keys | options))]


def _part(
    building: Building, node: Node, slot: Slot, form: Form, template: Template, own: Sample
) -> RepeatPart:
    none = None if node.nullable else ABSENT
    empty: Any = {"list": [], "dict": {}, "one": None}[form]
    # To a tool, `None` for a list mostly means all, which is the opposite of an empty one.
    emptied = none if empty is None or (node.nullable and building.mode != "given") else empty
    untouched = leaves.unstarted(node, slot, empty) if own.json is ABSENT else own.json
    has_value = slot.required or (building.mode == "model" and own.json not in (ABSENT, None))
    return RepeatPart(
        building.field_name(slot.path),
        slot.label,
        slot.path,
        form,
        template,
        own,
        has_value and not node.nullable and all(one.json is not None for one in slot.starts),
        untouched,
        emptied,
        none,
        leaves.is_secret(building, node, slot),
    )


def _fill(
    building: Building, template: Template, key: object, entry: object, scope: Slot
) -> list[Item]:
    """Build an entry's fields; and again, whenever that finds more entries that they must hold."""
    if len(building.templates) >= MAX_ENTRY_DEPTH:
        raise _TooMuch
    fields = building.fields
    while True:
        known, building.fields = len(template.samples), fields
        entries = [one for found in template.samples.values() for one in found]
        if len(entries) > MAX_ENTRIES:
            raise _TooMuch
        with _scope(building, template):
            built, value = None, read_node(building.root, entry)
            if key is None and not value.nullable and not fills_alone(value):
                template.wrapped = False
                samples = tuple(sample for _, sample in entries)
                building.reserved = set(value.properties)
                built = building.with_fields(value, dataclasses.replace(scope, samples=samples))
            if built is None:
                template.wrapped, building.reserved = True, {"key", "value"}
                samples = tuple(template.entry(*one) for one in entries)
                node = _wrapper(building, key, entry, template)
                built = building.section(node, dataclasses.replace(scope, samples=samples))
        template.part = built[0]
        if len(template.samples) == known:
            return built[1] or [callout(say("nothing-to-fill").text())]


@contextlib.contextmanager
def _scope(building: Building, template: Template) -> Iterator[None]:
    """An entry has its own names. What it lacks only keeps the person from adding one."""
    outer = building.taken, building.reserved, len(building.lacking)
    building.taken = set()
    building.templates.append(template)
    try:
        yield
    finally:
        building.templates.pop()
        building.taken, building.reserved = outer[:2]
        del building.lacking[outer[2] :]


def _wrapper(building: Building, key: object, entry: object, template: Template) -> Node:
    value = read_node(building.root, entry)
    is_named = bool(value.text("x-class")) and (key is not None or value.nullable)
    label = readable(value.text("x-class") or "") if is_named else say("label.value").text()
    properties = {} if key is None else {"key": key}
    properties["value"] = {"title": value.text("title") or label, "allOf": [entry]}
    return Node({"type": "object", "properties": properties, "required": list(properties)})


def _key_schema(building: Building, node: Node) -> dict[str, Any]:
    """A key is text, whatever it stands for."""
    names = read_node(building.root, node.keys.get("propertyNames", {}))
    kept = ("title", "description", "format", "x-hint", "pattern", "minLength", "maxLength")
    schema = {word: names.keys[word] for word in kept if word in names.keys}
    if choices := choices_of(building.root, names):
        texts = [scalar_text(choice.value) for choice in choices]
        labels = [choice.label or text for choice, text in zip(choices, texts, strict=True)]
        schema |= {"enum": texts, "enumNames": labels}
    if names.kind == "string" and WIDGET_KEY in names.keys:
        schema[WIDGET_KEY] = names.keys[WIDGET_KEY]
    return {"title": say("label.key").text(), "type": "string"} | schema


def _bare(node: Node) -> dict[str, Any]:
    """The node less what is said of one field that has it."""
    said = {*NOTES, "x-name", "x-start"} - {"enumNames", "writeOnly"}
    return {key: value for key, value in node.keys.items() if key not in said}


def _entry_label(value: Node, slot: Slot, form: Form) -> str:
    if form == "one":
        return slot.label
    name = value.text("title") or value.text("x-class")
    return readable(name) if name and value.properties else say("label.entry").text()


def _bounds(node: Node, slot: Slot, form: Form) -> dict[str, Any]:
    """The limits that the form itself can hold to. The model or the schema has the last word."""
    unit = "Properties" if form == "dict" else "Items"
    low, high = (1, 1) if form == "one" else (node.keys.get(f"{e}{unit}") for e in ("min", "max"))
    sizes = [len(entries_in(one, form)) for one in slot.starts if one.validated or form == "one"]
    needed = slot.required and not node.nullable and not any(o.json is ABSENT for o in slot.samples)
    bounds = {}
    if needed and type(low) is int and low > 0 and all(size >= low for size in sizes):
        bounds["minItems"] = low
    if type(high) is int and high >= bounds.get("minItems", 1) and all(n <= high for n in sizes):
        bounds["maxItems"] = high
    return bounds


def _count(entries: list[Any]) -> int:
    lists = (one for entry in entries for one in entry.values() if type(one) is list)
    inner = (one for one in lists if one and type(one[0]) is dict and ORIGIN in one[0])
    return len(entries) + sum(map(_count, inner))

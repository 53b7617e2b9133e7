"""Turn a JSON Schema into items and flat fields, starting from some values."""

import dataclasses
from typing import Any

from askforms.authoring.builders.displays import callout
from askforms.authoring.builders.layout import columns, group
from askforms.authoring.items import Call, Item, readable
from askforms.authoring.schemas import leaves
from askforms.authoring.schemas.building import Building, Built, Slot
from askforms.authoring.schemas.conditions import shown_when, with_conditional
from askforms.authoring.schemas.controls.choices import Choice, choices_of, select
from askforms.authoring.schemas.controls.codecs import Misfit
from askforms.authoring.schemas.controls.named import fills_alone
from askforms.authoring.schemas.dumping import as_input
from askforms.authoring.schemas.guessing import with_strangers
from askforms.authoring.schemas.nesting.composites import composite
from askforms.authoring.schemas.nodes import (
    Node,
    allows_nothing,
    holds_secret,
    read_node,
    takes_null,
)
from askforms.authoring.schemas.parts import FieldPart, ObjectPart, UnionPart
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.shapes import same
from askforms.authoring.using import WIDGET_KEY
from askforms.core import Problem, v1
from askforms.core.messages.message import say
from askforms.core.messages.wording import hint

# Past these, an object is one JSON box: references can multiply a small schema without end.
_MAX_DEPTH = 32
_MAX_FIELDS = 1000
_ROOM_V1 = (6, 300)


class FieldBuilder(Building):
    def to_fields(self, written: object, slot: Slot) -> Built:
        node = read_node(self.root, written)
        if slot.start is None and not node.nullable and (node.kind or node.branches):
            self.exact = False
            stands = slot.validated or (not v1.active() and takes_null(self.root, node))
            if self.mode != "given" and not stands:
                slot = dataclasses.replace(slot, start=ABSENT)
        if slot.start is ABSENT and node.keys.get("default") is not None:
            default, held = node.keys["default"], node.keys.get("x-start")
            slot = dataclasses.replace(
                slot, start=default, given=False, held=held if self.mode == "model" else None
            )
        slot = dataclasses.replace(slot, label=node.text("title") or slot.label)
        using = self.suggest and self.suggest(node, slot)
        if using is not None and not leaves.is_secret(self, node, slot):
            node = dataclasses.replace(node, keys=node.keys | {WIDGET_KEY: using})
        if self._has_room(slot) and not fills_alone(node):
            if built := self.with_fields(node, slot):
                return built
            if slot.path and not v1.active() and (built := composite(self, node, slot)):
                return built
        return leaves.field_for(self, node, slot)

    def with_fields(self, node: Node, slot: Slot) -> Built | None:
        """An object or a tagged union, unless fields could not show all that it starts from."""
        if node.refs & slot.refs or not slot.holds_only(dict, or_null=node.nullable):
            return None
        inner = dataclasses.replace(slot, refs=slot.refs | node.refs)
        if tagged := self.tagged(node, inner):
            return self._union(node, inner, *tagged)
        whole = with_conditional(self.root, node)
        if self.is_record(whole) and (not v1.active() or self._fitted_v1(whole, slot)):
            return self.section(whole, inner)
        return None

    def is_record(self, node: Node) -> bool:
        closed = node.keys.get("additionalProperties") is False
        closed = closed and (v1.active() or "patternProperties" not in node.keys)
        return node.kind == "object" and bool(node.properties or closed) and not node.branches

    def _has_room(self, slot: Slot) -> bool:
        depth, fields = _ROOM_V1 if v1.active() else (_MAX_DEPTH, _MAX_FIELDS)
        return len(slot.outer) + len(slot.path) < depth and self.fields < fields

    def _fitted_v1(self, node: Node, slot: Slot) -> bool:
        return not slot.path or set(node.required) <= node.properties.keys()

    def tagged(self, node: Node, slot: Slot) -> tuple[str, list[Node]] | None:
        """The property that tells the branches of a union apart, and the branches."""
        shared = {k: v for k, v in node.keys.items() if k in ("properties", "required")}
        variants = [read_node(self.root, {"allOf": [shared, b]}) for b in node.branches]
        if not variants or not self._has_room(slot):
            return None
        if not all(self.is_record(one) and not one.refs & slot.refs for one in variants):
            return None
        for key in variants[0].properties:
            tags = [self._tags(variant, key) for variant in variants]
            values = [
                (type(choice.value) is bool, choice.value) for each in tags for choice in each
            ]
            given = [one.json.get(key, []) for one in slot.samples if type(one.json) is dict]
            known = all((type(tag) is bool, tag) in values for tag in given)
            if all(tags) and len(set(values)) == len(values) and known:
                return key, variants
        return None

    def _tags(self, variant: Node, key: str) -> list[Choice]:
        return choices_of(self.root, read_node(self.root, variant.properties.get(key)))

    def _union(self, node: Node, slot: Slot, key: str, variants: list[Node]) -> Built:
        self.exact &= node.says_only("oneOf", "anyOf")
        start = slot.start if type(slot.start) is dict else {}
        pairs = [(tag, variant) for variant in variants for tag in self._tags(variant, key)]
        choices = [
            Choice(
                tag.value,
                v.text("title") or tag.label or readable(str(tag.value)),
                v.text("description"),
            )
            for tag, v in pairs
        ]
        label = (
            slot.label
            if slot.path
            else read_node(self.root, variants[0].properties[key]).text("title")
        )
        tag = start.get(key, None if slot.start is None else ABSENT)
        dicts = [one for one in slot.samples if type(one.json) is dict]
        nulls = tuple(one for one in slot.samples if one.json is None)
        own = dataclasses.replace(
            slot, path=slot.path or (key,), label=label or readable(key), start=tag, samples=nulls
        )
        control = select(choices, True)
        if leaves.shown_in(control, tag) is Misfit:
            return leaves.field_for(self, node, slot)
        choice, items = leaves.leaf(self, node, own, control, False)
        shared = [{k: v for k, v in r.items() if v is not node.branches} for r in node.rules]
        records, lacking = {}, len(self.lacking)
        for held, shown, (option, variant) in zip(
            control.schema["enum"], choices, pairs, strict=True
        ):
            if same(tag, option.value):
                values = start
            else:  # with none chosen, each starts from the values that it has a place for
                values = {
                    k: v for k, v in start.items() if tag is ABSENT and k in variant.properties
                }
            samples = tuple(one for one in dicts if same(one.json[key], option.value))
            refs = slot.refs | variant.refs
            inner = dataclasses.replace(slot, start=values, refs=refs, samples=samples)
            if tag is not ABSENT and values is not start:
                inner = dataclasses.replace(inner, held=None)
            variant = dataclasses.replace(variant, rules=(*shared, *variant.rules))
            records[held], children = self.record(
                with_conditional(self.root, variant), inner, {key: option.value}
            )
            if children:
                # Among other fields, a frame shows which belong to the choice.
                framed = shown.label if slot.path else None
                items.append(group(children, title=framed, when={choice.field: held}))
        del self.lacking[lacking:]  # another member may do
        return UnionPart(key, choice, records), items

    def section(self, node: Node, slot: Slot) -> Built:
        present = type(slot.start) is dict
        always = slot.required or (present and (self.mode == "model" or not slot.given))
        switch = self.field_name(slot.path) if slot.path and (node.nullable or not always) else None
        lacking = len(self.lacking)
        record, children = self.record(node, slot, {})
        record = dataclasses.replace(record, nullable=node.nullable)
        if switch is not None:
            del self.lacking[lacking:]
        if not slot.path:
            return record, children
        if switch is None:
            about = [callout(text)] if (text := node.text("description")) else []
            return record, [group([*about, *children], title=slot.label)] if children else []
        off = None if present and node.nullable else leaves.unstarted(node, slot, None)
        name = slot.label[0].lower() + slot.label[1:] if slot.label[1:].islower() else slot.label
        notes = [node.text("description")]
        if off is ABSENT and not holds_secret(self.root, node.keys):
            notes.append(leaves.default_note("hint.if-off", node))
        help = leaves.sentences(notes)
        call = Call(
            "toggle", switch, say("label.include", label=name).text(), help, None, True, slot.place
        )
        items = [call.item({"type": "boolean", "default": present})]
        if children:
            items.append(group(children, title=slot.label, when={switch: True}))
        return dataclasses.replace(record, switch=switch, off=off, on=present), items

    def record(
        self, node: Node, slot: Slot, fixed: dict[str, Any]
    ) -> tuple[ObjectPart, list[Item]]:
        samples = [one for one in slot.samples if type(one.json) is dict]
        is_nested = bool(slot.path or slot.inside) and not v1.active()
        if is_nested and (self.mode == "given" or (self.mode == "schema" and slot.inside)):
            node = with_strangers(node, [one.json for one in slot.starts if type(one.json) is dict])
        self.exact &= node.says_only("properties", "required", "additionalProperties")
        self.exact &= set(node.required) <= node.properties.keys()
        nodes = {key: read_node(self.root, written) for key, written in node.properties.items()}
        names = {n.keys["x-name"]: key for key, n in nodes.items() if n.text("x-name")}
        start = slot.start if type(slot.start) is dict else {}
        start = {key if key in nodes else names.get(key, key): v for key, v in start.items()}
        held = slot.held.fields if slot.held else {}
        fixed = fixed | self._undeclared(node, slot, start)
        self._check_objects(node, nodes, slot, held)
        self._note_lacking(node, slot, held.keys() | start.keys())
        whole = ObjectPart("_".join(slot.path), slot.label, {}, fixed, {}, names)
        whole = dataclasses.replace(whole, required=frozenset(node.required))
        if slot.given and start and (slot.inside or self.mode == "given"):
            whole = dataclasses.replace(whole, keys=tuple(start))
        rows: list[tuple[Item, str | None]] = []
        for key, child in nodes.items():
            if key in fixed:
                continue
            required, label = key in node.required, readable(child.text("x-name") or key)
            if slot.validated and child.keys.get("x-init-only"):
                required = False  # An instance has forgotten it, and needs it only if it is edited.
            elif required and not slot.validated and allows_nothing(node.properties[key], child):
                self.lack(f"{slot.place}.{key}", "its schema allows no value. Loosen the schema")
            if (constant := _constant(child, required)) is not ABSENT:
                fixed[key] = start.get(key, constant) if slot.validated else constant
                self.exact &= child.says_only("const")
            elif (kept := self._fixed(child, held.get(key))) is not None:
                if kept.shown and not kept.secret:
                    fixed[key] = kept.json
                rows.append((leaves.fixed_item(child.text("title") or label, kept), None))
            elif not (self.mode == "model" and child.keys.get("x-opaque")):
                has_value = key in start or any(key in one.json for one in samples)
                when, needed = ({}, False) if has_value else shown_when(node, key, whole.parts)
                inner = dataclasses.replace(
                    slot,
                    path=(*slot.path, key),
                    label=label,
                    required=required or needed,
                    start=start.get(key, ABSENT),
                    held=held.get(key),
                    samples=tuple(one.at(key) for one in samples),
                )
                part, items = self.to_fields(node.properties[key], inner)
                whole.parts[key] = part
                if when and items:
                    whole.shown_when[key] = when
                    rows.append((group(items, when=when), None))
                else:
                    pairs_as = part.pairs_as if isinstance(part, FieldPart) else None
                    rows += [(item, pairs_as) for item in items]
                left_out = self.mode != "schema" and not required and key not in start
                if left_out and "default" in child.keys:
                    whole.implied[key] = child.keys["default"]
        return whole, _paired(rows)

    def _fixed(self, node: Node, held: Start | None) -> Start | None:
        """The value of a model's field, if the person cannot change it."""
        if held is None and self.mode == "model":
            held = node.keys.get("x-start")
        return held if held is not None and (held.frozen or held.json is ABSENT) else None

    def _check_objects(
        self, node: Node, nodes: dict[str, Node], slot: Slot, held: dict[str, Start]
    ) -> None:
        """In a dict of starting values, an object is a mistake where only a scalar belongs."""
        for key, part in held.items():
            if part.validated or part.hidden or part.json is not ABSENT:
                continue
            if key not in nodes:
                self._undeclared(node, slot, {key: part.value})
            elif nodes[key].kind not in (None, "array", "object") and type(part.value) is not bytes:
                as_input(part.value, f"{slot.place}.{key}")

    def _note_lacking(self, node: Node, slot: Slot, given: set[str]) -> None:
        for key in node.keys.get("x-needs", ()) if self.mode == "model" else ():
            if key not in given:
                fix = "Give it among the starting values, or give the field a default"
                self.lack(f"{slot.place}.{key}", f"no control can make its value. {fix}")

    def _undeclared(self, node: Node, slot: Slot, start: dict[str, Any]) -> dict[str, Any]:
        extra = {key: value for key, value in start.items() if key not in node.properties}
        self.exact &= not extra
        checked = self.mode != "given" and slot.given and not (slot.validated or slot.inside)
        if checked and not node.keys.get("additionalProperties"):
            for key in (key for key in extra if key not in node.keys.get("x-skipped", ())):
                place = f"{slot.place}.{key}"
                message = f"{place} is not a field.{hint(key, node.properties, 'Use')}"
                self.problems.append(Problem(place, "unknown-key", message))
        return extra


def _constant(node: Node, required: bool) -> Any:
    """The one value that `node` allows, if the object is to have it."""
    if "const" in node.keys and not node.nullable and (required or "default" in node.keys):
        return node.keys["const"]
    if not required or v1.active():
        return ABSENT
    if node.kind == "string" and node.keys.get("maxLength") == 0 and not node.nullable:
        return ""
    return None if node.is_null else ABSENT


def _paired(rows: list[tuple[Item, str | None]]) -> list[Item]:
    """Two dates or two numbers in a row stand side by side, if their boxes will line up."""
    laid: list[tuple[Item, str | None]] = []
    for item, kind in rows:
        if laid and kind and kind == laid[-1][1]:
            laid[-1] = columns(laid[-1][0], item), None
        else:
            laid.append((item, kind))
    return [item for item, _ in laid]

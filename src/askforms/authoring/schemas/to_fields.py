"""Turn a JSON Schema into items and flat fields, starting from some values."""

import contextlib
import dataclasses
import re
from typing import Any, Literal

from askforms.authoring.builders.displays import callout
from askforms.authoring.builders.layout import columns, group
from askforms.authoring.items import Bound, Call, Item, readable
from askforms.authoring.schemas.codecs import Misfit
from askforms.authoring.schemas.controls import (
    Choice,
    Control,
    choices_of,
    control_for,
    json_box,
    select,
)
from askforms.authoring.schemas.nodes import Node, holds_secret, read_node
from askforms.authoring.schemas.parts import ABSENT, FieldPart, ObjectPart, Part, UnionPart
from askforms.authoring.shapes import same
from askforms.core import Problem, validate
from askforms.core.messages.wording import hint, kind_of, show

#: `schema`: defaults are filled in. `model`: the model fills them in, and lacks no field.
#: `given`: the starting values are someone else's, and come back as they were.
Mode = Literal["schema", "model", "given"]
Built = tuple[Part, list[Item]]

# Past these, an object is one JSON box: references can multiply a small schema without end.
_MAX_DEPTH = 6
_MAX_FIELDS = 300


@dataclasses.dataclass(frozen=True)
class Slot:
    """A place in the nested value."""

    path: tuple[str, ...]
    label: str
    required: bool
    start: Any = ABSENT
    #: Whether `start` is the caller's, and not a default.
    given: bool = False
    refs: frozenset[str] = frozenset()

    @property
    def place(self) -> str:
        return ".".join(("data", *self.path))


class FieldBuilder:
    def __init__(self, root: dict[str, Any], mode: Mode) -> None:
        self.root, self.mode = root, mode
        #: Whether gate 3 and the codecs refuse all that the schema refuses.
        self.exact = True
        #: What is wrong with the starting values.
        self.problems: list[Problem] = []
        self._taken: set[str] = set()
        self._has_secrets = holds_secret(root, root)
        self._reserved = set(read_node(root, root).properties)

    def to_fields(self, written: object, slot: Slot) -> Built:
        node = read_node(self.root, written)
        if slot.start is None and not node.nullable and (node.kind or node.branches):
            self.exact = False
            if self.mode != "given":
                slot = dataclasses.replace(slot, start=ABSENT)
        if slot.start is ABSENT and node.keys.get("default") is not None:
            slot = dataclasses.replace(slot, start=node.keys["default"], given=False)
        slot = dataclasses.replace(slot, label=node.text("title") or slot.label)
        if self._has_room(node, slot) and (
            slot.start in (ABSENT, None) or type(slot.start) is dict
        ):
            inner = dataclasses.replace(slot, refs=slot.refs | node.refs)
            if tagged := self.tagged(node, inner):
                return self._union(node, inner, *tagged)
            if self.is_record(node) and self._fits(node, slot):
                return self._section(node, inner)
        return self._field(node, slot)

    def is_record(self, node: Node) -> bool:
        closed = node.keys.get("additionalProperties") is False
        return node.kind == "object" and bool(node.properties or closed) and not node.branches

    def _has_room(self, node: Node, slot: Slot) -> bool:
        small = len(slot.path) < _MAX_DEPTH and len(self._taken) < _MAX_FIELDS
        return small and not node.refs & slot.refs

    def _fits(self, node: Node, slot: Slot) -> bool:
        """Whether fields can show all of the value, so that nothing in it passes unseen."""
        if not slot.path:
            return True
        strangers = slot.start.keys() - node.properties.keys() if type(slot.start) is dict else ()
        return set(node.required) <= node.properties.keys() and not (
            self.mode == "given" and strangers
        )

    def tagged(self, node: Node, slot: Slot) -> tuple[str, list[Node]] | None:
        """The property that tells the branches of a union apart, and the branches."""
        shared = {k: v for k, v in node.keys.items() if k in ("properties", "required")}
        variants = [read_node(self.root, {"allOf": [shared, b]}) for b in node.branches]
        if not variants or not all(self.is_record(v) and self._has_room(v, slot) for v in variants):
            return None
        for key in variants[0].properties:
            tags = [self._tags(variant, key) for variant in variants]
            values = [
                (type(choice.value) is bool, choice.value) for each in tags for choice in each
            ]
            if all(tags) and len(set(values)) == len(values):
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
        own = dataclasses.replace(
            slot, path=slot.path or (key,), label=label or readable(key), start=tag
        )
        control = select(choices, True)
        if self._shown(control, own) is Misfit:
            return self._field(node, slot)
        choice, items = self._leaf(node, own, control, False)
        records = {}
        for held, shown, (option, variant) in zip(
            control.schema["enum"], choices, pairs, strict=True
        ):
            if same(tag, option.value):
                values = start
            else:  # with none chosen, each starts from the values that it has a place for
                values = {
                    k: v for k, v in start.items() if tag is ABSENT and k in variant.properties
                }
            inner = dataclasses.replace(slot, start=values, refs=slot.refs | variant.refs)
            records[held], children = self.record(variant, inner, {key: option.value})
            if children:
                # Among other fields, a frame shows which belong to the choice.
                framed = shown.label if slot.path else None
                items.append(group(children, title=framed, when={choice.field: held}))
        return UnionPart(key, choice, records), items

    def _section(self, node: Node, slot: Slot) -> Built:
        present = type(slot.start) is dict
        always = slot.required or (present and (self.mode == "model" or not slot.given))
        switch = self._name(slot.path) if slot.path and (node.nullable or not always) else None
        record, children = self.record(node, slot, {})
        if not slot.path:
            return record, children
        if switch is None:
            about = [callout(text)] if (text := node.text("description")) else []
            return record, [group([*about, *children], title=slot.label)] if children else []
        off = None if present and node.nullable else self._unstarted(node, slot, None)
        name = slot.label[0].lower() + slot.label[1:] if slot.label[1:].islower() else slot.label
        call = Call(
            "toggle", switch, f"Include {name}", node.text("description"), None, True, slot.place
        )
        items = [call.item({"type": "boolean", "default": present})]
        if children:
            items.append(group(children, title=slot.label, when={switch: True}))
        return dataclasses.replace(record, switch=switch, off=off), items

    def record(
        self, node: Node, slot: Slot, fixed: dict[str, Any]
    ) -> tuple[ObjectPart, list[Item]]:
        self.exact &= node.says_only("properties", "required", "additionalProperties")
        self.exact &= set(node.required) <= node.properties.keys()
        nodes = {key: read_node(self.root, written) for key, written in node.properties.items()}
        names = {n.keys["x-name"]: key for key, n in nodes.items() if n.text("x-name")}
        start = slot.start if type(slot.start) is dict else {}
        start = {key if key in nodes else names.get(key, key): v for key, v in start.items()}
        fixed = fixed | self._undeclared(node, slot, start)
        parts, implied, items = {}, {}, []
        for key, child in nodes.items():
            required = key in node.required
            if key in fixed:
                continue
            if (
                "const" in child.keys
                and not child.nullable
                and (required or "default" in child.keys)
            ):
                fixed[key] = child.keys["const"]
                self.exact &= child.says_only("const")
                continue
            label = readable(child.text("x-name") or key)
            inner = Slot(
                (*slot.path, key), label, required, start.get(key, ABSENT), slot.given, slot.refs
            )
            parts[key], shown = self.to_fields(node.properties[key], inner)
            items += shown
            if (
                self.mode != "schema"
                and not required
                and key not in start
                and "default" in child.keys
            ):
                implied[key] = child.keys["default"]
        return ObjectPart("_".join(slot.path), slot.label, parts, fixed, implied, names), _paired(
            items
        )

    def _undeclared(self, node: Node, slot: Slot, start: dict[str, Any]) -> dict[str, Any]:
        extra = {key: value for key, value in start.items() if key not in node.properties}
        self.exact &= not extra
        if self.mode != "given" and slot.given and not node.keys.get("additionalProperties"):
            for key in extra:
                place = f"{slot.place}.{key}"
                message = f"{place} is not a field.{hint(key, node.properties, 'Use')}"
                self.problems.append(Problem(place, "unknown-key", message))
        return extra

    def _field(self, node: Node, slot: Slot) -> Built:
        secret = self._has_secrets and holds_secret(self.root, node.keys)
        control = control_for(self.root, node, None if secret else slot.start)
        if secret and control is not None and control.widget != "text":
            control = None
        if control is not None and self._shown(control, slot) is Misfit:
            if slot.given and self.mode != "given" and type(slot.start) is not list:
                value = kind_of(slot.start) if secret else show(slot.start)
                message = f"{slot.place} is {value}, which {show(slot.label)} cannot hold."
                self.problems.append(Problem(slot.place, "type", message))
            control = None
        if control is None:
            start = None if secret or slot.start is ABSENT else slot.start
            control = json_box(self.root, node, start, secret=secret)
        return self._leaf(node, slot, control, secret)

    def _shown(self, control: Control, slot: Slot) -> Any:
        """What the field starts as: `None` for nothing, or `Misfit`."""
        if slot.start is ABSENT or slot.start is None:
            return None
        with contextlib.suppress(Misfit):
            shown = control.codec.write(slot.start)
            return None if shown == "" else shown
        return Misfit

    def _leaf(
        self, node: Node, slot: Slot, control: Control, secret: bool
    ) -> tuple[FieldPart, list[Item]]:
        self.exact &= control.exact
        started = slot.start is not ABSENT
        shown = None if secret else self._shown(control, slot)
        # An empty text box does not answer a question, though it can keep or clear a value.
        empty = (
            None if control.empty == "" and slot.required and slot.start != "" else control.empty
        )
        emptied: Any = None if node.nullable else ABSENT
        if emptied is ABSENT and (slot.required or self.mode == "model") and empty is not None:
            emptied = empty
        untouched = slot.start if started else self._unstarted(node, slot, empty)
        if shown is None:
            required = slot.required and untouched is ABSENT
            self.exact &= not (started and (secret or (slot.start is None and not node.nullable)))
            self.exact &= not (slot.start == "" and control.empty is None)
        else:
            required = emptied is ABSENT and (slot.required or self.mode == "model")
        kept = (
            "Leave it empty to keep the current one"
            if secret and slot.start not in (ABSENT, None)
            else None
        )
        notes = [text for text in (node.text("description"), control.hint, kept) if text]
        help = " ".join(t if t[-1] in ".?!:" or t is notes[-1] else t + "." for t in notes) or None
        field = self._name(slot.path)
        schema, bound = dict(control.schema), {}
        if shown is not None and validate(schema, shown):
            # Gate 1 refuses such a default, but this is the very value that a person should mend.
            bound["defaultFrom"] = Bound({"value": shown}, {"type": "object"}, ".value")
        elif shown is not None:
            schema["default"] = shown
        call = Call(control.widget, field, slot.label, help, None, required, ".".join(slot.path))
        item = call.item(schema, bound=bound, secret=secret or None, **control.keys)
        return FieldPart(field, slot.label, control.codec, shown, untouched, emptied, secret), [
            item
        ]

    def _unstarted(self, node: Node, slot: Slot, empty: Any) -> Any:
        """The value if it starts with none and is left alone."""
        if slot.start is None or (node.nullable and slot.required):
            return None
        return empty if slot.required and empty is not None else ABSENT

    def _name(self, path: tuple[str, ...]) -> str:
        stem = re.sub(r"[.\[\]|=,:\\]", "_", "_".join(path)).strip() or "value"
        stem = "proto" if stem == "__proto__" else stem
        name, count = stem, 1
        while name in self._taken or (name in self._reserved and (name,) != path):
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name)
        return name


def _paired(items: list[Item]) -> list[Item]:
    """Two dates or two numbers in a row stand side by side, if their boxes will line up."""
    laid: list[Item] = []
    for item in items:
        if laid and _pairs_as(item) and _pairs_as(item) == _pairs_as(laid[-1]):
            laid[-1] = columns(laid[-1], item)
        else:
            laid.append(item)
    return laid


def _pairs_as(item: Item) -> str | None:
    widget: str = item.keys["widget"]
    return widget if widget in ("date", "number") and "help" not in item.keys else None

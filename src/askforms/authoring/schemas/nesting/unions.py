"""A union with no tag: a choice of member, with the controls of the chosen one under it."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

from askforms.authoring.builders.layout import group
from askforms.authoring.items import readable
from askforms.authoring.schemas import leaves
from askforms.authoring.schemas.building import Building, Built, Slot
from askforms.authoring.schemas.controls.choices import Choice, choices_of, select
from askforms.authoring.schemas.nesting.likeness import distance
from askforms.authoring.schemas.nodes import NOTES, Node, read_node
from askforms.authoring.schemas.pairing import CLASS_KEY
from askforms.authoring.schemas.parts import (
    FieldPart,
    FieldPlace,
    Fields,
    Part,
    Path,
)
from askforms.authoring.schemas.passes import Reading, Writing
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.authoring.values.foreign import distinct
from askforms.core import scalar_text
from askforms.core.messages.message import say


@dataclasses.dataclass(frozen=True, repr=False)
class Members:
    """By the label that the choice holds for each."""

    root: Mapping[str, Any]
    nodes: dict[str, Node]

    def class_of(self, sample: Sample) -> str | None:
        """The member that an instance is of, or that a script has named."""
        names = [sample.json.get(CLASS_KEY)] if isinstance(sample.json, dict) else []
        names += [cls.__name__ for cls in type(sample.held.value).__mro__] if sample.held else []
        classes = [(node.text("x-type"), label) for label, node in self.nodes.items()]
        return next((label for n in names for cls, label in classes if cls and cls == n), None)

    def likeliest(self, sample: Sample) -> str | None:
        if sample.json is ABSENT or sample.json is None:
            return None
        far = {label: distance(self.root, node, sample.json) for label, node in self.nodes.items()}
        near = {label: one for label, one in far.items() if one is not None}
        return self.class_of(sample) or min(near, key=near.__getitem__, default=None)

    def has_rival(self, label: str, value: dict[str, Any]) -> bool:
        """Whether another member might take this object too."""
        return any(
            (node.kind == "object" or node.branches) and set(node.required) <= value.keys()
            for other, node in self.nodes.items()
            if other != label
        )


@dataclasses.dataclass(frozen=True, repr=False)
class EitherPart(Part):
    choice: FieldPart
    members: Members
    #: A member that has only one value has no part.
    parts: dict[str, Part | None]
    #: The class of the instance that it started as, which it stays unless another is chosen.
    own: str | None

    def read(self, fields: Fields, reading: Reading) -> Any:
        if (label := fields.get(self.choice.field)) not in self.parts:
            return self.choice.read(fields, reading)
        node, part = self.members.nodes[label], self.parts[label]
        if part is None:
            return choices_of(self.members.root, node)[0].value
        value = part.read(fields, reading)
        is_class = isinstance(value, dict) and node.text("x-type") and label != self.own
        if is_class and self.members.has_rival(label, value):
            return {CLASS_KEY: node.text("x-type")} | value
        return value

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if value is None:
            return {self.choice.field: None}
        if (label := self.members.likeliest(Sample(value))) is None:
            raise writing.misfit(self.choice.field, self.choice.label, say("union"))
        if self.own is not None and isinstance(value, dict) and CLASS_KEY not in value:
            own, other = (self.members.nodes[one] for one in (self.own, label))
            root = self.members.root
            label = (
                self.own if distance(root, own, value) == distance(root, other, value) else label
            )
        part = self.parts[label]
        return {self.choice.field: label} | ({} if part is None else part.write(value, writing))

    def show(self) -> dict[str, Any]:
        part = self.parts.get(self.choice.shown)
        return self.choice.show() | ({} if part is None else part.show())

    def started(self, sample: Sample) -> Self:
        if (label := self.members.likeliest(sample)) is None:
            return dataclasses.replace(self, choice=self.choice.started(sample))
        part = self.parts[label]
        return dataclasses.replace(
            self,
            choice=self.choice.started(Sample(label)),
            parts=self.parts | {label: part and part.started(sample)},
            own=self.members.class_of(sample),
        )

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        part = self.parts.get(fields.get(self.choice.field, ""))
        place = FieldPlace("", "", path) if part is None else part.locate(path, fields)
        return (
            place if place.field else FieldPlace(self.choice.field, self.choice.label, place.rest)
        )

    def below(self) -> Iterable[Part]:
        return (self.choice, *(part for part in self.parts.values() if part is not None))


def union_for(building: Building, node: Node, slot: Slot) -> Built | None:
    root = building.root
    shared = {
        key: value
        for key, value in node.keys.items()
        if key not in {*NOTES, "anyOf", "oneOf"} and not key.startswith("x-")
    }
    if isinstance(shared.get("type"), list):
        del shared["type"]
    written = [{"allOf": [one, shared]} for one in node.branches]
    written = [one for one in written if not read_node(root, one).is_null]
    nodes = [read_node(root, one) for one in written]
    if not nodes or any(one.is_free for one in nodes):
        return None
    labels = distinct(_label(root, one) for one in nodes)
    members = Members(root, dict(zip(labels, nodes, strict=True)))
    own = Sample(slot.start, slot.held)
    found = [(members.likeliest(one), one) for one in (own, *slot.samples)]
    if any(
        label is None and one.json is not ABSENT and one.json is not None for label, one in found
    ):
        return None
    chosen, nulls = found[0][0], tuple(one for one in slot.samples if one.json is None)
    control = select([Choice(k, k, n.text("description")) for k, n in members.nodes.items()], False)
    asked = dataclasses.replace(slot, start=chosen or slot.start, held=None, samples=nulls)
    choice, items = leaves.leaf(building, node, asked, control, False)
    parts: dict[str, Part | None] = dict.fromkeys(labels)
    lacking = len(building.lacking)
    for label, one in zip(labels, written, strict=True):
        if len(choices_of(root, members.nodes[label])) == 1:
            continue
        inner = dataclasses.replace(
            slot,
            path=(*slot.path, re.sub(r"\W+", "_", label.lower()).strip("_")),
            label=label if members.nodes[label].properties else _within(slot.label, label),
            required=True,
            start=slot.start if label == chosen else ABSENT,
            held=slot.held if label == chosen else None,
            samples=tuple(sample for meant, sample in found[1:] if meant == label),
        )
        # The choice has said what it is, and what the member's own default is does not count.
        parts[label], children = building.to_fields(
            {"description": "", "default": None} | one, inner
        )
        if children:
            items.append(group(children, when={choice.field: label}))
    del building.lacking[lacking:]  # another member may do
    return EitherPart(choice, members, parts, members.class_of(own)), items


def _within(outer: str, member: str) -> str:
    return say("label.member", label=outer, member=member).text()


def _label(root: Mapping[str, Any], node: Node) -> str:
    if name := node.text("title") or node.text("x-class"):
        return readable(name)
    if choices := choices_of(root, node):
        return ", ".join(c.label or scalar_text(c.value) or '""' for c in choices)[:60]
    if node.properties:
        return readable(", ".join(list(node.properties)[:3]).replace("_", " ")).capitalize()
    kind = "date" if node.text("format") == "date" else node.kind
    known = kind in ("string", "integer", "number", "boolean", "array", "object", "date")
    label = say(f"member.{kind if known else 'other'}")
    if kind == "array" and not node.positions:
        entry = read_node(root, node.keys.get("items", {}))
        if entry.kind != "array" and not (entry.is_free or entry.branches):
            return _within(label.text(), _label(root, entry))
    return label.text()

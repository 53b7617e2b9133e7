"""A tuple, drawn as an object with a field for each position."""

import dataclasses
from collections.abc import Iterable
from typing import Any, Self

from askforms.authoring.schemas.building import Building, Built, Slot
from askforms.authoring.schemas.nodes import Node, read_node
from askforms.authoring.schemas.parts import FieldPlace, Fields, Part, Path
from askforms.authoring.schemas.passes import Reading, Writing
from askforms.authoring.schemas.starts import ABSENT, Sample
from askforms.core.messages.message import field_name, must_be, say


@dataclasses.dataclass(frozen=True, repr=False)
class TuplePart(Part):
    name: str
    label: str
    record: Part
    length: int

    def read(self, fields: Fields, reading: Reading) -> Any:
        if not isinstance(values := self.record.read(fields, reading), dict):
            return values
        entries = [values.get(_key(n), ABSENT) for n in range(self.length)]
        while entries and entries[-1] is ABSENT:
            entries.pop()
        for place in (self.locate((n,), fields) for n, e in enumerate(entries) if e is ABSENT):
            if reading.at + place.field not in reading.problems:
                reading.refuse(place.field, say("missing").about(field_name(place.label)))
        return entries

    def write(self, value: Any, writing: Writing) -> dict[str, Any]:
        if value is None and getattr(self.record, "switch", None) is None:
            return dict.fromkeys(self.show())
        if value is not None and not isinstance(value, list):
            raise writing.misfit(self.name, self.label, must_be("array"))
        keyed = None if value is None else {_key(n): one for n, one in enumerate(value)}
        return self.record.write(keyed, writing)

    def show(self) -> dict[str, Any]:
        return self.record.show()

    def started(self, sample: Sample) -> Self:
        return dataclasses.replace(self, record=self.record.started(_as_object(sample)))

    def locate(self, path: Path, fields: Fields) -> FieldPlace:
        position = path and str(path[0]).isdecimal() and int(path[0]) < self.length
        place = self.record.locate((_key(int(path[0])), *path[1:]) if position else path, fields)
        return (
            place if place.field else dataclasses.replace(place, field=next(iter(self.show()), ""))
        )

    def below(self) -> Iterable[Part]:
        return (self.record,)


def tuple_for(building: Building, node: Node, slot: Slot, name: str) -> Built | None:
    positions = node.positions
    lists = [one.json for one in slot.starts if type(one.json) is list]
    least = len(positions) if building.mode == "model" else node.keys.get("minItems", 0)
    if not slot.holds_only(list, or_null=node.nullable):
        return None
    if any(len(one) > len(positions) for one in lists) or type(least) is not int:
        return None
    properties = {}
    for n, written in enumerate(positions):
        numbered = say("label.position", label=slot.label, number=n + 1).text()
        title = read_node(building.root, written).text("title") or numbered
        properties[_key(n)] = {"title": title, "allOf": [written]}
    keys: dict[str, Any] = {word: node.keys.get(word) for word in ("description", "default")}
    keys |= {"type": "object", "properties": properties, "required": list(properties)[:least]}
    own = _as_object(Sample(slot.start, slot.held))
    samples = tuple(map(_as_object, slot.samples))
    inner = dataclasses.replace(slot, start=own.json, held=own.held, samples=samples)
    record, items = building.section(Node(keys, node.nullable), inner)
    return TuplePart(name, slot.label, record, len(positions)), items


def _key(position: int) -> str:
    return f"item_{position + 1}"


def _as_object(sample: Sample) -> Sample:
    if not isinstance(sample.json, list):
        return sample
    return Sample.of_fields({_key(n): sample.at(n) for n in range(len(sample.json))}, sample.depth)

"""The way from the ids in a shortcut's answer back to the caller's own objects and rows."""

import dataclasses
import enum
import math
from collections.abc import Mapping
from typing import Any

from askforms.answer import Answer
from askforms.authoring.builders.rows import Rows
from askforms.authoring.shapes import Choices, Shape
from askforms.authoring.values.plain import records
from askforms.shortcuts.frames import row_at, rows_at, with_columns


@dataclasses.dataclass(frozen=True)
class Picked(Shape):
    """The objects behind the ids that one field holds."""

    field: str
    objects: dict[str, Any]
    #: If set, `objects` are positions in it.
    frame: Any = None
    long_ids: dict[str, str] = dataclasses.field(default_factory=dict)

    def read(self, answer: Answer) -> Any:
        given = answer[self.field]
        if type(given) is list:
            picked = [self.objects[id] for id in given]
            return picked if self.frame is None else rows_at(self.frame, picked)
        one = self.objects[given]
        return one if self.frame is None else row_at(self.frame, one)

    def flatten(self, values: Any) -> Any:
        return Choices({self.field: self.objects}, {self.field: self.long_ids}).flatten(values)

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        keys, given = _stored_keys(self.objects), answer[self.field]
        return {self.field: [keys[id] for id in given] if type(given) is list else keys[given]}

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        ids, given = _inverse(_stored_keys(self.objects)), values[self.field]
        return {self.field: [ids[key] for key in given] if type(given) is list else ids[given]}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Reviewed(Choices):
    """The verdicts, joined to the rows that they were given for."""

    rows: Rows
    frame: Any
    columns: tuple[str, ...]

    def read(self, answer: Answer) -> Any:
        by_id = {entry["id"]: entry for entry in answer["verdicts"]}
        return self.joined([by_id[id] for id in self.rows.ids])

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        positions = {id: position for position, id in enumerate(self.rows.ids)}
        verdicts = _stored_keys(self.stands_for["verdicts"])
        entries = [
            {"row": positions[entry["id"]], "verdict": verdicts[entry["verdict"]]}
            | ({"note": entry["note"]} if "note" in entry else {})
            for entry in answer["verdicts"]
        ]
        return {"verdicts": entries}

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        ids, verdicts = (
            dict(enumerate(self.rows.ids)),
            _inverse(_stored_keys(self.stands_for["verdicts"])),
        )
        entries = [
            {"id": ids[entry["row"]], "verdict": verdicts[entry["verdict"]]}
            | ({"note": entry["note"]} if "note" in entry else {})
            for entry in values["verdicts"]
        ]
        return {"verdicts": entries}

    def joined(self, entries: list[dict[str, Any]]) -> Any:
        verdicts = self.stands_for["verdicts"]
        given = [verdicts[entry["verdict"]] for entry in entries], list(verdicts.values())
        notes = [entry.get("note") for entry in entries], [""]
        columns = dict(zip(self.columns, (given, notes), strict=False))
        if self.frame is not None:
            return with_columns(self.frame, columns)
        cells = {name: column[0] for name, column in columns.items()}
        return records({"id": self.rows.keys, **cells}, len(entries))


def _stored_keys(objects: Mapping[str, Any]) -> dict[str, Any]:
    """By id, what a stored answer calls each: its own text or number, or else its position."""
    own = [one.name if isinstance(one, enum.Enum) else one for one in objects.values()]
    plain = all(type(k) in (str, int, bool) or (type(k) is float and math.isfinite(k)) for k in own)
    keys = own if plain and len(set(own)) == len(own) else range(len(own))
    return dict(zip(objects, keys, strict=True))


def _inverse(keys: Mapping[str, Any]) -> dict[Any, str]:
    return {key: id for id, key in keys.items()}

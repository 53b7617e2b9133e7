"""The options of a one-liner as rows, and the way from ids back to the caller's own objects."""

import dataclasses
import enum
import math
import sys
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

from askforms.answer import Answer
from askforms.authoring.builders.galleries import file_rows
from askforms.authoring.builders.rows import Rows, read_rows
from askforms.authoring.items import Call, label_of
from askforms.authoring.shapes import Choices, Shape, text_for
from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture
from askforms.authoring.values.plain import id_text, is_missing, is_row, records, scalar_of
from askforms.core import v1


@dataclasses.dataclass(frozen=True)
class Picked(Shape):
    """The objects behind the ids that one field holds."""

    field: str
    objects: dict[str, Any]
    #: If set, `objects` are positions in it.
    frame: Any = None

    def read(self, answer: Answer) -> Any:
        given = answer[self.field]
        picked = [self.objects[id] for id in given] if type(given) is list else self.objects[given]
        if self.frame is None:
            return picked
        if foreign.is_a(self.frame, "pandas", "DataFrame"):
            return self.frame.iloc[picked]
        return self.frame[picked] if type(given) is list else self.frame.row(picked, named=True)

    def flatten(self, values: Any) -> Any:
        return Choices({self.field: self.objects}).flatten(values)

    def to_stored(self, answer: Answer) -> dict[str, Any]:
        keys, given = _stored_keys(self.objects), answer[self.field]
        return {self.field: [keys[id] for id in given] if type(given) is list else keys[given]}

    def from_stored(self, values: dict[str, Any]) -> dict[str, Any]:
        ids, given = _inverse(_stored_keys(self.objects)), values[self.field]
        return {self.field: [ids[key] for key in given] if type(given) is list else ids[given]}


def _stored_keys(objects: Mapping[str, Any]) -> dict[str, Any]:
    """By id, what a stored answer calls each: its own text or number, or else its position."""
    own = [one.name if isinstance(one, enum.Enum) else one for one in objects.values()]
    plain = all(type(k) in (str, int, bool) or (type(k) is float and math.isfinite(k)) for k in own)
    keys = own if plain and len(set(own)) == len(own) else range(len(own))
    return dict(zip(objects, keys, strict=True))


def _inverse(keys: Mapping[str, Any]) -> dict[Any, str]:
    return {key: id for id, key in keys.items()}


@dataclasses.dataclass(frozen=True)
class Offer:
    """ChoiceList as rows, and the widget that suits them."""

    kind: str
    rows: Rows
    objects: list[Any]
    frame: Any = None

    @classmethod
    def of(
        cls, call: Call, source: Any, label: Callable[[Any], str] | None, pictures: bool = True
    ) -> "Offer":
        if foreign.is_frame(source):
            if label is not None:
                raise call.error("label does not apply to a DataFrame, whose columns are shown")
            rows = read_rows(call, source, strict=False)
            return cls("table-select", _numbered(call, rows), [*range(len(rows.ids))], source)
        if foreign.is_a(source, "numpy", "ndarray") and source.dtype == object:
            source = source.ravel()
        objects = call.listed("options", source)
        if foreign.is_a(source, "pandas", "Series") or foreign.is_a(source, "polars", "Series"):
            objects = list({label_of(o): o for o in objects if not is_missing(o)}.values())
        shown = list(source.values()) if isinstance(source, Mapping) else objects
        keyed = source if isinstance(source, Mapping) else objects
        if pictures and shown and all(is_picture(one) or _is_image_file(one) for one in shown):
            rows = file_rows(call, keyed, None, "file")
            names = rows.names if label is None else [label(one) for one in objects]
            return cls("gallery", _numbered(call, dataclasses.replace(rows, names=names)), objects)
        if label is None and shown and all(map(is_row, shown)):
            rows = read_rows(call, keyed, strict=False)
            if (
                v1.active()
                and keyed is not objects
                and _numbered(call, rows).ids != [*map(id_text, keyed)]
            ):
                v1.blind_to("the keys of a mapping")
            return cls("table-select", _numbered(call, rows), objects)
        names = [
            label(one) if label else text if isinstance(text, str) else label_of(one)
            for one, text in zip(objects, shown, strict=True)
        ]
        titles = foreign.distinct(str(name).strip() or "(empty)" for name in names)
        own = [scalar_of(one) for one in objects]
        ids = [str(value) for value in own]
        if None in own or not all(ids) or len(set(ids)) < len(ids):
            ids = titles
        if v1.active() and not _labels_say_all_v1(objects, shown, label, ids is titles):
            v1.blind_to("what the options hold besides their labels")
        rows = Rows([{"title": title} for title in titles], objects, ids, titles)
        return cls("list", _numbered(call, rows, by_position=False), objects)

    def ids_of(self, call: Call, options: Any) -> list[str]:
        objects = dict(zip(self.rows.ids, self.objects, strict=True))
        ids = [text_for(option, objects) for option in call.listed("default", options)]
        if not all(isinstance(id, str) and id in objects for id in ids):
            what = "a row's position" if self.frame is not None else "among the options"
            raise call.error(f"the default is not {what}")
        return ids

    def shape(self, field: str) -> Shape:
        return Picked(field, dict(zip(self.rows.ids, self.objects, strict=True)), self.frame)


def _labels_say_all_v1(objects: list[Any], shown: list[Any], label: object, by_title: bool) -> bool:
    if shown is not objects and (label or not all(isinstance(text, str) for text in shown)):
        return False
    if not by_title:
        return True
    labels = {label_of(one).strip() for one in objects}
    exact = not label and shown is objects and not any(map(is_row, objects))
    return exact and len(labels) == len(set(map(repr, objects)))


def _numbered(call: Call, rows: Rows, by_position: bool = True) -> Rows:
    if not rows.ids:
        raise call.error("options is empty, so there is nothing to choose", "unanswerable")
    numbers = [str(n) for n in range(1, len(rows.ids) + 1)]
    if by_position and (rows.ids == ["0"] or not set(numbers).isdisjoint(rows.ids)):
        # A terminal numbers the options from 1, and a typed "1" must not mean two things.
        return dataclasses.replace(rows, ids=numbers)
    return rows


def _is_image_file(option: object) -> bool:
    suffixes = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
    return isinstance(option, PurePath) and option.suffix.lower() in suffixes


@dataclasses.dataclass(frozen=True)
class Reviewed(Choices):
    rows: Rows
    frame: Any
    columns: tuple[str, ...]

    def read(self, answer: Answer) -> Any:
        by_id = {entry["id"]: entry for entry in super().read(answer)["verdicts"]}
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
        columns = {
            name: [entry.get(key) for entry in entries]
            for name, key in zip(self.columns, ("verdict", "note"), strict=False)
        }
        if self.frame is None:
            return records({"id": self.rows.keys, **columns}, len(entries))
        if foreign.is_a(self.frame, "pandas", "DataFrame"):
            # By position: `join` would multiply the rows that share an index label.
            return self.frame.assign(**columns)
        series = sys.modules["polars"].Series
        return self.frame.with_columns(series(name, cells) for name, cells in columns.items())

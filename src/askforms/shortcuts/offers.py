"""The options of a one-liner as rows, and the way from ids back to the caller's own objects."""

import dataclasses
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
from askforms.authoring.values.plain import is_missing, is_row, records, scalar_of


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

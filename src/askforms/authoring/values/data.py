"""Notebook values as data: JSON values, with files where the schema has a `file`."""

import math
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture, png_of
from askforms.authoring.values.plain import UNKNOWN, Schema, id_text, index_ids, records, simpler
from askforms.authoring.values.plotly_figures import NotExported, is_plotly, plotly_png
from askforms.core import Blob, DataError, Problem, is_input, schema_at_path, v1
from askforms.core.gates.versions import layout_of
from askforms.core.limits import MAX_DATA_BYTES
from askforms.core.values.copier import ANY, Copier, Endless, Location, TooBig, too_large
from askforms.core.widgets.layout import all_items

Simplify = Callable[[Any, Schema], Any]

MAX_PROBLEMS = 20


def data_for(definition: Schema, value: object) -> Any:
    """`value` as the data of a form that passed gate 1."""
    schema = definition["data"]
    inputs = [item for item in all_items(layout_of(definition)) if is_input(item)]
    paths = [item.get("bind") or item.get("options", ANY).get("from") for item in inputs]
    nodes = [schema_at_path(path, schema) for path in paths if path]
    return to_data(value, schema, identified=[n["items"] for n in nodes if n and "items" in n])


def to_data(
    value: object,
    schema: Schema = ANY,
    *,
    path: str = "data",
    identified: Collection[Schema] = (),
    simplify: Simplify = simpler,
) -> Any:
    """A fresh copy of `value` that JSON can hold. What it cannot hold raises `DataError`.

    `identified` are the nodes of `schema` whose rows need an id although it declares none.
    """
    if type(value) in (str, int, bool):
        return value
    converter = _Converter(path, identified, simplify)
    try:
        data = Copier(converter.convert).copy(value, schema)
    except Endless as error:
        converter.note(error.location, "type", str(error))
    except TooBig as error:
        converter.note((), "too-big", str(error))
    except RecursionError:
        converter.note((), "too-big", "is nested too deeply")
    if converter.problems:
        raise DataError(converter.problems)
    converter.ids_to_text(data, schema)
    return data


class _Converter:
    """Turns the values that JSON lacks into those it has, and notes the ones it cannot turn."""

    def __init__(self, root: str, identified: Collection[Schema], simplify: Simplify) -> None:
        self.problems: list[Problem] = []
        self._root, self._simplify = root, simplify
        self._identified = {id(node) for node in identified}

    def convert(self, value: Any, schema: Schema, at: Location) -> Any:
        kind = type(value)
        if (
            value is None
            or kind in (str, int, bool, list)
            or (kind is float and math.isfinite(value))
        ):
            return value
        if kind is dict:
            return _with_text_keys(value)
        if schema.get("type") == "file" and (file := _as_file(value)) is not None:
            return file
        if schema.get("type") == "file" and is_plotly(value):
            return self._exported(value, at)
        if foreign.is_frame(value):
            _refuse_before_expanding(value.shape[0] * value.shape[1])
            return self._rows(foreign.read_frame(value), schema)
        if isinstance(value, range) or foreign.is_array(value):
            _refuse_before_expanding(getattr(value, "size", None) or len(value[:MAX_DATA_BYTES]))
        plainer = self._simplify(value, schema)
        if plainer is UNKNOWN:
            self._refuse(value, schema, at)
            return None
        return self.convert(plainer, schema, at)

    def ids_to_text(self, data: Any, schema: Schema) -> None:
        """Rewrite the numbers that stand where the schema wants an id."""
        if type(data) is list and "items" in schema:
            for entry in data:
                self.ids_to_text(entry, schema["items"])
        elif type(data) is dict:
            if type(data.get("id")) in (int, float) and self._wants_id(schema):
                data["id"] = id_text(data["id"])
            for name, inner in schema.get("properties", ANY).items():
                if type(entry := data.get(name)) in (list, dict):
                    self.ids_to_text(entry, inner)

    def note(self, at: Location, code: str, reason: str) -> None:
        path = self._root + "".join(f"[{s}]" if type(s) is int else f".{s}" for s in at)
        self.problems.append(Problem(path, code, f"{path} {reason}"))

    def _rows(self, frame: foreign.Frame, schema: Schema) -> list[dict[str, Any]]:
        row = schema.get("items", ANY)
        declared = row.get("properties")
        index = {k: v for k, v in frame.index.items() if declared is None or k in declared}
        columns = {**index, **frame.columns}
        if "id" not in columns and self._wants_id(row):
            columns = {"id": index_ids(frame), **columns}
        if v1.active() and len(index) < len(frame.index) and columns.get("id") != _labels(frame):
            v1.blind_to("a frame's index")
        return records(columns, frame.length)

    def _exported(self, figure: object, at: Location) -> Blob:
        try:
            return plotly_png(figure)
        except NotExported as error:
            self.note(at, "type", str(error))
            raise DataError(self.problems) from error

    def _wants_id(self, row: Schema) -> bool:
        declared = row.get("properties", ANY).get("id", ANY)
        return declared.get("type") == "string" or id(row) in self._identified

    def _refuse(self, value: object, schema: Schema, at: Location) -> None:
        if schema.get("type") == "file":
            fix = "Give a file name, a Path, bytes, a PIL image or a figure"
        elif is_picture(value) or isinstance(value, bytes | bytearray | Blob):
            fix = 'It can only be shown as a file: with ui.image, say, or where the type is "file"'
        else:
            fix = "Convert it to text, a number, a list or a dict"
        reason = f"has the type {foreign.type_name(value)}. {fix}"
        if len(self.problems) == MAX_PROBLEMS - 1:
            self.note(at, "type", f"{reason} (there may be more like it)")
            raise DataError(self.problems)
        self.note(at, "type", reason)


def _labels(frame: foreign.Frame) -> list[str]:
    return [id_text(label) for label in zip(*frame.index.values(), strict=True)]


def _with_text_keys(value: dict[Any, Any]) -> dict[str, Any]:
    if all(type(key) is str for key in value):
        return value
    names = foreign.distinct(id_text(key) or str(key) for key in value)
    return dict(zip(names, value.values(), strict=True))


def _as_file(value: object) -> Blob | bytes | Path | None:
    if isinstance(value, Blob | bytes):
        return value
    if isinstance(value, os.PathLike):
        return Path(value)
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    return png_of(value) if is_picture(value) else None


def _refuse_before_expanding(cells: int) -> None:
    if 2 * cells > MAX_DATA_BYTES:
        raise too_large(MAX_DATA_BYTES)

"""Notebook values as data: JSON values, with files where the schema has a `file`."""

import math
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture, png_of
from askforms.authoring.values.plain import UNKNOWN, Schema, id_text, index_ids, records, simpler
from askforms.core import Blob, DataError, Problem, is_input, schema_at_path, v1, walk
from askforms.core.limits import MAX_DATA_BYTES, MAX_VALUE_DEPTH, limit_text

Simplify = Callable[[Any, Schema], Any]

MAX_PROBLEMS = 20

_ANY: Schema = {}
_PLAIN = frozenset({int, bool, type(None)})


def data_for(definition: Schema, value: object) -> Any:
    """`value` as the data of a form that passed gate 1."""
    schema = definition["data"]
    inputs = [item for _, item, _ in walk(definition["layout"]) if item and is_input(item)]
    paths = [item.get("bind") or item.get("options", _ANY).get("from") for item in inputs]
    nodes = [schema_at_path(path, schema) for path in paths if path]
    return to_data(value, schema, identified=[n["items"] for n in nodes if n and "items" in n])


def to_data(
    value: object,
    schema: Schema = _ANY,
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
    walker = _Walk(path, identified, simplify)
    try:
        data = walker.convert(value, schema)
    except RecursionError:
        raise DataError([Problem(path, "too-big", f"{path} is nested too deeply")]) from None
    if walker.problems:
        raise DataError(walker.problems)
    return data


def _labels(frame: foreign.Frame) -> list[str]:
    return [id_text(label) for label in zip(*frame.index.values(), strict=True)]


class _Walk:
    def __init__(self, root: str, identified: Collection[Schema], simplify: Simplify) -> None:
        self._simplify = simplify
        self.problems: list[Problem] = []
        self._root = root
        self._identified = {id(node) for node in identified}
        self._steps: list[str | int] = []
        self._open: set[int] = set()
        # A shared value is converted once but counted each time, as JSON would write it.
        self._done: dict[tuple[int, int], tuple[object, Any, int]] = {}
        self._size = 0

    def convert(self, value: Any, schema: Schema) -> Any:
        kind = type(value)
        if kind is str:
            self._size += len(value)
            return value
        if kind in _PLAIN or (kind is float and math.isfinite(value)):
            return value
        key = (id(value), id(schema))
        if (done := self._done.get(key)) is not None:
            self._grow(done[2])
            return done[1]
        if key[0] in self._open:
            self._stop("type", f"{self._path()} contains itself, so it cannot be shown")
        self._open.add(key[0])
        before = self._size
        if kind is dict:
            result: Any = self._object(value, schema)
        elif kind is list:
            result = self._list(value, schema)
        else:
            result = self._other(value, schema)
        self._open.remove(key[0])
        self._grow(0)  # for the strings in it
        self._done[key] = (value, result, self._size - before)  # holding `value` keeps its id
        return result

    def _object(self, value: dict[Any, Any], schema: Schema) -> dict[str, Any]:
        self._enter(len(value))
        properties = schema.get("properties", _ANY)
        result = value.copy()
        for name, entry in value.items():
            if type(name) is not str:
                self._steps.pop()
                names = foreign.distinct(id_text(key) or str(key) for key in value)
                return self._object(dict(zip(names, value.values(), strict=True)), schema)
            self._steps[-1] = name
            result[name] = self.convert(entry, properties.get(name, _ANY))
        if type(result.get("id")) in (int, float) and self._wants_id(schema):
            result["id"] = id_text(result["id"])
        self._steps.pop()
        return result

    def _list(self, value: list[Any], schema: Schema) -> list[Any]:
        self._enter(len(value))
        items, result = schema.get("items", _ANY), []
        has_room = len(self._steps) < MAX_VALUE_DEPTH
        for position, entry in enumerate(value):
            if type(entry) is dict and has_room and self._is_plain_row(entry):
                result.append(entry.copy())
            else:
                self._steps[-1] = position
                result.append(self.convert(entry, items))
        self._steps.pop()
        return result

    def _is_plain_row(self, row: dict[Any, Any]) -> bool:
        """Whether `row` needs only copying, in which case it is counted. Most big data is such."""
        size = 2 * len(row) + 1
        for name, cell in row.items():
            kind = type(cell)
            if type(name) is not str:
                return False
            if kind is str:
                size += len(cell)
            elif name == "id" or not (kind in _PLAIN or (kind is float and math.isfinite(cell))):
                return False
        self._grow(size)
        return True

    def _other(self, value: Any, schema: Schema) -> Any:
        if schema.get("type") == "file":
            if isinstance(value, Blob | bytes):
                return value
            if isinstance(value, os.PathLike):
                return Path(value)
            if isinstance(value, bytearray | memoryview):
                return bytes(value)
            if is_picture(value):
                return png_of(value)
        if foreign.is_frame(value):
            self._fits(value.shape[0] * value.shape[1])
            return self._list(self._rows(foreign.read_frame(value), schema), schema)
        if isinstance(value, range) or foreign.is_array(value):
            self._fits(getattr(value, "size", None) or len(value[:MAX_DATA_BYTES]))
        plainer = self._simplify(value, schema)
        if plainer is UNKNOWN:
            self._refuse(value, schema)
            return None
        return self.convert(plainer, schema)

    def _rows(self, frame: foreign.Frame, schema: Schema) -> list[dict[str, Any]]:
        row = schema.get("items", _ANY)
        declared = row.get("properties")
        index = {k: v for k, v in frame.index.items() if declared is None or k in declared}
        columns = {**index, **frame.columns}
        if "id" not in columns and self._wants_id(row):
            columns = {"id": index_ids(frame), **columns}
        if v1.active() and len(index) < len(frame.index) and columns.get("id") != _labels(frame):
            v1.blind_to("a frame's index")
        return records(columns, frame.length)

    def _wants_id(self, row: Schema) -> bool:
        declared = row.get("properties", _ANY).get("id", _ANY)
        return declared.get("type") == "string" or id(row) in self._identified

    def _enter(self, length: int) -> None:
        if len(self._steps) >= MAX_VALUE_DEPTH:
            self._steps = self._steps[:1]
            self._stop(
                "too-big", f"{self._path()} is nested more than {MAX_VALUE_DEPTH} levels deep"
            )
        self._grow(2 * length + 1)
        self._steps.append(0)

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > MAX_DATA_BYTES:
            self._fits(MAX_DATA_BYTES)

    def _fits(self, count: int) -> None:
        if self._size + 2 * count > MAX_DATA_BYTES:
            self._steps = []
            limit = limit_text(MAX_DATA_BYTES)
            self._stop("too-big", f"{self._root} is over the limit of {limit}, written as JSON")

    def _refuse(self, value: object, schema: Schema) -> None:
        if schema.get("type") == "file":
            fix = "Give a file name, a Path, bytes, a PIL image or a matplotlib figure"
        elif is_picture(value) or isinstance(value, bytes | bytearray | Blob):
            fix = 'It can only be shown as a file: with ui.image, say, or where the type is "file"'
        else:
            fix = "Convert it to text, a number, a list or a dict"
        message = f"{self._path()} has the type {foreign.type_name(value)}. {fix}"
        if len(self.problems) == MAX_PROBLEMS - 1:
            self._stop("type", f"{message} (there may be more like it)")
        self.problems.append(Problem(self._path(), "type", message))

    def _stop(self, code: str, message: str) -> None:
        raise DataError([*self.problems, Problem(self._path(), code, message)])

    def _path(self) -> str:
        return self._root + "".join(f"[{s}]" if type(s) is int else f".{s}" for s in self._steps)

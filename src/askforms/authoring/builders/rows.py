"""Rows from whatever a notebook has: frames, dicts, mappings, strings, figures, objects."""

import dataclasses
import enum
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from askforms.authoring.items import Call, label_of
from askforms.authoring.values import foreign
from askforms.authoring.values.cells import column_data
from askforms.authoring.values.pictures import is_picture
from askforms.authoring.values.plain import (
    id_text,
    ids_or_positions,
    index_labels,
    is_missing,
    record_of,
    records,
    scalar_of,
)
from askforms.core import DataError, Problem, v1
from askforms.core.limits import MAX_DATA_BYTES, limit_text
from askforms.core.values.display import column_texts

OPAQUE_ROWS = {"type": "array", "items": {"type": "object"}}

_TEXT = frozenset({str})


@dataclasses.dataclass(frozen=True)
class Rows:
    """Rows whose cells are still Python values."""

    cells: list[dict[str, Any]]
    #: What tells each row apart, as its owner knows it: an id, a key, a label or a position.
    keys: list[Any]
    ids: list[str]
    #: What to call a row that has no title.
    names: list[str]
    #: The columns that `names` already shows.
    named_by: tuple[str, ...] = ()
    #: What to sort by, for the columns whose type has an order of its own.
    orders: Mapping[str, list[Any]] = dataclasses.field(default_factory=dict)
    #: The id that the caller knows, by the short one that took its place. See `with_short_ids`.
    long_ids: dict[str, str] = dataclasses.field(default_factory=dict)

    def columns(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.cells)))

    def column(self, key: str) -> list[Any]:
        return [row.get(key) for row in self.cells]

    def known_ids(self) -> list[str]:
        """The ids as the caller knows them."""
        return list(self.long_ids.values()) or self.ids

    def require(self, call: Call, argument: str, *keys: object) -> None:
        """Refuse a key, given as `argument`, that names no column."""
        columns = dict.fromkeys(self.columns())
        for key in keys if self.cells else ():
            if not isinstance(key, str) or key not in columns:
                some = ", ".join(map(repr, list(columns)[:12])) + ", …" * (len(columns) > 12)
                raise call.error(f"{argument} names {key!r}, but the rows have {some}", "bad-bind")

    def require_room(self, call: Call, columns: int) -> None:
        """Refuse more cells than could fit, before time goes into each."""
        if 4 * columns * len(self.cells) > MAX_DATA_BYTES:
            size = f"{len(self.cells):,} rows of {columns:,} columns"
            message = f"{call}: {size} are over the limit of {limit_text(MAX_DATA_BYTES)}"
            raise DataError([Problem(str(call), "too-big", f"{message}. Show fewer")])

    def data_v1(self, call: Call, keys: Iterable[str]) -> list[dict[str, Any]]:
        wanted = set(keys)
        cells = [{k: v for k, v in row.items() if k in wanted} for row in self.cells]
        converted: list[dict[str, Any]] = call.data("rows", cells)
        return converted

    def note_hidden_v1(self, shown: Iterable[str | None], *, with_ids: bool = True) -> None:
        """Under the `v1` flag, note the columns that are neither `shown` nor spelt by the ids."""
        if not v1.active():
            return
        spelt = [id_text(tuple(row.get(key) for key in self.named_by)) for row in self.cells]
        in_ids = self.named_by if with_ids and spelt == self.ids else ()
        if set(self.columns()) - {*shown, *in_ids}:
            v1.blind_to("the columns that it did not show")


def as_frame(source: Any) -> Any:
    """A Series as a frame of one column, so that its index is kept. Anything else as it is."""
    if foreign.is_a(source, "pandas", "Series"):
        return source.to_frame("value" if source.name is None else source.name)
    return source.to_frame() if foreign.is_a(source, "polars", "Series") else source


def read_rows(call: Call, source: Any, id_key: str | None = "id", *, strict: bool = True) -> Rows:
    """Each row's id is its `id_key`; else its key, index label or own text; else its position.

    Ids that are missing or repeated in the `id_key` column are an error if `strict`.
    """
    if foreign.is_frame(source):
        rows = _from_frame(call, foreign.read_frame(source))
    elif isinstance(source, Mapping):
        rows = _from_mapping(source)
    else:
        rows = _from_list(call.listed("rows", source))
    if id_key is None or not any(id_key in row for row in rows.cells):
        if id_key not in ("id", None):
            rows.require(call, "id_key", id_key)
        return rows
    keys = rows.column(id_key)
    ids = keys if _TEXT.issuperset(map(type, keys)) else list(map(id_text, keys))
    if all(ids) and len(set(ids)) == len(ids):
        if v1.active() and isinstance(source, Mapping) and ids != rows.ids:
            v1.blind_to("the keys of a mapping")
        names = ids if v1.active() else _texts(call, id_key, keys)
        return dataclasses.replace(rows, keys=keys, ids=ids, names=names, named_by=(id_key,))
    if not strict:
        return rows
    if all(ids):
        fault = f"more than one row has the {id_key} {Counter(ids).most_common(1)[0][0]!r}"
    else:
        fault = f"row {ids.index('')} has no {id_key}"
    raise call.error(f"{fault}. Mend that, or pass id_key=None to go by position", "unique")


def cells_as_data(call: Call, key: str, values: list[Any]) -> list[Any]:
    """The `values` of the column `key` as JSON values."""
    return column_data(values, f"{call}: {key}")


def _texts(call: Call, key: str, values: list[Any]) -> list[str]:
    return column_texts(cells_as_data(call, key, values))


def _from_frame(call: Call, frame: foreign.Frame) -> Rows:
    cells, labels = records({**frame.index, **frame.columns}, frame.length), index_labels(frame)
    ids = ids_or_positions(labels, frame.length)
    noun = next(iter(frame.index)) if len(frame.index) == 1 else "index"
    noun = "Index" if noun.startswith("index") else noun
    if not labels:
        labels, texts = list(range(frame.length)), ids
    elif v1.active():
        texts = list(map(id_text, labels))
    else:
        levels = [_texts(call, key, level) for key, level in frame.index.items()]
        texts = list(map(" / ".join, zip(*levels, strict=True)))
    names = [f"{noun} {text}" if text.isdigit() else text or noun for text in texts]
    return Rows(cells, labels, ids, names, tuple(frame.index), frame.orders)


def _from_mapping(source: Mapping[Any, Any]) -> Rows:
    keys = list(source)
    names = [label_of(key) for key in keys]
    cells, all_records = [], bool(keys) and not v1.active()
    for name, value in zip(names, source.values(), strict=True):
        is_record = record_of(value) is not None
        all_records &= is_record
        if isinstance(value, str) or is_record or is_file(value):
            cells.append(_cells(value))
        else:
            cells.append({"title": name, "meta": _lone_cell(value)})
    rows = Rows(cells, keys, ids_or_positions(keys, len(keys)), names)
    if not all_records:
        return rows
    # The keys are to these records what an index is to a frame.
    column = foreign.distinct([*rows.columns(), "key"])[-1]
    cells = [{column: name, **row} for name, row in zip(names, cells, strict=True)]
    return dataclasses.replace(rows, cells=cells, named_by=(column,))


def _from_list(entries: list[Any]) -> Rows:
    kinds, positions = set(map(type, entries)), list(range(len(entries)))
    if kinds == {str}:
        cells, plain = [{"title": entry} for entry in entries], True
    elif kinds == {dict} and _TEXT.issuperset(map(type, chain.from_iterable(entries))):
        cells, plain = entries, False
    else:
        cells = [_cells(entry) for entry in entries]
        plain = all(not is_file(entry) and scalar_of(entry) is not None for entry in entries)
    ids = ids_or_positions(entries if plain else [], len(entries))
    return Rows(cells, entries if plain else positions, ids, [f"Index {n}" for n in positions])


def _cells(entry: Any) -> dict[str, Any]:
    if is_file(entry):
        name = {"title": os.fspath(entry)} if isinstance(entry, os.PathLike) else {}
        return {"file": entry, **name}
    record = record_of(entry)
    if record is None and (isinstance(entry, list | tuple) or foreign.is_array(entry)):
        record = dict(enumerate(entry))
    if record is None:
        return {"title": _lone_cell(entry)}
    return dict(zip(foreign.distinct(map(str, record)), record.values(), strict=True))


def _lone_cell(value: Any) -> Any:
    """A plain value as itself, so that it reads and sorts as in any column. An object by name."""
    if v1.active() or isinstance(value, enum.Enum):
        return label_of(value)
    plain = isinstance(value, list | tuple) or scalar_of(value) is not None or is_missing(value)
    return value if plain else label_of(value)


def is_file(value: object) -> bool:
    """Whether `value` can only be meant as a file. A string may or may not be."""
    return isinstance(value, os.PathLike | bytes | bytearray) or is_picture(value)

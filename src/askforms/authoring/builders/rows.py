"""Rows from whatever a notebook has: frames, dicts, mappings, strings, figures, objects."""

import dataclasses
import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from askforms.authoring.items import Call, label_of
from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import is_picture
from askforms.authoring.values.plain import (
    id_text,
    ids_or_positions,
    index_ids,
    record_of,
    records,
    scalar_of,
)
from askforms.core import v1

#: A column's key, or `{"key", "label", "unit", "align", "mono", "format", "tones"}`.
Column = str | Mapping[str, Any]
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

    def columns(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.cells)))

    def data(self, call: Call, keys: Iterable[str]) -> list[dict[str, Any]]:
        """The cells of these columns, as data. Other columns may hold anything."""
        wanted = set(keys)
        cells = [
            row if row.keys() <= wanted else {k: v for k, v in row.items() if k in wanted}
            for row in self.cells
        ]
        converted: list[dict[str, Any]] = call.data("rows", cells)
        return converted

    def note_hidden_v1(self, shown: Iterable[str | None], *, with_ids: bool = True) -> None:
        """Under the `v1` flag, note the columns that are neither `shown` nor spelt by the ids."""
        if not v1.active():
            return
        spelt = [id_text(tuple(row.get(key) for key in self.named_by)) for row in self.cells]
        in_ids = self.named_by if with_ids and spelt == self.ids else ()
        if set(self.columns()) - {*shown, *in_ids}:
            v1.blind_to("the columns that are not shown")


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
        rows = _from_frame(foreign.read_frame(source))
    elif isinstance(source, Mapping):
        rows = _from_mapping(source)
    else:
        rows = _from_list(call.listed("rows", source))
    if id_key is None or not any(id_key in row for row in rows.cells):
        if id_key not in ("id", None):
            require_column(call, "id_key", id_key, rows)
        return rows
    keys = [row.get(id_key) for row in rows.cells]
    ids = [key if type(key) is str else id_text(key) for key in keys]
    if all(ids) and len(set(ids)) == len(ids):
        return Rows(rows.cells, keys, ids, ids, (id_key,))
    if not strict:
        return rows
    if all(ids):
        fault = f"more than one row has the {id_key} {Counter(ids).most_common(1)[0][0]!r}"
    else:
        fault = f"row {ids.index('')} has no {id_key}"
    raise call.error(f"{fault}. Mend that, or pass id_key=None to go by position", "unique")


def _from_frame(frame: foreign.Frame) -> Rows:
    cells = records({**frame.index, **frame.columns}, frame.length)
    labels = list(zip(*frame.index.values(), strict=True)) or [(n,) for n in range(frame.length)]
    noun = next(iter(frame.index)) if len(frame.index) == 1 else "index"
    noun = "Index" if noun.startswith("index") else noun
    names = [f"{noun} {t}" if t.isdigit() else t or noun for t in map(id_text, labels)]
    return Rows(cells, labels, index_ids(frame), names, tuple(frame.index))


def _from_mapping(source: Mapping[Any, Any]) -> Rows:
    keys = list(source)
    names = [label_of(key) for key in keys]
    cells = []
    for name, value in zip(names, source.values(), strict=True):
        if isinstance(value, str) or record_of(value) is not None or is_file(value):
            cells.append(_cells(value))
        else:
            cells.append({"title": name, "meta": label_of(value)})
    return Rows(cells, keys, ids_or_positions(keys, len(keys)), names)


def _from_list(entries: list[Any]) -> Rows:
    cells = [_cells(entry) for entry in entries]
    plain = all(
        type(e) is not dict and not is_file(e) and scalar_of(e) is not None for e in entries
    )
    ids = ids_or_positions(entries if plain else [], len(entries))
    positions = list(range(len(entries)))
    return Rows(cells, entries if plain else positions, ids, [f"Index {n}" for n in positions])


def _cells(entry: Any) -> dict[str, Any]:
    if type(entry) is dict and _TEXT.issuperset(map(type, entry)):
        return entry
    if is_file(entry):
        name = {"title": os.fspath(entry)} if isinstance(entry, os.PathLike) else {}
        return {"file": entry, **name}
    record = record_of(entry)
    if record is None and (isinstance(entry, list | tuple) or foreign.is_array(entry)):
        record = dict(enumerate(entry))
    if record is None:
        return {"title": label_of(entry)}
    return dict(zip(foreign.distinct(map(str, record)), record.values(), strict=True))


def is_file(value: object) -> bool:
    """Whether `value` can only be meant as a file. A string may or may not be."""
    return isinstance(value, os.PathLike | bytes | bytearray) or is_picture(value)


def require_column(call: Call, argument: str, key: object, rows: Rows) -> None:
    columns = rows.columns()
    if rows.cells and key not in columns:
        listed = ", ".join(map(repr, columns[:12])) + (", …" if len(columns) > 12 else "")
        raise call.error(f"{argument} names {key!r}, but the rows have {listed}", "bad-bind")


def cards(
    call: Call, rows: Rows, title_key: str | None, body_key: str | None, meta_key: str | None
) -> list[dict[str, Any]]:
    """`{id, title, body, meta}` for each row. With no body, its other columns are the body."""
    columns = rows.columns()

    def column(argument: str, given: str | None, *usual: str) -> str | None:
        if given is not None:
            require_column(call, argument, given, rows)
            return given
        return next((k for k in usual if k in columns and k not in (title_key, body_key)), None)

    title = column("title_key", title_key, "title", "name", "label")
    body = column("body_key", body_key, "body")
    meta = column("meta_key", meta_key, "meta")
    rest = [body] if body else [k for k in columns if k not in (title, meta, *rows.named_by)]
    shown = rows.data(call, [key for key in (title, meta, *rest) if key])
    rows.note_hidden_v1([title, meta, *rest, *(() if title else rows.named_by)])
    bare = body is not None or (len(rest) == 1 and all(_is_prose(r.get(rest[0])) for r in shown))
    result = []
    for id, name, row in zip(rows.ids, rows.names, shown, strict=True):
        card = {"id": id, "title": (title and cell_text(row.get(title))) or name}
        if text := cell_text(row.get(rest[0])) if bare else _summary(row, rest):
            card["body"] = text
        if meta and (text := cell_text(row.get(meta))):
            card["meta"] = text
        result.append(card)
    return result


def _is_prose(cell: object) -> bool:
    return cell is None or isinstance(cell, str)


def _summary(row: Mapping[str, Any], keys: Sequence[str]) -> str:
    parts = [f"{key}: {cell_text(row.get(key)) or '—'}" for key in keys]
    return ("\n" if any(len(part) > 60 or "\n" in part for part in parts) else " · ").join(parts)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)


def table_of(
    call: Call, rows: Rows, columns: Iterable[Column] | None
) -> tuple[list[dict[str, Any]], list[dict[str, Any]] | None]:
    """The rows of a table as data, and its columns. Columns of numbers are set to the right."""
    wanted = column_list(call, rows.columns() if columns is None else columns)
    for column in wanted if columns is not None else ():
        require_column(call, "columns", column.get("key"), rows)
    data = rows.data(call, [column["key"] for column in wanted])
    rows.note_hidden_v1([column["key"] for column in wanted], with_ids=call.field is not None)
    for column in wanted:
        kinds = {type(row.get(column["key"])) for row in data[:100]} - {type(None)}
        if kinds and kinds <= {int, float}:
            column.setdefault("align", "right")
    return data, wanted or None


def column_list(call: Call, columns: Iterable[Column]) -> list[dict[str, Any]]:
    if isinstance(columns, Mapping):
        return [{"key": str(key), "label": label} for key, label in columns.items()]
    listed = call.listed("columns", columns)
    return [dict(c) if isinstance(c, Mapping) else {"key": str(c)} for c in listed]

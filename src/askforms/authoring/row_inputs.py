"""The `ui` functions whose answers are the ids of rows."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

from askforms.authoring import foreign
from askforms.authoring.choices import ByChoice, Options, Tone, read_choices, several
from askforms.authoring.items import Bound, Call, Item, When
from askforms.authoring.pictures import caption_of
from askforms.authoring.plain import id_text, is_missing, record_of
from askforms.authoring.rows import (
    OPAQUE_ROWS,
    Column,
    Rows,
    as_frame,
    cards,
    cell_text,
    is_file,
    read_rows,
    require_column,
    table_of,
)

_ID = {"type": "string"}


def rank(
    field: str,
    rows: Iterable[Any],
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: Iterable[Any] | None = None,
    id_key: str | None = "id",
    title_key: str | None = None,
    meta_key: str | None = None,
) -> Item:
    """Put `rows` in order. The answer lists their ids, and a string is its own id.

    >>> rank("order", ["speed", "cost", "quality"])
    ui.rank("order")
    """
    call = Call("rank", field, label, help, when, required)
    return rank_item(call, read_rows(call, rows, id_key), default, title_key, meta_key)


def rank_item(
    call: Call, rows: Rows, default: object, title_key: str | None, meta_key: str | None
) -> Item:
    # A rank shows no body, so what would be the body goes beside the title.
    shown = cards(call, rows, title_key, meta_key, None)
    for card in shown:
        if body := card.pop("body", None):
            card.setdefault("meta", body)
    schema = {"type": "array", "items": _ID, "default": _ids(call, rows, default)}
    return call.item(schema, bound={"bind": Bound(shown, OPAQUE_ROWS)})


def table_select(
    field: str,
    rows: Iterable[Any],
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    many: bool = False,
    columns: Iterable[Column] | None = None,
    id_key: str | None = "id",
    min_items: int | None = None,
    max_items: int | None = None,
) -> Item:
    """Pick a row of a table, or with `many=True` several. The answer is the id, or a list of ids.

    `columns` are as for `table`.

    >>> table_select("run", [{"id": "a1", "loss": 0.31}, {"id": "b7", "loss": 0.28}])
    ui.table_select("run")
    """
    call = Call("table-select", field, label, help, when, required)
    table = read_rows(call, as_frame(rows), id_key)
    return table_item(call, table, picks(call, table, many, default, min_items, max_items), columns)


def table_item(
    call: Call, rows: Rows, schema: dict[str, Any], columns: Iterable[Column] | None
) -> Item:
    data, shown = table_of(call, rows, columns)
    if any(id_text(row.get("id", id)) != id for row, id in zip(data, rows.ids, strict=True)):
        # An `id` column that is not the rows' id is shown all the same, under another key.
        for column in shown or ():
            if column["key"] == "id":
                key = foreign.distinct([*rows.columns(), "id"])[-1]
                column.update(key=key, label=column.get("label", "id"))
                data = [{**row, key: row.get("id")} for row in data]
    data = [{**row, "id": id} for row, id in zip(data, rows.ids, strict=True)]
    return call.item(schema, bound={"bind": Bound(data, OPAQUE_ROWS)}, columns=shown)


def review_list(
    field: str,
    rows: Iterable[Any],
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    notes: bool = True,
    id_key: str | None = "id",
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    labels: ByChoice | None = None,
    tones: Mapping[Any, Tone] | None = None,
    note_placeholder: str | None = None,
) -> Item:
    """A verdict for each row. The answer is a list of `{id, verdict}`, with any `note`.

    A row shows its `title`, `body` and `meta`; with no body it shows its other columns. `default`
    is one verdict for all, an `{id: verdict}` mapping, a verdict per row, or an earlier answer.

    >>> review_list("calls", ["rm -r build", "git push"], verdicts=["allow", "deny"])
    ui.review_list("calls")
    """
    call = Call("review-list", field, label, help, when, required)
    table = read_rows(call, as_frame(rows), id_key)
    options = read_choices(call, verdicts, "verdicts").as_text()
    return call.item(
        verdict_schema(call, table, options, default, notes),
        bound={"bind": Bound(cards(call, table, title_key, body_key, meta_key), OPAQUE_ROWS)},
        stands_for=options.stands_for,
        note_placeholder=note_placeholder,
        **options.keys(call, labels=labels, tones=tones),
    )


def verdict_schema(
    call: Call, rows: Rows, options: Options, default: Any, notes: bool
) -> dict[str, Any]:
    verdict, start = options.schema(), None
    if isinstance(default, Mapping):
        start = [{"id": id, "verdict": value} for id, value in default.items()]
    elif isinstance(default, list | tuple) or foreign.is_array(default):
        start = call.listed("default", default)
        if not all(isinstance(entry, Mapping) for entry in start):
            if len(start) != len(rows.ids):
                raise call.error(f"default has {len(start)} verdicts for {len(rows.ids)} rows")
            start = [{"id": id, "verdict": v} for id, v in zip(rows.ids, start, strict=True)]
    elif default is not None:
        verdict["default"] = options.default(call, default)
    if start is not None:
        start = [entry for entry in start if not is_missing(entry.get("verdict"))]
        ids = _ids(call, rows, [entry.get("id") for entry in start]) or []
        start = [
            {"id": id, "verdict": options.default(call, entry["verdict"])}
            | ({"note": entry["note"]} if notes and entry.get("note") else {})
            for id, entry in zip(ids, start, strict=True)
        ]
    properties = {"id": _ID, "verdict": verdict} | ({"note": {"type": "string"}} if notes else {})
    items = {"type": "object", "required": ["id", "verdict"], "properties": properties}
    return {"type": "array", "items": items, "default": start or None}


def gallery(
    images: Iterable[Any],
    *,
    field: str | None = None,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: object = None,
    many: bool = False,
    captions: Iterable[object] | None = None,
    id_key: str | None = "id",
    file_key: str = "file",
    caption_key: str | None = None,
    min_items: int | None = None,
    max_items: int | None = None,
) -> Item:
    """A grid of images. With a `field`, the person picks one, or with `many=True` several.

    `images` are figures, PIL images, paths or bytes: in a list (the id is the position, as text),
    in a mapping (the key is the id and the caption), or in rows under `file_key`.

    >>> gallery({"before": "old.png", "after": "new.png"}, field="best")
    ui.gallery("best")
    """
    call = Call("gallery", field, label, help, when, required and field is not None)
    rows = file_rows(call, images, id_key, file_key)
    if field is None:
        if many or default is not None:
            raise call.error('to pick images, name the answer\'s field, such as field="best"')
        return gallery_item(call, rows, None, captions, file_key, caption_key)
    schema = picks(call, rows, many, default, min_items, max_items)
    return gallery_item(call, rows, schema, captions, file_key, caption_key)


def gallery_item(
    call: Call,
    rows: Rows,
    schema: dict[str, Any] | None,
    captions: Iterable[object] | None = None,
    file_key: str = "file",
    caption_key: str | None = None,
) -> Item:
    if caption_key is not None:
        require_column(call, "caption_key", caption_key, rows)
    if captions is None:
        captions = [row.get(caption_key or "caption") for row in rows.cells]
    texts = call.data("captions", call.listed("captions", captions))
    if len(texts) != len(rows.ids):
        raise call.error(f"there are {len(texts)} captions for {len(rows.ids)} images")
    shown = [
        {"id": id, "file": row.get(file_key), "caption": cell_text(text) or name}
        for id, name, row, text in zip(rows.ids, rows.names, rows.cells, texts, strict=True)
    ]
    file = {"type": "file", "accept": ["image/*"]}
    row = {"id": _ID, "file": file, "caption": {"type": "string"}}
    data = {"type": "array", "items": {"type": "object", "required": ["id"], "properties": row}}
    return call.item(schema, bound={"bind": Bound(call.data("images", shown, data), data)})


def file_rows(call: Call, source: Any, id_key: str | None, file_key: str) -> Rows:
    """Rows with a file each, in which a bare string is a file's name and not a title."""
    if isinstance(source, Mapping):
        return read_rows(call, {k: _file_row(v, file_key) for k, v in source.items()}, id_key)
    if foreign.is_frame(source):
        rows = read_rows(call, source, id_key)
    else:
        if foreign.is_a(source, "numpy", "ndarray") and source.dtype == object:
            source = source.ravel()  # the grid of axes that `subplots` returns
        entries = call.listed("the files", source)
        rows = read_rows(call, [_file_row(entry, file_key) for entry in entries], id_key)
        if not rows.named_by:
            names = [_name(row.get(file_key), n) for n, row in enumerate(rows.cells, 1)]
            rows = dataclasses.replace(rows, names=names)
    require_column(call, "file_key", file_key, rows)
    return rows


def _file_row(entry: object, file_key: str) -> object:
    return {file_key: entry} if is_file(entry) or record_of(entry) is None else entry


def _name(file: object, number: int) -> str:
    if isinstance(file, str | os.PathLike):
        return PurePath(file).name
    return caption_of(file) or f"Image {number}"


def picks(
    call: Call, rows: Rows, many: bool, default: object, low: int | None, high: int | None
) -> dict[str, Any]:
    """The schema of a pick of one row, or of several."""
    if many:
        return several(call, _ID, low, high, _ids(call, rows, default))
    if low is not None or high is not None:
        raise call.error("min_items and max_items need many=True")
    chosen = None if default is None else _ids(call, rows, [default])
    return {**_ID, "default": chosen and chosen[0]}


def _ids(call: Call, rows: Rows, keys: object) -> list[str] | None:
    if keys is None:
        return None
    ids, known = [id_text(key) for key in call.listed("default", keys)], set(rows.ids)
    for id in ids:
        if id not in known:
            some = ", ".join(map(repr, rows.ids[:5])) + (", …" if len(known) > 5 else "")
            raise call.error(f"default has {id!r}, which is not among the rows' ids: {some}")
    return ids

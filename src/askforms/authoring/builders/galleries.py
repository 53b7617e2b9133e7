"""`ui.gallery`, and rows that have a file each."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from askforms.authoring.builders.cards import lone_text
from askforms.authoring.builders.row_ids import aligned, warn_of_positions
from askforms.authoring.builders.row_inputs import picks
from askforms.authoring.builders.rows import Rows, cells_as_data, is_file, read_rows
from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.pictures import caption_of
from askforms.authoring.values.plain import record_of
from askforms.authoring.values.plotly_figures import is_plotly, plotly_title
from askforms.core.messages.locales import ENGLISH
from askforms.core.messages.message import say

__all__ = ["gallery"]


@recorded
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
    captions = aligned(call, "captions", captions, images, rows)
    if field is None:
        if many or default is not None:
            raise call.error('to pick images, name the answer\'s field, such as field="best"')
        return gallery_item(call, rows, None, captions, file_key, caption_key)
    warn_of_positions(call, rows, id_key)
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
        rows.require(call, "caption_key", caption_key)
    rows.note_hidden_v1([file_key, (caption_key or "caption") if captions is None else None])
    if captions is None:
        captions = [row.get(caption_key or "caption") for row in rows.cells]
    texts = cells_as_data(call, "captions", call.listed("captions", captions))
    if len(texts) != len(rows.ids):
        raise call.error(f"there are {len(texts)} captions for {len(rows.ids)} images")
    shown = [
        {"id": id, "file": row.get(file_key), "caption": lone_text(text) or name}
        for id, name, row, text in zip(rows.ids, rows.names, rows.cells, texts, strict=True)
    ]
    file = {"type": "file", "accept": ["image/*"]}
    row = {"id": {"type": "string"}, "file": file, "caption": {"type": "string"}}
    data = {"type": "array", "items": {"type": "object", "required": ["id"], "properties": row}}
    bound = Bound(call.data("images", shown, data), data)
    item = call.item(schema, bound={"bind": bound})
    return dataclasses.replace(item, worded=partial(_renumbered, bound))


def _renumbered(bound: Bound) -> dict[str, Bound]:
    """The captions that only number an image are ours."""
    rows = []
    for number, row in enumerate(bound.value, 1):
        numbered = say("image.numbered", number=number)
        is_ours = row["caption"] == numbered.text(ENGLISH)
        rows.append({**row, "caption": numbered.text()} if is_ours else row)
    return {"bind": dataclasses.replace(bound, value=rows)}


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
    rows.require(call, "file_key", file_key)
    return rows


def _file_row(entry: object, file_key: str) -> object:
    return {file_key: entry} if is_file(entry) or record_of(entry) is None else entry


def _name(file: object, number: int) -> str:
    if isinstance(file, str | os.PathLike):
        return PurePath(file).name
    own = plotly_title(file) if is_plotly(file) else caption_of(file)
    return own or say("image.numbered", number=number).text(ENGLISH)

"""Rows as the cards of a review or a ranking: a title, a remark beside it, and a body."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress, count, groupby
from typing import Any, NamedTuple

from askforms.authoring.builders.rows import Rows, cells_as_data
from askforms.authoring.items import Call
from askforms.core import v1
from askforms.core.limits import MAX_DATA_BYTES
from askforms.core.values.display import column_texts, remark_texts

_LONGEST_IN_LINE = 60
#: The characters that the other columns may add to a body.
_ROOM_BESIDE_BODY = MAX_DATA_BYTES // 4


class Places(NamedTuple):
    """The columns that the caller has put in each place of a card."""

    title_key: str | None = None
    body_key: str | None = None
    meta_key: str | None = None
    #: Those to show besides. `None` is all of them.
    columns: Iterable[str] | None = None


def cards(call: Call, rows: Rows, places: Places) -> list[dict[str, Any]]:
    """`{id, title, body, meta}` for each row. Other columns follow the body, and ids the title."""
    keys = rows.columns()
    title, body, meta = _placed(call, rows, keys, places)
    if v1.active():
        return _cards_v1(call, rows, title, body, meta)
    if places.columns is not None:
        keys = call.listed("columns", places.columns)
        rows.require(call, "columns", *keys)
    others = [key for key in keys if key not in (title, body, meta)]
    rest = [key for key in others if key not in rows.named_by]
    rows.require_room(call, len(others) + 1)

    def data(key: str) -> list[Any]:
        return cells_as_data(call, key, rows.column(key))

    titles, metas, bodies = rows.names, [], []
    if title is not None:
        titles = _titles(data(title), rows.names, is_all=len(keys) == 1)
        naming = {key: column_texts(data(key)) for key in others if key in rows.named_by}
        metas = [_named(key, texts) for key, texts in naming.items() if texts != titles]
    if meta is not None:
        metas.append(remark_texts(data(meta)))
    cells = {key: data(key) for key in rest}
    if body is not None:
        bodies.append(remark_texts(data(body)))
    elif len(rest) == 1 and set(map(type, cells[rest[0]])) <= {str, type(None)}:
        bodies.append(remark_texts(cells.popitem()[1]))
    if cells:
        room = None if body is None else _ROOM_BESIDE_BODY // len(cells)
        bodies.append(_summaries([_named(k, _within(column_texts(cells[k]), room)) for k in cells]))
    result = [{"id": id, "title": text} for id, text in zip(rows.ids, titles, strict=True)]
    _fill(result, "body", bodies, "\n")
    _fill(result, "meta", metas, " · ")
    return result


def one_line_cards(call: Call, rows: Rows, places: Places) -> list[dict[str, Any]]:
    """`{id, title, meta}` for each row, where what would be the body goes beside the title."""
    shown = cards(call, rows, Places(places.title_key, places.meta_key) if v1.active() else places)
    for card in shown:
        body = card.pop("body", None)
        if body and v1.active() and "meta" in card:
            v1.blind_to("the columns that it did not show")
        elif body:
            card["meta"] = f"{card['meta']} · {body}" if "meta" in card else body
    return shown


def _placed(call: Call, rows: Rows, keys: list[str], places: Places) -> list[str | None]:
    taken = places[:2] if v1.active() else places[:3]

    def column(argument: str, given: str | None, *usual: str) -> str | None:
        if given is not None:
            rows.require(call, argument, given)
            return given
        return next((key for key in usual if key in keys and key not in taken), None)

    return [
        column("title_key", places.title_key, "title", "name", "label"),
        column("body_key", places.body_key, "body"),
        column("meta_key", places.meta_key, "meta"),
    ]


def _titles(cells: list[Any], names: list[str], *, is_all: bool) -> list[str]:
    texts = column_texts(cells)
    if is_all or None not in cells:
        return texts
    return [n if c is None else t for c, t, n in zip(cells, texts, names, strict=True)]


def _named(key: str, texts: list[str]) -> list[str]:
    return [f"{key}: {text}" for text in texts]


def _within(texts: list[str], room: int | None) -> list[str]:
    """The texts, cut to an equal share of `room` if together they need more."""
    if room is None or sum(map(len, texts)) <= room:
        return texts
    most = max(_LONGEST_IN_LINE, room // len(texts))
    return [t if len(t) <= most else f"{t[:most]}… ({len(t):,} characters)" for t in texts]


def _summaries(columns: list[list[str]]) -> list[str]:
    """Each row's parts on one line, except that a long one has a line of its own."""
    lines = list(map(" · ".join, zip(*columns, strict=True)))
    for n in {n for column in columns for n in compress(count(), map(_is_long, column))}:
        runs = groupby((column[n] for column in columns), _is_long)
        lines[n] = "\n".join(("\n" if is_long else " · ").join(run) for is_long, run in runs)
    return lines


def _is_long(text: str) -> bool:
    return len(text) > _LONGEST_IN_LINE or "\n" in text


def _fill(shown: list[dict[str, str]], key: str, columns: list[list[str]], between: str) -> None:
    texts: Iterable[str] = columns[0] if columns else ()
    if len(columns) > 1:
        parts: Iterable[Iterable[str]] = zip(*columns, strict=True)
        texts = map(between.join, parts if all(map(all, columns)) else map(_filled, parts))
    for card, text in zip(shown, texts, strict=False):
        if text:
            card[key] = text


def _filled(texts: Iterable[str]) -> Iterable[str]:
    return filter(None, texts)


def lone_text(cell: object) -> str:
    """A JSON value that stands alone, such as a caption. A missing one is no text."""
    if isinstance(cell, str):
        return cell
    return _text_v1(cell) if v1.active() else remark_texts([cell])[0]


def _cards_v1(
    call: Call, rows: Rows, title: str | None, body: str | None, meta: str | None
) -> list[dict[str, Any]]:
    rest = [body] if body else [k for k in rows.columns() if k not in (title, meta, *rows.named_by)]
    shown = rows.data_v1(call, [key for key in (title, meta, *rest) if key])
    rows.note_hidden_v1([title, meta, *rest, *(() if title else rows.named_by)])
    is_prose = len(rest) == 1 and all(isinstance(row.get(rest[0]), str | None) for row in shown)
    result = []
    for id, name, row in zip(rows.ids, rows.names, shown, strict=True):
        card = {"id": id, "title": (title and _text_v1(row.get(title))) or name}
        if text := _text_v1(row.get(rest[0])) if body or is_prose else _summary_v1(row, rest):
            card["body"] = text
        if meta and (text := _text_v1(row.get(meta))):
            card["meta"] = text
        result.append(card)
    return result


def _summary_v1(row: Mapping[str, Any], keys: Sequence[str]) -> str:
    parts = [f"{key}: {_text_v1(row.get(key)) or '—'}" for key in keys]
    return ("\n" if any(len(part) > 60 or "\n" in part for part in parts) else " · ").join(parts)


def _text_v1(cell: object) -> str:
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)

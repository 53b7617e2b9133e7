"""What an item shows, as arguments: by what its widget binds, and what its `ui` function takes."""

from pathlib import PurePath
from typing import Any

from askforms.core.values.text import prose, scalar_text
from askforms.core.widgets.registry import context_of
from askforms.core.widgets.rows import Row, row_id, row_label, rows_of
from askforms.handover.python.drafts import Draft


def read_shown(draft: Draft) -> bool:
    """Returns whether the data has what it needs."""
    binds = draft.widget.binds
    if binds in ("nothing", "table"):
        return True
    if binds == "two-files":
        draft.give(**{key: draft.take(key) for key in draft.positional})
        return all(key in draft.arguments for key in draft.positional)
    if binds == "optional":
        _texts(draft)
        return True
    if binds == "rows":
        _rows(draft)
        return True
    value = draft.take("bind")
    if binds == "text" and not isinstance(value, PurePath | bytes):
        value = prose(value)
    elif binds == "list" and not isinstance(value, PurePath | bytes):
        value = _table(draft, value or [])
    draft.arguments[draft.subject] = value
    return bool(value) or binds != "file"


def _texts(draft: Draft) -> None:
    """One text, or one before and one after. A key of its parameter's name stands in for `bind`."""
    subject, own = draft.subject, draft.keys.pop(draft.subject, None)
    for key in ("bind", "before", "after"):
        if key in draft.keys:
            value = draft.take(key)
            text = value if isinstance(value, PurePath | bytes | None) else scalar_text(value)
            draft.give(**{subject if key == "bind" else key: text})
    if not draft.widget.answers:
        draft.arguments[subject] = draft.arguments.get(subject) or own or ""


def _rows(draft: Draft) -> None:
    path, scope = draft.keys.pop("bind"), draft.scope
    rows = rows_of(path, scope.ask.data)
    given = rows_of(path, scope.given)
    if "field" in draft.item:  # A row with no id cannot be picked.
        field = draft.item["field"]
        given = [own for row, own in zip(rows, given, strict=True) if row_id(row)]
        rows = [row | {"id": scope.terms.id(field, row["id"])} for row in rows if row_id(row)]
    shown: Any = rows
    if "file_key" in draft.parameters:
        shown = _files(draft, rows, given)
    elif "title_key" in draft.parameters:
        shown = _cards(draft, rows)
    elif "columns" in draft.parameters:
        shown = _table(draft, rows)
    elif any(
        ref.path.startswith(path.rpartition(".")[0] + ".images") for ref in scope.ask.file_refs
    ):
        draft.comments.append("Placeholder: its pictures were in memory, and are left out.")
    draft.arguments[draft.subject] = shown


def _key(draft: Draft, name: str) -> str:
    draft.keys.pop(name, None)
    return context_of(draft.scope.ask, draft.item).setting(name)


def _files(draft: Draft, rows: list[Row], given: list[Row]) -> Any:
    key = _key(draft, "fileKey")
    files = [draft.file(row.get(key), own.get(key)) for row, own in zip(rows, given, strict=True)]
    if len(draft.comments) > 3:
        draft.comments[2:] = [f"So were {len(draft.comments) - 2:,} more."]
    part = "caption" if "caption_key" in draft.parameters else "note"
    texts = [scalar_text(row.get(_key(draft, f"{part}Key"))) for row in rows]
    ids = [{"id": row["id"]} if "id" in row and part == "caption" else {} for row in rows]
    if part == "caption" and not all(texts):
        draft.comments.append("A picture with no caption now has its id or its name as one.")
    if not any(texts) and not any(ids) and None not in files:
        return files
    return [
        id | {"file": file} | ({part: text} if text else {})
        for id, file, text in zip(ids, files, texts, strict=True)
    ]


def _cards(draft: Draft, rows: list[Row]) -> Any:
    _key(draft, "titleKey")
    places = {part: key for part in ("meta", "body") if (key := _key(draft, f"{part}Key"))}
    cards = [
        {"id": row["id"], "title": row_label(row, draft.item)}
        | {part: row[key] for part, key in places.items() if row.get(key) not in (None, "")}
        for row in rows
    ]
    if all(len(card) == 2 for card in cards):
        titles = {card["id"]: card["title"] for card in cards}
        return list(titles) if all(id == title for id, title in titles.items()) else titles
    if any(card["id"] != card["title"] for card in cards):
        draft.arguments["columns"] = []  # Or each card would show its id too.
    return cards


def _table(draft: Draft, rows: list[Any]) -> list[Any]:
    if "columns" not in draft.keys:
        if "field" in draft.item:
            draft.comments.append(
                "As plain text, it now lists every column, and names rows by the first."
            )
        return rows
    columns = [dict(column) for column in draft.keys.pop("columns")]
    sorted_by = {column.pop("sortKey") for column in columns if "sortKey" in column}
    if sorted_by:
        draft.left_out("in plain rows that a column is sorted by another", sorted(sorted_by))
    records = [row for row in rows if isinstance(row, dict)]
    for column in columns:
        kinds = {type(row.get(column["key"])) for row in records[:100]} - {type(None)}
        if kinds and kinds <= {int, float} and column.get("align") == "right":
            del column["align"]
    wanted = {"id", *(column["key"] for column in columns)}
    kept = [{key: cell for key, cell in row.items() if key in wanted} for row in records]
    present = list(dict.fromkeys(key for row in kept for key in row))
    for column in columns if kept else ():
        if column["key"] not in present:  # `ui` takes a column that no row has for a mistake.
            kept[0][column["key"]] = None
    if all(column.keys() == {"key", "label"} for column in columns):
        draft.give(columns={column["key"]: column["label"] for column in columns})
    elif (short := [c if len(c) > 1 else c["key"] for c in columns]) != present:
        draft.give(columns=short)
    return kept

"""What each widget shows, as lines of plain text."""

import re
from collections.abc import Callable
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.files.copying import format_size
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import WHITESPACE, cut, json_text, scalar_text, trim
from askforms.core.widgets.catalog import CATALOG
from askforms.core.widgets.layout import LayoutItem
from askforms.core.widgets.rows import Row, row_id, row_label, rows_of, setting

Lines = list[str] | None

_SPACES = re.compile(f"[{WHITESPACE}]+")
_TABLE_ROWS = 10


def display_block(ask: Ask, item: LayoutItem) -> Lines:
    """The lines of an effective item, or `None` for no block, which is not an empty block."""
    name, bind = item["widget"], item.get("bind")
    value = resolve_path(bind, ask.data)
    binds = CATALOG[name].binds
    if binds == "file" or (binds in ("text", "list", "value") and ask.is_file(bind)):
        return [f"[{name}] {_file(ask, value)}"] if scalar_text(value) else None
    return _BLOCKS[name](ask, item, value) if name in _BLOCKS else None


def display_lines(ask: Ask, item: LayoutItem) -> list[str]:
    """The lines that the projection prints for what an effective item shows."""
    return display_block(ask, item) or []


def _prose(value: object) -> str:
    return json_text(value) if isinstance(value, list | dict) else scalar_text(value)


def _file(ask: Ask, value: object) -> str:
    rel = scalar_text(value)
    if rel and (entry := ask.file_for(rel)):
        return f"{rel} ({entry.mime}, {format_size(entry.bytes)})"
    return rel or "—"


def _suffix(value: object) -> str:
    return f" — {text}" if (text := scalar_text(value)) else ""


def _id_prefix(row: Row) -> str:
    return f"{row['id']}: " if row_id(row) else ""


def _rows(ask: Ask, item: LayoutItem) -> list[Row]:
    return rows_of(item.get("bind"), ask.data)


def _row_key(item: LayoutItem, name: str) -> str:
    return setting(item, name, CATALOG[item["widget"]].keys[name].default)


def _markdown(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    return [text, ""] if (text := _prose(value)) else None


def _callout(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    parts = [setting(item, "title", ""), scalar_text(value) or setting(item, "text", "")]
    return [line, ""] if (line := " ".join(filter(None, parts))) else None


def _compare(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    before, after = (resolve_path(item.get(name), ask.data) for name in ("before", "after"))
    if not scalar_text(before) and not scalar_text(after):
        return None
    return [f"[compare] {_file(ask, before)}  ->  {_file(ask, after)}"]


def _gallery(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    file, caption = _row_key(item, "fileKey"), _row_key(item, "captionKey")
    return [
        f"[image] {_id_prefix(row)}{_file(ask, row.get(file))}{_suffix(row.get(caption))}"
        for row in _rows(ask, item)
    ]


def _file_list(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    file, note = _row_key(item, "fileKey"), _row_key(item, "noteKey")
    return [f"[file] {_file(ask, r.get(file))}{_suffix(r.get(note))}" for r in _rows(ask, item)]


def _source(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    heading = trim(f"[{item['widget']}] {setting(item, 'name', '')}")
    return [heading, text, ""] if (text := _prose(value)) else None


def _json(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    return None if value is None else [f"[json] {json_text(value)}"]


def _table(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    written = item["columns"] if isinstance(item.get("columns"), list) else []
    columns = [c for c in written if isinstance(c, dict) and isinstance(c.get("key"), str)]
    if not columns:
        return None
    rows = _rows(ask, item)
    lines = [" | ".join(setting(column, "label", column["key"]) for column in columns)]
    lines += [" | ".join(_cell(row, column) for column in columns) for row in rows[:_TABLE_ROWS]]
    if len(rows) > _TABLE_ROWS:
        lines.append(f"… {len(rows) - _TABLE_ROWS} more rows")
    return lines


def _cell(row: Row, column: dict[str, Any]) -> str:
    value = row.get(column["key"])
    return (_prose(value) or "—") + (setting(column, "unit", "") if scalar_text(value) else "")


def _row_line(row: Row, item: LayoutItem) -> str:
    return f"- {_id_prefix(row)}{row_label(row, item)}"


def _rank(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    return [_row_line(row, item) for row in _rows(ask, item)]


def _review(ask: Ask, item: LayoutItem, value: Any) -> Lines:
    key, lines = _row_key(item, "bodyKey"), []
    for row in _rows(ask, item):
        body = scalar_text(row.get(key))
        summary = f" — {cut(trim(_SPACES.sub(' ', body)), 160)}" if body else ""
        lines.append(_row_line(row, item) + summary)
    return lines


_BLOCKS: dict[str, Callable[[Ask, LayoutItem, Any], Lines]] = {
    "markdown": _markdown,
    "callout": _callout,
    "compare": _compare,
    "gallery": _gallery,
    "file-list": _file_list,
    "code": _source,
    "diff": _source,
    "json": _json,
    "table": _table,
    "table-select": _table,
    "rank": _rank,
    "review-list": _review,
}

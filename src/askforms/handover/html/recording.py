"""All that a page would fetch from Python, fetched ahead. js/src/hosts/static/ replays it."""

import base64
import contextlib
import json
from collections.abc import Iterator
from typing import Any

from askforms.core import Ask, DataError, FileEntry, Problem
from askforms.core.files.renditions import RENDITIONS
from askforms.core.limits import limit_text
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import context_of, widget_of
from askforms.page.session import PageSession
from askforms.page.view import items_by_id
from askforms.pending import Pending

MAX_FILE_BYTES = 100 * 2**20

_NEEDS_PYTHON = "This needs Python, so it works only when the form is asked."


def recording_of(ask: Ask) -> dict[str, Any]:
    snapshot = PageSession(Pending(ask), preview=True).snapshot(with_modules=True)
    items = json.loads(snapshot["view"]["items"])
    drawn = list(_objects_in(items))
    unserved = {w.name for w in map(widget_of, all_items(ask.layout)) if w.needs_python}
    for item in drawn:
        if isinstance(item.get("widget"), str) and item["widget"] in unserved:
            item["help"] = " ".join(filter(None, [item.get("help"), _NEEDS_PYTHON]))
    snapshot["view"]["items"] = json.dumps(items, separators=(",", ":"))
    # The data may hold files that the form does not show, and those must not be handed over.
    shown = {one["index"] for one in drawn if type(one.get("index")) is int and "mime" in one}
    files = _files(ask, [file for file in ask.files if file.index in shown])
    typed = {
        item["field"]: item["values"]
        for item in items_by_id(ask).values()
        if "field" in item and item.get("values")
    }
    return {"snapshot": snapshot, "files": files, "responses": _responses(ask), "typed": typed}


def _objects_in(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _objects_in(part)


def _files(ask: Ask, files: list[FileEntry]) -> dict[str, str]:
    """By index, and by index and rendition where the file itself would not do."""
    if sum(file.bytes for file in files) > MAX_FILE_BYTES:
        message = f"The files of one page may take {limit_text(MAX_FILE_BYTES)}. Show smaller ones."
        raise DataError([Problem("", "too-big", message)])
    encoded = {}
    for file in files:
        content = ask.read_file(file.index)
        encoded[str(file.index)] = _base64(content)
        is_binary = file.mime.startswith(("audio/", "video/")) or file.mime == "application/pdf"
        if not is_binary:
            name = "picture" if file.mime.startswith("image/") else "text"
            with contextlib.suppress(ValueError):  # The page then says that it cannot draw it.
                if (made := RENDITIONS[name](content, file.mime)) not in (None, content):
                    encoded[f"{file.index} shown"] = _base64(made or b"")
    return encoded


def _responses(ask: Ask) -> dict[str, str]:
    """By the JSON of an item's id, a request's name and its arguments."""
    responses = {}
    for id, item in items_by_id(ask).items():
        widget, context = widget_of(item), context_of(ask, item)
        for name, arguments in widget.foreseen(context):
            owner = None if widget.role == "display" else id  # A display asks only for code.
            key = json.dumps([owner, name, arguments], separators=(",", ":"))
            if key not in responses:
                responses[key] = _base64(widget.requests[name](context, arguments))
    return responses


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()

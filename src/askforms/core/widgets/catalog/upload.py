"""The `upload` widget."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from askforms.core.files.uploads.receiving import CHUNK_BYTES
from askforms.core.limits import MAX_FILE_BYTES, MAX_FILES, limit_text
from askforms.core.schema.paths import Schema
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import View, Widget
from askforms.core.widgets.keys import Key
from askforms.core.widgets.kinds.base import Pairing
from askforms.core.widgets.kinds.uploaded import Files, OneFile, accept_of


def _view(context: Context) -> View:
    return {
        "accept": list(accept_of(context.item)),
        "most": min(context.input.schema.get("maxItems", MAX_FILES), MAX_FILES),
        "limit": {"bytes": MAX_FILE_BYTES, "text": limit_text(MAX_FILE_BYTES)},
        "chunk": CHUNK_BYTES,
    }


def _chunk(context: Context, arguments: Mapping[str, Any]) -> bytes:
    """The file's name and type once it is whole, and until then `null`."""
    match arguments:
        case {
            "id": str(id),
            "name": str(name),
            "size": size,
            "index": index,
            "data": str(data),
        } if 0 < len(id) <= 64 and type(size) is type(index) is int and min(size, index) >= 0:
            chunk, accept = base64.b64decode(data, validate=True), accept_of(context.item)
            file = context.ask.uploads.receive(id, name, size, index, chunk, accept)
            return json.dumps(file and {"name": file["name"], "type": file["type"]}).encode()
    raise ValueError("A chunk needs its file's id, name and size, its index and its data.")


def _drop(context: Context, arguments: Mapping[str, Any]) -> bytes:
    context.ask.uploads.drop(str(arguments.get("id"))[:64])
    return b"null"


def _is_file(node: Schema) -> bool:
    return node.get("type") == "object" and "properties" not in node


WIDGET = Widget(
    name="upload",
    since=2,
    description="The person picks, drops or pastes a file, which gives {name, type, size, path}.",
    manual="""
A file from the person's computer, or several for an `array` field. Each gives
`{name, type, size, path}`. See [Asking for files](guides/files.md#asking-for-files).
""",
    keys={"accept": Key("strings", "The endings and types to let in, such as .csv or image/*.")},
    aliases=("file", "file-upload", "file-input", "attachment"),
    answers=(
        Pairing(OneFile, '"object" with no "properties"', _is_file),
        Pairing(Files, '"array" of those', lambda node: _is_file(node.get("items", {}))),
    ),
    view=_view,
    requests={"chunk": _chunk, "drop": _drop},
    needs_python=True,
)

"""`ui.chat`, and telling a chat from other values."""

import hashlib
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values import foreign
from askforms.authoring.values.data import to_data
from askforms.authoring.values.plain import UNKNOWN, record_of, simpler
from askforms.core import Blob, DataError, Problem
from askforms.core.limits import MAX_DATA_BYTES, limit_text
from askforms.core.values.safe_copy import json_size

__all__ = ["chat"]

#: Where a request, a response or an agent's state keeps its prompt, and its messages.
_PROMPTS = ("system", "instructions")
_LISTS = ("messages", "input", "output", "choices")

_SCHEMA = {
    "type": "object",
    "properties": {
        "messages": {"type": "array", "items": {"type": "object"}},
        "images": {"type": "array", "items": {"type": "file"}},
    },
}


@recorded
def chat(messages: object, *, label: str | None = None, when: When | None = None) -> Item:
    """A conversation, in the messages of OpenAI, Anthropic or LangChain, as dicts or as objects.

    One message will do, and so will a request, a response or a state that holds a list of them.

    >>> chat([{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi!"}])
    ui.chat(…)
    """
    call = Call("chat", label=label, when=when)
    if (entries := _entries(messages)) is None:
        kind = foreign.type_name(messages)
        raise _refused(call, "type", f"messages has the type {kind}. Give a list of messages")
    shown, images, size = [], dict[str, Blob](), 0
    for position, entry in enumerate(entries):
        place = f"messages[{position}]"
        message = to_data(_message(entry), path=f"{call}: {place}", simplify=_anything)
        if not isinstance(message, dict):
            fix = 'Give a message such as {"role": "user", "content": "Hello"}'
            raise _refused(call, "type", f"{place} has the type {foreign.type_name(entry)}. {fix}")
        _move_images(message, images)
        if (size := size + json_size(message)) > MAX_DATA_BYTES:
            reason = f"the messages are over the limit of {limit_text(MAX_DATA_BYTES)} at {place}"
            raise _refused(call, "too-big", f"{reason}. Show a part of them")
        shown.append(message)
    value = {"messages": shown, "images": list(images.values())}
    return call.item(bound={"bind": Bound(value, _SCHEMA, ".messages")})


def is_chat(value: object) -> bool:
    """Whether `value` is plainly a conversation, and so is best shown by `chat`.

    >>> is_chat([{"role": "user", "content": "Hello"}]), is_chat([{"role": "admin", "id": 7}])
    (True, False)
    """
    from askforms.core.render.chats.turns import is_message, role_named

    known = False
    for entry in _entries(value) or ():
        if isinstance(entry, tuple | list) and not (_is_pair(entry) and role_named(entry[0])):
            return False
        record = None if isinstance(entry, str) else record_of(_message(entry))
        if record is None or not record.keys() & {"role", "type"}:
            return False
        known = known or is_message(record)
    return known


def _entries(value: Any) -> list[Any] | None:
    if foreign.is_array(value):  # as a list in a Parquet file is read
        return foreign.elements(value)
    if isinstance(value, list | tuple | deque):
        return list(value)
    if (record := record_of(value)) is None:
        return None
    holds_a_list = any(_is_list(record.get(name)) for name in _LISTS)
    is_item = "role" in record or "type" in record
    return list(_unpacked(record)) if holds_a_list and not is_item else [value]


def _unpacked(holder: dict[Any, Any]) -> Iterator[Any]:
    for name in _PROMPTS:
        if holder.get(name) is not None:
            yield {"role": "system", "content": holder.pop(name)}
    for name in _LISTS:
        for entry in holder.pop(name) if _is_list(holder.get(name)) else ():
            choice = (record_of(entry) or {}) if name == "choices" else {}
            message = record_of(choice.pop("message", None))
            yield entry if message is None else choice | message
    if holder:
        yield {"role": "", **holder}


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or foreign.is_array(value)


def _is_pair(entry: Any) -> bool:
    return isinstance(entry, tuple | list) and len(entry) == 2 and isinstance(entry[0], str)


def _message(entry: Any) -> Any:
    """LangChain has ways of its own: a message may also be a text, or a role and a text."""
    if foreign.has_made_up_id(entry):
        return {**dict(entry), "id": None}
    if isinstance(entry, str):
        return {"role": "user", "content": entry}
    return {"role": entry[0], "content": entry[1]} if _is_pair(entry) else entry


def _anything(value: Any, schema: Mapping[str, Any]) -> Any:
    """A tool's result may hold any object, which is no reason to refuse the whole chat."""
    if isinstance(value, bytes | bytearray):
        return f"<{len(value):,} bytes>"
    plainer = simpler(value, schema)
    return f"<{foreign.type_name(value)}>" if plainer is UNKNOWN else plainer


def _move_images(message: dict[str, Any], images: dict[str, Blob]) -> None:
    """Make files of the images, which then load on demand and do not count as data."""
    from askforms.core.files.media_types import SUFFIXES
    from askforms.core.render.chats.parts import Image, Result
    from askforms.core.render.chats.turns import read_turn

    for part in read_turn(message).parts:
        for image in part.parts if isinstance(part, Result) else [part]:
            if isinstance(image, Image) and image.block and (found := image.decoded()):
                # By its content, so that no other file of the form has the name.
                name = f"image-{hashlib.sha256(found[0]).hexdigest()[:12]}{SUFFIXES[found[1]]}"
                images[name] = Blob(name, found[0])
                _drop_data(image.block, image.encoded)
                image.block["file"] = name


def _drop_data(block: dict[str, Any], encoded: str) -> None:
    for key, value in list(block.items()):
        if key in ("image_url", "source") and isinstance(value, dict):
            _drop_data(value, encoded)
        elif isinstance(value, str) and value.endswith(encoded):
            del block[key]


def _refused(call: Call, code: str, message: str) -> DataError:
    return DataError([Problem(str(call), code, f"{call}: {message}")])

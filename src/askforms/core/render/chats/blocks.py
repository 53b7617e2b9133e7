"""Reading content blocks. A reader takes the keys that it shows, and the rest become details."""

from collections.abc import Callable
from typing import Any

from askforms.core.render.chats.parts import Call, Details, Image, Part, Result, Unknown, Words

_TEXT_TYPES = ("text", "input_text", "output_text", "summary_text", "reasoning_text")
_IMAGE_TYPES = ("image", "image_url", "input_image", "computer_screenshot")


class Keys:
    """The keys of one message or block that have not been shown yet."""

    def __init__(self, source: dict[str, Any]) -> None:
        self.source = source
        self.left = {key: value for key, value in source.items() if not is_empty(value)}

    def take(self, *names: str, of: type = object) -> Any:
        """The value of the first of `names` that holds that type, or `None`."""
        for name in names:
            if name in self.left and isinstance(self.left[name], of):
                return self.left.pop(name)
        return None

    def text(self, *names: str) -> str:
        return self.take(*names, of=str) or ""

    def lift(self, name: str) -> None:
        """Take the keys of the object under `name` as its own, but for any that it has already."""
        inner = Keys(self.take(name, of=dict) or {}).left
        if clashing := {key: value for key, value in inner.items() if key in self.left}:
            self.left[name] = clashing
        self.left |= {key: value for key, value in inner.items() if key not in clashing}


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | dict) and not value)


def read_content(content: Any, details: Details) -> list[Part]:
    """The parts of a text, a block or a list of them."""
    blocks = content if isinstance(content, list) else [content]
    return [part for block in blocks if not is_empty(block) for part in read_block(block, details)]


def read_block(block: Any, details: Details) -> list[Part]:
    if isinstance(block, str):
        return [Words("text", block)]
    if not isinstance(block, dict):
        return [Unknown("", block)]
    keys, found = Keys(block), Details()
    kind = keys.text("type")
    reader = reader_of(kind)
    if reader is None or (parts := reader(kind, keys, found)) is None:
        return [Unknown(kind, block)]
    details += [*found, *keys.left.items()]
    return parts


def reader_of(kind: str) -> Callable[[str, Keys, Details], list[Part] | None] | None:
    """What reads a block of this type. It gives `None` for one that is not as it should be."""
    if kind in (*_TEXT_TYPES, "refusal"):
        return _words
    if kind in ("thinking", "reasoning", "redacted_thinking"):
        return _reasoning
    if kind in _IMAGE_TYPES:
        return _image
    if kind.endswith(("_call", "tool_use")):
        return _call
    return _result if kind.endswith(("_call_output", "tool_result")) else None


def _words(kind: str, keys: Keys, _: Details) -> list[Part] | None:
    if text := keys.text("text", "refusal"):
        return [Words("refusal" if kind == "refusal" else "text", text)]
    return None if keys.left else []


def _reasoning(_: str, keys: Keys, details: Details) -> list[Part]:
    names = ("summary", "thinking", "reasoning", "text", "content")
    parts = [part for name in names for part in read_content(keys.take(name), details)]
    text = "\n\n".join(part.text for part in parts if isinstance(part, Words))
    return [Words("reasoning", text), *(part for part in parts if not isinstance(part, Words))]


def _image(_: str, keys: Keys, details: Details) -> list[Part] | None:
    keys.lift("image_url")
    keys.lift("source")
    if url := keys.text("url", "image_url"):
        image = Image.at(url)
    else:
        image = Image(keys.text("base64", "data"), keys.text("file_id"), keys.text("file"))
    if not (image.encoded or image.address or image.file):
        return None
    for name in ("type", "source_type", "media_type", "mime_type"):  # The picture says as much.
        keys.text(name)
    image.block = keys.source
    return [image]


def _call(kind: str, keys: Keys, details: Details) -> list[Part]:
    keys.lift("function")
    keys.lift("custom")
    id, name = keys.text("call_id", "id"), keys.text("name") or kind.removesuffix("_call")
    arguments = keys.take("arguments", "args", "input", "action", "actions", "queries", "code")
    call = Call(id, name, arguments)
    # A tool that the provider runs has its result in the same item.
    if kind == "image_generation_call" and (encoded := keys.text("result")):
        call.result = Result(id, [Image(encoded)])
    elif (outcome := keys.take("error")) is not None:
        call.result = Result(id, read_content(outcome, details), failed=True)
    elif (outcome := keys.take("output", "outputs", "result", "results")) is not None:
        call.result = Result(id, read_content(outcome, details))
    elif kind == "invalid_tool_call":
        details.append(("type", kind))
    return [call]


def _result(_: str, keys: Keys, details: Details) -> list[Part]:
    return [read_result(keys, details)]


def read_result(keys: Keys, details: Details) -> Result:
    """The result of a tool, from a block or from a whole message."""
    id = keys.text("call_id", "tool_use_id", "tool_call_id")
    failed = keys.take("is_error", of=bool) or keys.left.get("status") == "error"
    if keys.left.get("status") in ("success", "error"):
        keys.take("status")
    return Result(id, read_content(keys.take("content", "output"), details), failed)

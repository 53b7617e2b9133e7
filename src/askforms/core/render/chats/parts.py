"""The one shape that every library's messages are read into."""

import base64
import binascii
import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from askforms.core.files.media_types import HEAD_BYTES, binary_type, text_type
from askforms.core.values.text import json_text

#: The keys that no part shows, such as ids, token counts and citations, with their values.
Details = list[tuple[str, Any]]

_DATA_URL = re.compile(r"data:[^,]{0,200};base64,", re.IGNORECASE)


@dataclass
class Words:
    """`kind` is `text`, `reasoning` or `refusal`."""

    kind: str
    text: str


@dataclass
class Image:
    """An image by its base64, by an address or id that is not followed, or as a file of the ask."""

    encoded: str = ""
    address: str = ""
    file: str = ""
    #: The block that it was read from.
    block: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def at(cls, url: str) -> "Image":
        found = _DATA_URL.match(url)
        return cls(encoded=url[found.end() :]) if found else cls(address=url)

    def decoded(self) -> tuple[bytes, str] | None:
        """Its bytes and their type, unless they are no image, whatever the block may claim."""
        try:
            content = base64.urlsafe_b64decode(self.encoded + "==")
        except (binascii.Error, ValueError):
            return None
        head = content[:HEAD_BYTES]
        mime = binary_type(head) or text_type(head)
        return (content, mime) if mime.startswith("image/") else None


@dataclass
class Unknown:
    """A block of some other type, which is shown as its JSON."""

    type: str
    value: Any


@dataclass
class Result:
    id: str
    parts: "list[Part]"
    failed: bool = False


@dataclass
class Call:
    id: str
    name: str
    arguments: Any
    result: Result | None = None

    def argument_texts(self) -> list[tuple[str, str]]:
        """Each argument's name and text. What is not plainly an object is one text with no name."""
        arguments = self.arguments
        if isinstance(arguments, str):
            arguments = _exactly(arguments)
        if not isinstance(arguments, dict):
            whole = "" if arguments is None else as_text(self.arguments)
            return [("", whole)] if whole else []
        # Code and prose read best as they are. A short text keeps the quotes that tell 5 from "5".
        return [
            (name, value if isinstance(value, str) and _is_prose(value) else indented(value))
            for name, value in arguments.items()
        ]


Part = Words | Image | Unknown | Call | Result


@dataclass
class Turn:
    role: str
    name: str = ""
    parts: list[Part] = field(default_factory=list)
    details: Details = field(default_factory=list)


def indented(value: Any) -> str:
    """JSON on one line if it is short, and otherwise on several."""
    if len(short := json_text(value, spaced=True)) <= 80:
        return short
    try:
        return json.dumps(value, indent=2, ensure_ascii=False)
    except ValueError:  # an integer of thousands of digits
        return short


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else indented(value)


def _is_prose(text: str) -> bool:
    return "\n" in text or len(text) > 80


def _exactly(text: str) -> Any:
    """The value of JSON text, or the text itself if reading it would round or drop anything."""

    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("A key is repeated.")
        return found

    def number(digits: str) -> float:
        if Decimal(repr(value := float(digits))) != Decimal(digits):
            raise ValueError("No float holds it.")
        return value

    try:
        value = json.loads(text, object_pairs_hook=members, parse_float=number, parse_constant=int)
    except (ValueError, ArithmeticError, RecursionError):
        return text
    return value if isinstance(value, dict) and text.count("[") + text.count("{") < 200 else text

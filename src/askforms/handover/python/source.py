"""Values and calls as Python source, laid out as `ruff format` would leave it."""

import dataclasses
import datetime as dt
import decimal
import math
import re
import textwrap
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from askforms.core.values.widths import width_of

#: What is on one line fits a formatter's usual width, and what is split does not fit ours. With a
#: comma after each last entry, the layout then holds at both.
_NARROW, _WIDE = 88, 100
_INDENT = "    "


@dataclasses.dataclass(frozen=True)
class Name:
    """A variable, or other code of our own."""

    code: str


@dataclasses.dataclass
class Called:
    function: str
    args: list[Any] = dataclasses.field(default_factory=list)
    keywords: dict[str, Any] = dataclasses.field(default_factory=dict)
    #: To go above it, where it is an entry of a list.
    comments: list[str] = dataclasses.field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class Remark:
    """A comment in the place of an entry."""

    comments: list[str]


class Printer:
    def __init__(self) -> None:
        #: The import statements that what has been printed needs.
        self.imports: set[str] = set()

    def assignment(self, name: str, value: Any) -> str:
        if isinstance(value, str) and "\n" in value.rstrip("\n"):
            return f"{name} = {_block(value)}"
        return "\n".join(self._lines(value, f"{name} = ", "", ""))

    def fits(self, value: Any, room: int) -> bool:
        return self._flat(value, room) is not None

    def _lines(self, value: Any, head: str, tail: str, indent: str) -> Iterator[str]:
        start = indent + head
        if (flat := self._flat(value, _NARROW - width_of(start + tail))) is not None:
            yield start + flat + tail
        elif (brackets := self._brackets(value)) is not None and brackets[1]:
            opening, entries, closing = brackets
            yield start + opening
            for label, entry in entries:
                for comment in getattr(entry, "comments", ()):
                    yield from comment_lines(comment, indent + _INDENT)
                if not isinstance(entry, Remark):
                    yield from self._lines(entry, label, ",", indent + _INDENT)
            yield indent + closing + tail
        elif isinstance(value, str) and _needs_lines(value, head, tail, indent):
            yield start + "("
            yield from (indent + _INDENT + piece for piece in _pieces(value, len(indent) + 4))
            yield f"{indent}){tail}"
        else:
            yield start + self._whole(value) + tail

    def _whole(self, value: Any) -> str:
        return self._flat(value, math.inf) or ""

    def _flat(self, value: Any, room: float) -> str | None:
        """On one line, if that fits. It gives up as soon as it cannot."""
        if (brackets := self._brackets(value)) is None:
            if isinstance(value, str) and len(value) > room:
                return None
            text = self._atom(value)
            return text if width_of(text) <= room else None
        opening, entries, closing = brackets
        room -= len(opening + closing)
        parts = []
        for label, entry in entries:
            room -= width_of(label)
            if getattr(entry, "comments", ()) or (part := self._flat(entry, room)) is None:
                return None
            parts.append(label + part)
            room -= width_of(part) + 2
        return opening + ", ".join(parts) + closing if parts or room >= 0 else None

    def _brackets(self, value: Any) -> tuple[str, list[tuple[str, Any]], str] | None:
        if isinstance(value, list | tuple):
            return "[", [("", entry) for entry in value], "]"
        if isinstance(value, dict):
            return "{", [(f"{self._whole(key)}: ", entry) for key, entry in value.items()], "}"
        if (call := self._call(value)) is None:
            return None
        named = [(f"{name}=", entry) for name, entry in call.keywords.items()]
        return f"{call.function}(", [("", entry) for entry in call.args] + named, ")"

    def _call(self, value: Any) -> Called | None:
        if isinstance(value, PurePath):
            self.imports.add("from pathlib import Path")
            return Called("Path", [value.as_posix()])
        if isinstance(value, float) and not math.isfinite(value):
            return Called("float", [str(float(value))])
        if isinstance(value, decimal.Decimal):
            self.imports.add("from decimal import Decimal")
            return Called("Decimal", [str(value)])
        if not isinstance(value, dt.date | dt.time | dt.timedelta):
            return value if isinstance(value, Called) else None
        self.imports.add("import datetime as dt")
        if isinstance(value, dt.timedelta):
            parts = {name: getattr(value, name) for name in ("days", "seconds", "microseconds")}
            return Called("dt.timedelta", [], {name: n for name, n in parts.items() if n})
        kind = next(one for one in (dt.datetime, dt.date, dt.time) if isinstance(value, one))
        return Called(f"dt.{kind.__name__}.fromisoformat", [value.isoformat()])

    def _atom(self, value: Any) -> str:
        if isinstance(value, Name):
            return value.code
        if isinstance(value, str):
            return literal(value)
        if isinstance(value, bytes):
            return "b" + _quoted(value.decode("latin-1"), only_ascii=True)
        if value is None or isinstance(value, bool):
            return str(value)
        # Never the value's own `repr`, which a subclass could make anything.
        return (
            int.__repr__(value) if isinstance(value, int) else repr(float(value)).replace("+", "")
        )


def is_writable(value: object) -> bool:
    """Whether a `Printer` can write a value of the caller's."""
    if isinstance(value, dict):
        return all(map(is_writable, [*value, *value.values()]))
    if isinstance(value, list):
        return all(map(is_writable, value))
    kinds = (str, bytes, int, float, decimal.Decimal, dt.date, dt.time, dt.timedelta, PurePath)
    return value is None or isinstance(value, kinds)


def comment_lines(text: str, indent: str = "") -> list[str]:
    start = f"{indent}# "
    return [start + line for line in textwrap.wrap(_visible(text), max(_NARROW - len(start), 40))]


def literal(text: str) -> str:
    r"""
    >>> print(literal(r"\alpha"), literal('say "hi"'), literal("a\nb"))
    r"\alpha" 'say "hi"' "a\nb"
    """
    if "\\" in text and text.isprintable() and not text.endswith("\\"):
        for quote in "\"'":
            if quote not in text:
                return f"r{quote}{text}{quote}"
    return _quoted(text)


def _quoted(text: str, *, only_ascii: bool = False) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return quote + _visible(escaped, only_ascii=only_ascii) + quote


def _visible(text: str, *, only_ascii: bool = False) -> str:
    def is_plain(part: str) -> bool:
        return part.isprintable() and (part.isascii() or not only_ascii)

    return text if is_plain(text) else "".join(c if is_plain(c) else ascii(c)[1:-1] for c in text)


def _needs_lines(text: str, head: str, tail: str, indent: str) -> bool:
    is_named_entry = bool(head and indent)
    beside = head + tail if is_named_entry else _INDENT
    return width_of(indent + beside + literal(text)) > _WIDE


def _pieces(text: str, indent: int) -> list[str]:
    """The literals of a text that no line can hold, split after its line breaks and its spaces."""
    if indent + width_of(literal(text)) <= _WIDE:
        return [literal(text)]
    return [literal(piece) for piece in _wrapped(text, max(_NARROW - indent - 3, 30))]


def _wrapped(text: str, room: int) -> list[str]:
    pieces, used = [""], 0
    for word in re.findall(r"[^ \n]{1,30}[ \n]?|[ \n]", text):
        width = width_of(_quoted(word)) - 2
        if pieces[-1].endswith("\n") or (used and used + width > room):
            pieces.append("")
            used = 0
        pieces[-1] += word
        used += width
    return pieces


def _block(text: str) -> str:
    """Text of several lines, between triple quotes."""
    lines = text.split("\n")
    is_short = width_of(lines[0]) <= _WIDE - 30 and all(width_of(n) <= _WIDE - 3 for n in lines)
    is_plain = all(map(str.isprintable, lines)) and '"""' not in text and text[-1] not in '\\"'
    if "\\" in text and is_short and is_plain:
        return f'r"""{text}"""'
    written = []
    for line in lines:
        parts = _wrapped(line, _NARROW) if width_of(line) > _WIDE - 4 else [line]
        joined = "\\\n".join(_visible(part.replace("\\", "\\\\")) for part in parts)
        # An editor would strip a space at the end of a line, which in a patch is part of it.
        written.append(re.sub(r" \Z", r"\\x20", joined))
    body = re.sub(r'"(?=""|"?\Z)', r'\\"', "\n".join(written))
    return f'"""\\\n{body}"""'

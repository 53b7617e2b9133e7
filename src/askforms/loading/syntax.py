"""What the JSON and YAML readers have in common."""

import codecs
import json
import re

CURLY_QUOTES = "“”„‘’"
CONFLICT = "This is a git conflict marker. Resolve the conflict"
FENCE = "This is a Markdown code fence. Remove its line"


class ParseError(ValueError):
    """Text cannot be read as JSON or YAML. `line` and `column` count from 1."""

    def __init__(self, reason: str, line: int, column: int) -> None:
        super().__init__(reason, line, column)
        self.reason, self.line, self.column = reason, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.reason}"


def error_at(text: str, index: int, reason: str) -> ParseError:
    """The error for the character at `index`."""
    return ParseError(reason, text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index))


def repeated_key(key: str, first_line: int) -> str:
    """Why a key cannot come again."""
    return f"The key {json.dumps(key)} is already on line {first_line}. Remove or rename one"


def too_deep(limit: int) -> str:
    """Why a list or object cannot open here."""
    return f"Lists and objects are nested more than {limit} deep"


def decode(raw: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte-order mark."""
    encoding = json.detect_encoding(raw)
    if encoding == "utf-8-sig":
        raw, encoding = raw.removeprefix(codecs.BOM_UTF8), "utf-8"
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        before = raw[: error.start].decode(encoding, "replace")
    # A file with some valid UTF-8 in it is damaged, and Windows-1252 would garble that part.
    if encoding == "utf-8" and raw.decode("utf-8", "ignore").isascii():
        text = raw.decode("cp1252", "replace")
        if not re.search("[\0\ufffd]", text):
            return text
    reason = "The file is not text in one known encoding. Save it as UTF-8"
    raise error_at(before, len(before), reason)

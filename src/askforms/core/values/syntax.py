"""What the JSON and YAML readers have in common."""

import json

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

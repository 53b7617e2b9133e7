"""A choice for each row as the page holds it: one character per row. See js/src/kit/marks.ts."""

from typing import Any

UNMARKED = -1
_FIRST = ord("0")


def mark(choice: int) -> str:
    return chr(_FIRST + choice)


def marks_of(choices: list[int], kinds: int) -> dict[str, Any]:
    marks = "".join(map(mark, choices))
    return {"marks": marks, "counts": [marks.count(mark(kind)) for kind in range(kinds)]}


def is_plain(value: object) -> bool:
    """Whether a list is an answer, such as a remembered one, and not yet as the page holds it."""
    return isinstance(value, list) and not any(isinstance(one, int) for one in value)

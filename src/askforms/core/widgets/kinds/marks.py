"""A choice for each row as the page holds it: a character each. See js/src/kit/list/marks.ts."""

from typing import Any

UNMARKED = -1
_FIRST = ord("0")


def mark(choice: int) -> str:
    return chr(_FIRST + choice)


def marks_of(choices: list[int], kinds: int) -> dict[str, Any]:
    marks = "".join(map(mark, choices))
    return {"marks": marks, "counts": [marks.count(mark(kind)) for kind in range(kinds)]}


def choices_in(held: object, rows: int, kinds: int) -> list[int] | None:
    """Each row's choice, or `None` if `held` is not marks that fit these rows and choices."""
    marks = held.get("marks") if isinstance(held, dict) else None
    if not isinstance(marks, str) or len(marks) != rows:
        return None
    choices = [ord(one) - _FIRST for one in marks]
    return choices if all(UNMARKED <= choice < kinds for choice in set(choices)) else None


def is_plain(value: object) -> bool:
    """Whether a list is an answer, such as a remembered one, and not yet as the page holds it."""
    return isinstance(value, list) and not any(isinstance(one, int) for one in value)

"""Problems on their way to a page."""

from typing import Any

from askforms.core import Ask, Problem
from askforms.core.gates.answer_check import location_of
from askforms.page.view import sendable

#: The page shows a few problems per field and marks the rows of the others.
MOST_PROBLEMS = 500


def placed_problems(ask: Ask, problems: list[Problem]) -> list[dict[str, Any]]:
    """Problems as the page takes them, each with its field."""
    by_field: dict[str, list[dict[str, Any]]] = {}
    for problem in problems:
        location = location_of(ask, problem)
        field = str(location[0]) if location else ""
        listed = by_field.setdefault(field, [])
        if len(listed) < MOST_PROBLEMS:
            keys = {"path": problem.path, "code": problem.code, "message": problem.text(ask.locale)}
            listed.append(sendable({"field": field, "location": list(location), **keys}))
        else:
            listed[-1]["more"] = listed[-1].get("more", 0) + 1
    return [problem for listed in by_field.values() for problem in listed]

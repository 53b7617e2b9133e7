"""What a page may say about an ask. Anything else that it sends is ignored."""

from collections.abc import Callable, Mapping
from typing import Any

from askforms.core import Ask, Problem, field_of
from askforms.page.files import read_chunk
from askforms.page.view import read_answer, sendable
from askforms.pending import Pending

#: The page shows a few problems per field and marks the rows of the others.
MOST_PROBLEMS = 500

#: By the message's `kind`. Each returns a binary buffer, or raises `ValueError` to say why not.
REQUESTS: dict[str, Callable[[Ask, Mapping[str, Any]], bytes]] = {"file": read_chunk}


class Attempts:
    """Hands each submitted answer to the ask, once however often it is delivered."""

    def __init__(self, pending: Pending) -> None:
        self._pending = pending
        self._replies: dict[tuple[int, int], dict[str, Any]] = {}

    def judge(self, attempt: object, sent: object) -> dict[str, Any]:
        """The reply to one attempt."""
        number = attempt if type(attempt) is int else None
        # Two pages may count alike, so the number alone does not tell a repeat.
        key = None if number is None else (number, hash(repr(sent)))
        if key in self._replies:
            return self._replies[key]
        problems = self._pending.submit(read_answer(self._pending.ask, sent))
        reply = {"attempt": number, "problems": sendable(self._placed(problems))}
        if key is not None:
            self._replies[key] = reply
        return reply

    def _placed(self, problems: list[Problem]) -> list[dict[str, str]]:
        by_field: dict[str, list[dict[str, str]]] = {}
        for problem in problems:
            field = field_of(self._pending.ask, problem.path) or ""
            listed = by_field.setdefault(field, [])
            if len(listed) < MOST_PROBLEMS:
                listed.append({"field": field, "path": problem.path, "message": problem.message})
        return [problem for listed in by_field.values() for problem in listed]


def respond(ask: Ask, request: Mapping[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    """The response to a message whose kind is in `REQUESTS`, and its buffers."""
    asked = request.get("id")
    response = {"kind": "response", "id": asked if type(asked) is int else None}
    try:
        return response, [REQUESTS[request["kind"]](ask, request)]
    except ValueError as error:
        return {**response, "error": str(error)}, []

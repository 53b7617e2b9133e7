"""What a form with steps asks before Submit: what is wrong so far, and the answers in words."""

import json
from collections.abc import Mapping
from typing import Any

from askforms.core import Ask, Collected, collect_answer, field_of, when_holds
from askforms.page.maths import maths_view
from askforms.page.problems import placed_problems
from askforms.page.receipt.answers import answer_entry
from askforms.page.receipt.lines import Line
from askforms.page.view import read_answer, sendable

#: The name of the `widget` request.
CHECK = "check"


def check_so_far(ask: Ask, arguments: Mapping[str, object]) -> bytes:
    """Gate 3 on the whole `answer`, as JSON. Nothing is submitted, and no `check` is called."""
    collected = collect_answer(ask, read_answer(ask, arguments.get("answer")))
    said: dict[str, Any] = {"problems": placed_problems(ask, collected.problems)}
    if arguments.get("words") is True:
        said["words"] = {name: _worded(line) for name, line in answer_lines(ask, collected).items()}
    return json.dumps(sendable(said)).encode()


def answer_lines(ask: Ask, collected: Collected) -> dict[str, Line]:
    """Each visible field that has no problem, in words. Secrets are masked."""
    faulty, values = {field_of(ask, problem) for problem in collected.problems}, collected.values
    return {
        name: answer_entry(ask, entry, entry.label, values.get(name))
        for name, entry in ask.inputs.items()
        if faulty.isdisjoint([name, None]) and when_holds(entry.when, values)
    }


def _worded(line: Line) -> dict[str, Any]:
    own = {key: getattr(line, key) for key in ("rest", "more", "faint", "mono", "pictures")}
    return {"text": "\n".join(line.lines), **own, **maths_view(*line.prose)}

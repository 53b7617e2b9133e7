"""What the tabs beside the form say: an answer as Python shows it, or why there is none."""

import pprint
from collections.abc import Mapping
from typing import Any

from askforms.answer import MASK
from askforms.core import AnswerError, Ask, AskError, auto_answer, collect_answer
from askforms.core.render.escape import one_line
from askforms.core.text.typed_line import assumptions
from askforms.pending import Pending
from askforms.surfaces.script import submit_line

#: `python` is a value or an exception. `problems` is why an answer was refused.
Outcome = dict[str, Any]


def outcome_of(pending: Pending) -> Outcome:
    """What a settled ask gives the code that waits for it."""
    try:
        return _accepted(pending.ask, pending.result())
    except AnswerError as error:
        return {"problems": [problem.message for problem in error.problems]}
    except AskError as error:
        reason = getattr(error, "reason", None)
        return {"python": f"raise {type(error).__name__}({repr(reason) if reason else ''})"}


def typed(ask: Ask, line: str) -> Outcome:
    """What a line typed on a text surface comes to."""
    pending = Pending(ask)
    submit_line(pending, line)
    outcome = outcome_of(pending)
    if "python" in outcome:
        notes = [f"# {one_line(note)}" for note in assumptions(line, ask)]
        outcome["python"] = "\n".join([*notes, outcome["python"]])
    return outcome


def automatic(ask: Ask) -> Outcome:
    """What a run with nobody there would answer."""
    collected = collect_answer(ask, auto_answer(ask))
    if collected.problems:
        return {"problems": [problem.message for problem in collected.problems]}
    return _accepted(ask, collected.values)


def _accepted(ask: Ask, values: Mapping[str, Any]) -> Outcome:
    shown = ask.concealed(values, MASK)
    try:
        return {"python": pprint.pformat(shown, width=56, sort_dicts=False)}
    except ValueError as error:  # An integer too long to print.
        return {"problems": [str(error)]}

"""Script the person, to test code that asks."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from askforms.core import Ask
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.pending import Pending
from askforms.scripting import submit_dict, submit_line
from askforms.surfaces.choosing import providers

__all__ = ["answering"]

_Scripted = Mapping[str, Any] | str | BaseException


@contextlib.contextmanager
def answering(*answers: _Scripted) -> Iterator[list[Ask]]:
    """Answer the asks made inside the block, in order, from any thread or task.

    Each answer is a dict of values, a typed line such as `"verdict=approve | budget=20"`, or an
    exception such as `Declined("too risky")` or `AskTimeout()`. The target of `with` lists the
    asks that were made.

    Raises:
        AnswerError: From `ask`, if the form or its `check` refuses the answer.
        AssertionError: If an ask finds no answer left, or answers are left at the end.

    >>> from askforms import ask, ui
    >>> with answering("verdict=approve") as asked:
    ...     ask([ui.select("verdict", ["approve", "reject"])], title="Apply this patch?")
    {'verdict': 'approve'}
    >>> asked[0].title
    'Apply this patch?'
    """
    for answer in answers:
        if not isinstance(answer, Mapping | str | BaseException):
            raise TypeError(
                "Each answer must be a dict, a typed line or an exception such as Declined(), not "
                f"a {type(answer).__name__}. For a list of answers, write answering(*answers)."
            )
    script = _Script(answers)

    def provide() -> _Script:
        return script

    providers.append(provide)
    try:
        yield script.asked
    finally:
        providers.remove(provide)
    script.verify()


class _Script:
    """The surface that plays the answers."""

    def __init__(self, answers: tuple[_Scripted, ...]) -> None:
        self.asked: list[Ask] = []
        self._answers = answers
        self._remembered = 0
        self._lock = threading.Lock()

    def wait(self, pending: Pending) -> None:
        with self._lock:
            if pending.status != "open":
                self._remembered += pending.recalled is not None
                return
            position = len(self.asked)
            self.asked.append(pending.ask)
        if position >= len(self._answers):
            pending.close(self._unanswered(position))
            return
        match self._answers[position]:
            case str(line):
                submit_line(pending, line)
            case Declined(reason=reason):
                pending.decline(reason)
            case AskTimeout() | NobodyThere() as error:
                pending.give_up(error)
            case BaseException() as error:
                pending.close(error)
            case values:
                submit_dict(pending, values)

    async def wait_async(self, pending: Pending) -> None:
        self.wait(pending)

    def verify(self) -> None:
        """Raise unless there were as many asks as answers."""
        given, used = len(self._answers), len(self.asked)
        if used > given:
            raise self._unanswered(given)
        if used < given:
            titles = ", ".join(repr(ask.title) for ask in self.asked[-5:])
            message = f"Only {used} of {given} scripted answers were used."
            message += f" Last asked: {titles}." if titles else " Nothing was asked."
            if self._remembered:
                message += (
                    f" {self._remembered} came from the store of remembered answers instead: "
                    "set ASKFORMS_ANSWERS to a temporary file."
                )
            raise AssertionError(message)

    def _unanswered(self, position: int) -> AssertionError:
        ask = self.asked[position]
        return AssertionError(
            f"Ask {position + 1}, {ask.title!r}, has no scripted answer: answering() was given "
            f"{len(self._answers)}. Its fields are {list(ask.inputs)}."
        )

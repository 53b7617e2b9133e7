"""Script the person, to test code that asks."""

import contextlib
from collections.abc import Iterator, Mapping

from askforms.core import Ask
from askforms.surfaces.script import Scripted, ScriptSurface
from askforms.surfaces.select import providers

__all__ = ["answering"]


@contextlib.contextmanager
def answering(*answers: Scripted) -> Iterator[list[Ask]]:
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
    script = ScriptSurface(answers)

    def provide() -> ScriptSurface:
        return script

    providers.append(provide)
    try:
        yield script.asked
    finally:
        providers.remove(provide)
    script.verify()

"""Run the asker's own `check` on values that passed gate 3."""

import contextlib
import copy
import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from askforms.answer import MASK, Answer
from askforms.core import Ask, Problem

Check = Callable[[Any], str | Mapping[str, str | None] | None]


def run_check(check: Check, answer: Answer, ask: Ask) -> list[Problem]:
    """The problems that `check` finds. What it raises goes on, with the values attached."""
    try:
        # A copy, so that a check cannot change what the person gave.
        messages = read_messages(check(copy.deepcopy(answer)))
    except Exception as error:
        _attach(answer, error)
        raise
    secrets = [answer[field] for field in ask.secret_fields if field in answer]
    return [Problem(field, "check", _masked(text, secrets)) for field, text in messages.items()]


def read_messages(result: object) -> dict[str, str]:
    """What a check returned, by field. A message about the whole form has the field `""`."""
    if result is None:
        return {}
    messages: Mapping[Any, Any] = result if isinstance(result, Mapping) else {"": result}
    if all(text is None or isinstance(text, str) for text in messages.values()):
        return {str(field): text for field, text in messages.items() if text}
    if inspect.iscoroutine(result):
        result.close()
        raise TypeError("check must be a plain function. Write it with def, not async def.")
    raise TypeError(
        "check must return None to accept the answer, or a message or {field: message} to refuse "
        f"it. It returned a {type(result).__name__} that is none of these."
    )


def _attach(answer: Answer, error: Exception) -> None:
    with contextlib.suppress(AttributeError):
        if not hasattr(error, "values"):
            error.values = answer  # type: ignore[attr-defined]
    shown = textwrap.shorten(repr(answer)[:4000], 1000, placeholder=" …")
    error.add_note(f"Raised by check, which closed the form. The error's .values holds {shown}")


def _masked(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(repr(secret)[1:-1], MASK).replace(secret, MASK)
    return text

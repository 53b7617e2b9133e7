"""Run the asker's own `check` on values that passed gate 3."""

import contextlib
import copy
import inspect
import itertools
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from askforms.answer import MASK, Answer
from askforms.core import Ask, Problem
from askforms.core.messages.message import Message
from askforms.core.messages.wording import path_text
from askforms.tracebacks import masked_error

Check = Callable[[Any], str | Mapping[Any, str | Message | None] | None]

# Libraries cut long values short in their messages. So many characters still count as the secret.
_PIECE = 8


def run_check(check: Check, answer: Answer, ask: Ask) -> list[Problem] | Exception:
    """The problems that `check` finds; or what it raises, with no secret and with the values."""
    secrets = ask.secrets_in(answer)
    try:
        # A copy, so that a check cannot change what the person gave.
        messages = read_messages(check(copy.deepcopy(answer)))
    except Exception as raised:
        error = raised
        if ask.secret_fields and raised.__traceback__ is not None:
            # Less this frame, which is still running, so that its variables cannot be cleared.
            raised.with_traceback(raised.__traceback__.tb_next)
            error = masked_error(raised, lambda text: masked(text, secrets))
        attach_answer(error, answer)
        return error
    return [
        Problem(field, "check", masked(said, secrets))
        if isinstance(said, str)
        else Problem.of(
            (field,) if field else (), "check", said.masked(partial(masked, secrets=secrets))
        )
        for field, said in messages.items()
    ]


def read_messages(result: object) -> dict[str, str | Message]:
    """What a check returned, by field. A message about the whole form has the field `""`."""
    if result is None:
        return {}
    messages: Mapping[Any, Any] = result if isinstance(result, Mapping) else {"": result}
    if all(text is None or isinstance(text, str | Message) for text in messages.values()):
        return {_path(field): text for field, text in messages.items() if text}
    if inspect.iscoroutine(result):
        result.close()
        raise TypeError("check must be a plain function. Write it with def, not async def.")
    raise TypeError(
        "check must return None to accept the answer, or a message or {field: message} to refuse "
        f"it. It returned a {type(result).__name__} that is none of these."
    )


def _path(field: object) -> str:
    return path_text(field) if isinstance(field, tuple) else str(field)


def attach_answer(error: BaseException, answer: Answer) -> None:
    """Let the answer ride on an error that came after Submit, so that it is not lost."""
    if getattr(error, "values", None) is answer:
        return
    where = "The answer was"
    with contextlib.suppress(AttributeError):
        if not hasattr(error, "values"):
            error.values = answer  # type: ignore[attr-defined]
            where = "The error's .values holds"
    shown = textwrap.shorten(repr(answer)[:4000], 1000, placeholder=" …")
    with contextlib.suppress(AttributeError):  # It may be a frozen dataclass.
        error.add_note(f"Raised after the form was submitted, which closed it. {where} {shown}")


def masked(text: str, secrets: Iterable[str]) -> str:
    """`text` without the secrets: as typed or quoted, in any case, whole or cut short."""
    pieces = {
        spelling[start : start + _PIECE]
        for secret in secrets
        for spelling in (secret, secret.strip(), repr(secret)[1:-1], repr(_utf8(secret))[2:-1])
        for start in range(max(1, len(spelling) - _PIECE + 1))
    }
    pieces = {_folded(piece) for piece in pieces if piece.strip()}
    folded, lengths = _folded(text), {len(piece) for piece in pieces}
    hidden = {
        position
        for length in lengths
        for start in range(len(text) - length + 1)
        if folded[start : start + length] in pieces
        for position in range(start, start + length)
    }
    runs = itertools.groupby(enumerate(text), lambda entry: entry[0] in hidden)
    return "".join(MASK if hide else "".join(c for _, c in run) for hide, run in runs)


def _folded(text: str) -> str:
    return "".join(character.lower()[0] for character in text)  # Each keeps its position.


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")

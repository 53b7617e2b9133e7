"""How an ask ended, in words."""

import asyncio
import concurrent.futures

from askforms.answer import Answer
from askforms.core import AnswerError, AskError
from askforms.core.values.text import cut
from askforms.errors import AskTimeout, Declined, Dismissed, NobodyThere
from askforms.page.receipt.sheet import Ending
from askforms.pending import Pending, Recalled

_CANCELLED = Ending("Cancelled", "plain", "The code that asked stopped waiting.")
# The first that fits. No error's own message is shown, since it may quote a secret.
_ERRORS: dict[type[BaseException], Ending] = {
    AskTimeout: Ending("Timed out", "warn", "Time ran out before it was answered."),
    NobodyThere: Ending("Nobody there", "warn", "Nobody was there to answer."),
    Dismissed: Ending("Cancelled", "plain", "It was cancelled without an answer."),
    KeyboardInterrupt: Ending("Interrupted", "plain", "The cell was stopped before an answer."),
    asyncio.CancelledError: _CANCELLED,
    concurrent.futures.CancelledError: _CANCELLED,
    AnswerError: Ending("Refused", "bad", "No person answered, and the form refused the values."),
    AskError: Ending("Closed", "plain", "It was closed before it was answered."),
}


def values_of(pending: Pending) -> Answer | None:
    """The accepted values, or else those on which `check` raised."""
    values = getattr(pending.error, "values", pending.answer)
    return values if isinstance(values, Answer) else None


def ending_of(pending: Pending) -> Ending:
    if pending.answer is not None:
        return _answered(pending, pending.answer)
    error = pending.error
    if error is None:
        return Ending("Waiting", "plain")
    name = type(error).__name__
    if values_of(pending) is not None:
        return Ending("Check failed", "bad", f"The check raised {name}, so this was not accepted.")
    if isinstance(error, Declined):
        reason = f"Reason: {cut(error.reason, 500)}" if error.reason else "No reason was given."
        return Ending("Declined", "bad", reason)
    fitting = (ending for kind, ending in _ERRORS.items() if isinstance(error, kind))
    return next(fitting, Ending("Closed", "bad", f"{name} ended it before it was answered."))


def _answered(pending: Pending, answer: Answer) -> Ending:
    match answer.source:
        case "auto":
            cause = "Time ran out" if pending.time_left() == 0 else "Nobody was there"
            return Ending(
                "Automatic answer",
                "warn",
                f"{cause}, so no person chose these values.",
                tally="automatic",
            )
        case "script":
            return Ending(
                "Scripted answer", "info", "Code gave these values, not a person.", tally="scripted"
            )
        case "remembered":
            return _remembered(pending.recalled)
    return Ending("Answered", "ok")


def _remembered(recalled: Recalled | None) -> Ending:
    if recalled is None:
        return Ending("Remembered", "info", "This was answered earlier.")
    when = recalled.given_at.astimezone()
    detail = f"Answered on {when.day} {when:%b %Y at %H:%M %Z}."
    if recalled.legacy_encoding:
        detail += (
            f" Its line in the store is not Unicode, and was read as {recalled.legacy_encoding}."
        )
    detail += " To be asked again, run"
    return Ending("Remembered", "info", detail, code=recalled.how_to_forget)

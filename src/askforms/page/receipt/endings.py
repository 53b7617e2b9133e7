"""How an ask ended, in words."""

import asyncio
import concurrent.futures
from dataclasses import replace

from askforms.answer import Answer
from askforms.core import AnswerError, AskError
from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import Message, say
from askforms.core.values.text import cut
from askforms.errors import AskTimeout, Declined, Dismissed, NobodyThere
from askforms.page.receipt.sheet import Ending, Tone
from askforms.pending import Pending, Recalled

# The first that fits. No error's own message is shown, since it may quote a secret.
_ERRORS: dict[type[BaseException], tuple[str, Tone]] = {
    AskTimeout: ("timeout", "warn"),
    NobodyThere: ("nobody", "warn"),
    Dismissed: ("dismissed", "plain"),
    KeyboardInterrupt: ("interrupted", "plain"),
    asyncio.CancelledError: ("cancelled", "plain"),
    concurrent.futures.CancelledError: ("cancelled", "plain"),
    AnswerError: ("refused", "bad"),
    AskError: ("closed", "plain"),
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
        return _ending("waiting", "plain")
    name = type(error).__name__
    if values_of(pending) is not None:
        return _ending("check", "bad", say("ending.check.why", error=name))
    if isinstance(error, Declined):
        key = "ending.declined.why" if error.reason else "ending.declined.no-reason"
        ending = _ending("declined", "bad", say(key, reason=cut(error.reason or "", 500)))
        return _placed(ending, pending)
    for kind, (key, tone) in _ERRORS.items():
        if isinstance(error, kind):
            return _ending(key, tone, say(f"ending.{key}.why"))
    return _ending("closed", "bad", say("ending.closed.by", error=name))


def _ending(key: str, tone: Tone, detail: Message | None = None) -> Ending:
    return Ending(say(f"ending.{key}").text(), tone, detail.text() if detail else "")


def _answered(pending: Pending, answer: Answer) -> Ending:
    match answer.source:
        case "auto":
            why = say("ending.auto.timeout" if pending.time_left() == 0 else "ending.auto.nobody")
            return replace(_ending("auto", "warn", why), tally=say("ending.auto.tally").text())
        case "script":
            ending = _ending("script", "info", say("ending.script.why"))
            return replace(ending, tally=say("ending.script.tally").text())
        case "remembered":
            return _placed(_remembered(pending.recalled), pending)
    return _placed(_ending("answered", "ok"), pending)


def where_given(pending: Pending) -> Message | None:
    """Who answered or declined, if that was in the inbox."""
    if (by := pending.by if pending.answer is None else pending.answer.by) is not None:
        return say("ending.answered.by", name=cut(" ".join(by.split()), 200))
    return say("ending.answered.inbox") if pending.in_inbox else None


def _placed(ending: Ending, pending: Pending) -> Ending:
    if (where := where_given(pending)) is None:
        return ending
    return replace(ending, detail=f"{where.text()} {ending.detail}".strip())


def _remembered(recalled: Recalled | None) -> Ending:
    if recalled is None:
        return _ending("remembered", "info", say("ending.remembered.earlier"))
    when = recalled.given_at.astimezone()
    date = f"{when.day} {when:%b %Y}" if spoken() == ENGLISH else f"{when:%Y-%m-%d}"
    said = [say("ending.remembered.when", date=date, time=f"{when:%H:%M %Z}")]
    if recalled.legacy_encoding:
        said.append(say("ending.remembered.read-as", encoding=recalled.legacy_encoding))
    detail = say("sentences", sentences=(*said, say("ending.remembered.again")))
    return replace(_ending("remembered", "info", detail), code=recalled.how_to_forget)

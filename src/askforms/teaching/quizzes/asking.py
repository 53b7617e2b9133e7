"""Put the questions to a student, on whatever surface there is."""

import contextlib
import re
import time
from typing import Any

from askforms.asking import AskOptions, wait_for
from askforms.authoring.builders.displays import markdown
from askforms.authoring.compile import MAX_TITLE
from askforms.authoring.items import Item
from askforms.core import DataError, FormError
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.messages.message import say
from askforms.core.values.formulas import formulas_in
from askforms.errors import AskTimeout, Declined, NobodyThere, nobody_there
from askforms.opening import open_ask
from askforms.pending import Pending
from askforms.surfaces.remote.audience import Audience
from askforms.teaching.quizzes.questions import Question
from askforms.teaching.quizzes.sheet import question_sheet
from askforms.teaching.quizzes.tutor import QuestionTutor

_MARKDOWN = re.compile(r"[\n*_`\[\]\\<>|&~]|^(#|[-+] |\d+[.)] )")
_OPENING = ("agent", "submit", "locale", "check", "root")


def open_question(tutor: QuestionTutor, options: AskOptions, seed: str) -> Pending:
    """The question as an ask. One that is over has settled already."""
    progress, question = tutor.progress, tutor.progress.question
    offered = question.marking.offered(question.shuffle, f"{seed} {question.id}")
    passed: dict[str, Any] = {name: options.get(name) for name in _OPENING}
    with speaking(find_locale(options.get("locale"))):
        title, shown = _title_and_displays(question, options.get("title"))
        try:
            pending = open_ask([*shown, question.marking.item(offered)], title=title, **passed)
        except (FormError, DataError) as error:
            place = f"{question.call}: "
            raise type(error)([one.changed(prefix=place) for one in error.problems]) from None
    pending.tutor = tutor
    pending.own_receipt = lambda: question_sheet(pending, tutor, offered)
    pending.on_settled(tutor.hear_ending)
    if progress.is_over:
        pending.decline()
    return pending


def ask_in_turn(
    tutors: list[QuestionTutor],
    opened: list[Pending],
    options: AskOptions,
    seed: str,
    deadline: float | None,
) -> None:
    """Wait for each question. Once time is up or nobody is there, the rest are only shown."""
    audience = Audience.of(options.get("to"), options.get("notify"))
    ended: Exception | None = None
    for tutor, pending in zip(tutors, opened, strict=True):
        tutor.progress.started = time.monotonic()
        while True:
            if ended is not None:
                pending.close(ended)
            left = None if deadline is None else max(0, deadline - time.monotonic())
            was_open = pending.status == "open"
            try:
                wait_for(pending, timeout=left, unattended="raise", audience=audience)
            except Declined:
                pass
            except (AskTimeout, NobodyThere) as error:
                ended = error
            if was_open:  # One notice calls the student to the whole quiz.
                audience = Audience(audience.to, notify=())
            if tutor.progress.is_over or ended is not None:
                break
            pending = open_question(tutor, options, seed)


def show_blank(opened: list[Pending]) -> None:
    """For a notebook that is being published."""
    for pending in opened:
        pending.follow(lambda _: {})  # A live part may hold the plot.
        pending.close(nobody_there("the notebook is being run without a page"))
        with contextlib.suppress(NobodyThere):
            wait_for(pending)


def _title_and_displays(question: Question, title: str | None) -> tuple[str, list[Item]]:
    """A question of one plain line is the title, unless the caller has given one."""
    body = question.body
    if not isinstance(body, str):
        return title or say("quiz.title").text(), list(body)
    words = body
    for formula in formulas_in(body):
        words = words.replace(formula.source, "\n" if formula.display else "x")
    if title or len(body) > MAX_TITLE // 2 or _MARKDOWN.search(words):
        return title or say("quiz.title").text(), [markdown(body)]
    return body, []

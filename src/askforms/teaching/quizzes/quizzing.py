"""`quiz`: ask, mark at once, and keep the score."""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from askforms.annotating.people import login_name, who
from askforms.asking import AskOptions, seconds_of
from askforms.authoring.items import Item
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.messages.message import Message, say
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.pending import Pending, allows_auto
from askforms.store.location import check_key, usual_store
from askforms.store.series import SHARED_LOGINS
from askforms.surfaces import has_page
from askforms.surfaces.notebook.unwaited import Waiting, show_unwaited, waiting_here
from askforms.surfaces.select import choose_surface
from askforms.teaching.quizzes.asking import ask_in_turn, open_question, show_blank
from askforms.teaching.quizzes.progress import Gradebook, Progress
from askforms.teaching.quizzes.questions import questions_of
from askforms.teaching.quizzes.result import QuizResult
from askforms.teaching.quizzes.tutor import QuestionTutor
from askforms.tracebacks import short_traceback

__all__ = ["quiz"]

Questions = str | Item | Sequence[Item] | os.PathLike[str] | Sequence[Mapping[str, Any]]


@short_traceback
def quiz(
    question: Questions,
    options: Iterable[Any] | None = None,
    *,
    correct: Any = ...,
    tolerance: float = 0,
    ordered: bool = False,
    feedback: Mapping[Any, str] | str | None = None,
    explain: str | None = None,
    points: float = 1,
    tries: int | None = None,
    shuffle: bool = False,
    wait: bool = True,
    by: str | None = None,
    **keywords: Unpack[AskOptions],
) -> QuizResult:
    """Ask a question, or a file of them, and mark each try at once.

    Where nobody can answer, as under nbconvert, it shows the blank questions and returns.

    Args:
        question: Markdown, or `ui` displays. Or several questions, as a `Path` or a list of dicts
            with these keys and an optional `id`. The keywords are then their defaults.
        options: What there is to choose from.
        correct: One of `options`, or a list of them. Without options, a number, a text or a list
            of texts. Or a function from the answer to `True` or `False`.
        tolerance: How far a number may be from `correct`.
        ordered: Whether `correct` is an order, and not several choices.
        feedback: Markdown for each wrong answer that deserves some, or one text for any.
        explain: Markdown to show once the question is over.
        tries: How many the student has. Default: any number.
        shuffle: Whether to show the options in a random order.
        wait: With `False` the notebook goes on, and the result fills in as the student answers.
        by: The student's name, for `remember`. Default: the login name.
        keywords: Those of `ask`. `timeout` is for the whole quiz, and ends it with the score so
            far. No question is ever answered automatically.

    Raises:
        FormError: A question is broken. Nothing was shown.

    >>> from askforms import testing
    >>> with testing.answering({"answer": 2}, {"answer": 1}):
    ...     result = quiz("What is $2 - 1$?", [0, 1, 2], correct=1, tries=2)
    >>> result.score, [attempt["correct"] for attempt in result.attempts]
    (1, [False, True])
    """
    _check(keywords, by)
    defaults = {"options": options, "correct": correct, "feedback": feedback, "explain": explain}
    defaults |= {"tolerance": tolerance, "ordered": ordered, "points": points, "tries": tries}
    locale, timeout = find_locale(keywords.get("locale")), seconds_of(keywords.get("timeout"))
    deadline = None if timeout is None else time.monotonic() + timeout
    with speaking(locale):
        questions = questions_of(question, {**defaults, "shuffle": shuffle})
    surface = choose_surface()
    here = Waiting.ALWAYS if getattr(surface, "is_scripted", False) else waiting_here()
    waits = here is Waiting.ALWAYS or (here is Waiting.BY_CHOICE and wait)
    book = None
    # A publication must not show what its author once answered.
    if (key := keywords.get("remember")) is not None and here is not Waiting.NOBODY:
        with speaking(locale):
            name = by.strip() if by else _student(waits and has_page(surface), timeout)
        book = Gradebook(usual_store(), key, name)
    progress = [Progress(one, book) for one in questions]
    result, seed = QuizResult(progress), book.by if book else ""
    tutors = [QuestionTutor(one, result, n, len(progress)) for n, one in enumerate(progress, 1)]
    for one in progress:
        one.refresh()
    opened: list[Pending] = []
    try:
        opened += (open_question(tutor, keywords, seed) for tutor in tutors)
        if here is Waiting.NOBODY:
            show_blank(opened)
        elif waits:
            ask_in_turn(tutors, opened, keywords, seed, deadline)
        else:
            while opened:
                show_unwaited(opened.pop(0))
    finally:
        for pending in opened:
            pending.ask.discard()
    return result


def _check(keywords: AskOptions, by: object) -> None:
    if strangers := keywords.keys() - AskOptions.__annotations__.keys():
        raise TypeError(f"quiz() got an unexpected keyword argument {min(strangers)!r}")
    if by is not None and not (isinstance(by, str) and by.strip()):
        raise TypeError(f"quiz: by must be the student's name, and not {by!r}.")
    if (key := keywords.get("remember")) is not None:
        check_key(key)
    allows_auto(keywords.get("unattended"))


def _name_prompt(login: str) -> tuple[Message, Message]:
    return say("quiz.who"), say("quiz.name.help", login=login)


def _student(may_ask: bool, timeout: float | None) -> str:
    try:
        name = who(may_ask=may_ask, wording=_name_prompt, timeout=timeout)
    except (AskTimeout, Declined, NobodyThere):
        name = login_name()
    return (name in SHARED_LOGINS and os.environ.get("JUPYTERHUB_USER")) or name

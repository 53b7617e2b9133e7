"""One person's tries at one question, and their line in the store."""

import time
import warnings
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from askforms.store.answers_file import AnswersFile
from askforms.store.records import StoredAnswer
from askforms.teaching.quizzes.questions import Question


@dataclass(frozen=True)
class Gradebook:
    """Where tries are remembered, and whose they are."""

    store: AnswersFile
    key: str
    by: str


@dataclass(repr=False)
class Progress:
    """Each line that it stores holds all the tries so far, so the last one is enough."""

    question: Question
    book: Gradebook | None
    #: As the form holds them. Only the last can be right.
    answers: list[Any] = field(default_factory=list)
    correct: bool = False
    #: Once the right answer has been shown, no change to `tries` opens the question again.
    finished: bool = False
    #: Whether it was over in an earlier run.
    recalled: bool = False
    #: When the question came up.
    started: float = field(default_factory=time.monotonic)

    @property
    def tries_left(self) -> int | None:
        tries = self.question.tries
        return None if tries is None else max(0, tries - len(self.answers))

    @property
    def is_over(self) -> bool:
        return self.finished or self.tries_left == 0

    @property
    def score(self) -> float:
        """That of the best try."""
        marking, points = self.question.marking, self.question.points
        if self.correct or marking.kind != "several":
            return points if self.correct else 0
        return points * max(map(marking.credit, self.answers), default=0)

    def refresh(self) -> None:
        """Take in what the store has, from an earlier run or from another copy of the question."""
        if self.book is None:
            return
        try:
            line = self.book.store.find(self.book.key, self.question.fingerprint(self.book.by))
        except OSError as error:
            self._warn("read", error)
            return
        try:
            if line is not None:
                self._restore(line)
        except (KeyError, TypeError):
            self._warn("read", f"Its line about {self.question.id!r} has been changed")

    def add(self, answer: Any, correct: bool) -> None:
        self.answers, self.correct = [*self.answers, answer], correct
        self.finished = correct or self.tries_left == 0
        self._store()

    def finish(self) -> None:
        self.finished = True
        self._store()

    def _restore(self, line: StoredAnswer) -> None:
        values = line.values
        stored = [*values["wrong"], *[values["answer"]] * (values["correct"] is True)]
        answers = list(map(self.question.marking.recalled, stored))
        if not self.finished and len(answers) >= len(self.answers):
            self.answers, self.correct = answers, values["correct"] is True
            self.finished = bool(values["finished"])
            self.recalled = self.is_over

    def _store(self) -> None:
        if (book := self.book) is None:
            return
        question = self.question
        stored = list(map(question.marking.stored, self.answers))
        values = {
            "answer": stored[-1] if stored else None,
            "correct": self.correct,
            "score": self.score,
            "tries": len(stored),
            "wrong": stored[: len(stored) - self.correct],
            "finished": self.finished,
        }
        line = StoredAnswer(
            book.key,
            " ".join(str(question.id).split())[:120],
            question.fingerprint(book.by),
            datetime.now(UTC),
            values,
            id=question.id,
            by=book.by,
            seconds=round(time.monotonic() - self.started, 2),
        )
        try:
            book.store.append(line)
        except OSError as error:
            self._warn("written", error)

    def _warn(self, verb: str, cause: OSError | str) -> None:
        assert self.book is not None
        warnings.warn(
            f"remember={self.book.key!r}: {self.book.store.path} could not be {verb}, so the quiz "
            f"goes on without it. {getattr(cause, 'strerror', None) or cause}. ASKFORMS_ANSWERS "
            "can name another file.",
            RuntimeWarning,
            stacklevel=1,
        )

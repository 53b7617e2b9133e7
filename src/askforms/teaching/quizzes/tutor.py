"""Mark the tries at one question, and say how it stands."""

import threading

from askforms.answer import Answer
from askforms.core import Problem
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import Message, say
from askforms.pending import Pending
from askforms.teaching.quizzes.marking import FIELD
from askforms.teaching.quizzes.progress import Progress
from askforms.teaching.quizzes.result import QuizResult
from askforms.tutoring import TRY_AGAIN, Remark


class QuestionTutor:
    def __init__(self, progress: Progress, result: QuizResult, number: int, count: int) -> None:
        self.progress, self.result = progress, result
        self.number, self.count = number, count
        self._lock = threading.RLock()

    def mark(self, answer: Answer) -> list[Problem]:
        progress, given = self.progress, answer[FIELD]
        with self._lock:
            progress.refresh()
            if progress.is_over:
                return []
            try:
                credit = progress.question.marking.credit(given)
            except Exception as error:
                if answer.source == "script":
                    raise
                # Only the type, since the message of a teacher's function may quote the answer.
                unread = say("quiz.unmarked", error=type(error).__name__)
                return [Problem.of((FIELD,), "check", unread)]
            progress.add(given, credit == 1)
            self.result._note_new_tries()
            # A script gives one answer to each ask, so its next try needs a new one.
            if progress.is_over or answer.source == "script":
                return []
            note, heading, _, text, _ = self.remark()
            parts = tuple(filter(None, [heading, text, note]))
            return [Problem.of((), TRY_AGAIN, say("sentences", sentences=parts))]

    def hear_ending(self, pending: Pending) -> None:
        """Skip ends a question for good, as does a lowered `tries`, since its answer is shown."""
        with self._lock:
            if pending.status == "declined":
                self.progress.refresh()
                if not self.progress.finished:
                    self.progress.finish()

    def remark(self) -> Remark:
        progress = self.progress
        tries, notes = len(progress.answers), " · ".join(note.text() for note in self._notes())
        if progress.correct:
            return Remark(notes, say("quiz.correct").text(), "ok", self.feedback(), tries)
        if progress.is_over and progress.tries_left != 0:
            return Remark(notes, say("quiz.skipped").text(), "plain", "", tries)
        if not tries:
            return Remark(notes)
        marking = progress.question.marking
        partly = marking.kind == "several" and marking.credit(progress.answers[-1]) > 0
        heading = say("quiz.partly" if partly else "quiz.not-quite").text()
        return Remark(notes, heading, "warn", self.feedback(), tries)

    def feedback(self) -> str:
        """On the last try. Until the end, none that would confirm one of several ticks."""
        progress, marking = self.progress, self.progress.question.marking
        return "\n\n".join(
            text
            for answer, text in progress.question.feedback
            if (
                not progress.correct
                if answer is None
                else marking.matches(progress.answers[-1], answer)
                and (progress.is_over or answer not in marking.right)
            )
        )

    def right_answer(self) -> list[str]:
        """A line for each part. Nothing, where the teacher's own function marks."""
        marking = self.progress.question.marking
        if marking.kind == "number" and marking.tolerance and marking.right:
            return [f"{_number(one)} ± {_number(marking.tolerance)}" for one in marking.right]
        return self.lines_of(list(marking.right[: 1 if marking.kind == "text" else None]))

    def lines_of(self, answer: object) -> list[str]:
        parts = answer if isinstance(answer, list) else [answer]
        kind = self.progress.question.marking.kind
        if kind == "order":
            return [f"{number}. {part}" for number, part in enumerate(parts, 1)]
        return list(map(_number if kind == "number" else str, parts))

    def final_score(self) -> Message | None:
        """That of a whole quiz, for the question that ends it. On a rerun that is the last."""
        ends_it = not self.progress.recalled or self.number == self.count
        if self.count > 1 and ends_it and all(one.is_over for one in self.result._progress):
            return _scored(self.result.score, self.result.total)
        return None

    def _notes(self) -> list[Message]:
        progress, points = self.progress, self.progress.question.points
        tries, left = len(progress.answers), progress.tries_left
        notes = [say("quiz.place", number=self.number, total=self.count)] * (self.count > 1)
        if progress.is_over:
            notes.append(_scored(progress.score, points))
            return notes + [say("quiz.tries", count=tries)] * (tries > 1)
        notes += [say("quiz.points", count=points)] * (points != 1)
        if left is not None:
            return [*notes, say("quiz.tries-left", count=left)]
        return notes + [say("quiz.tries", count=tries)] * (tries > 0)


def _scored(score: float, total: float) -> Message:
    score, total = (int(n) if n == int(n) else round(n, 2) for n in (score, total))
    return say("quiz.scored", score=score, count=total)


def _number(number: object) -> str:
    return spoken().notation.written(f"{number:.12g}" if isinstance(number, float) else str(number))

"""What `quiz` returns."""

from typing import Any, TypedDict

from askforms.teaching.quizzes.progress import Progress


class Attempt(TypedDict):
    question: str | int
    answer: Any
    correct: bool


class QuizResult:
    """How the student has done. With `wait=False`, it fills in as they answer."""

    def __init__(self, progress: list[Progress]) -> None:
        self._progress = progress
        #: Each try, as a question's progress and its number there.
        self._order: list[tuple[Progress, int]] = []

    @property
    def score(self) -> float:
        """The points earned."""
        return round(sum(one.score for one in self._progress), 10)

    @property
    def total(self) -> float:
        """The points that can be earned."""
        return round(sum(one.question.points for one in self._progress), 10)

    @property
    def correct(self) -> bool:
        """Whether every question has been answered rightly."""
        return all(one.correct for one in self._progress)

    @property
    def attempts(self) -> list[Attempt]:
        """Every try, in the order given. `question` is its `id`, or else its text."""
        self._note_new_tries()
        return [
            {
                "question": one.question.id,
                "answer": one.question.marking.given(one.answers[number]),
                "correct": one.correct and number == len(one.answers) - 1,
            }
            for one, number in self._order
        ]

    def _note_new_tries(self) -> None:
        known = {(id(one), number) for one, number in self._order}
        for one in self._progress:
            numbers = range(len(one.answers))
            self._order += [(one, number) for number in numbers if (id(one), number) not in known]

    def __repr__(self) -> str:
        return f"<QuizResult: {self.score:g} of {self.total:g}>"

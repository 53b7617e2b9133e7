"""Problems, and the exceptions that carry them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_LISTED = 200  # More than anyone reads; the rest stay in `.problems`.


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing wrong: where it is, a code for programs, and a message for people.

    >>> print(Problem("budget", "max", "Budget must be 500 or less"))
    budget: Budget must be 500 or less
    """

    path: str
    code: str
    message: str

    def __str__(self) -> str:
        rest = self.message.removeprefix(self.path)
        names_its_place = rest != self.message and not rest[:1].isalnum()
        return self.message if names_its_place or not self.path else f"{self.path}: {self.message}"


class AskError(Exception):
    """The base of every exception that askforms raises.

    >>> issubclass(FormError, AskError)
    True
    """


class _Refusal(AskError, ValueError):
    _subject: str

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        count = len(self.problems)
        lines = [f"{self._subject} has {'a problem' if count == 1 else f'{count:,} problems'}:"]
        lines += [f"  - {problem}" for problem in self.problems[:_LISTED]]
        if count > _LISTED:
            lines.append(f"  … and {count - _LISTED:,} more, all in this error's .problems")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problems,), self.__dict__


class FormError(_Refusal):
    """The form is broken. `.problems` lists every problem.

    >>> FormError([Problem("title", "dialect", "title is missing")]).problems[0].path
    'title'
    """

    _subject = "The form"


class DataError(_Refusal):
    """The data, or a file that it names, does not fit the form. `.problems` lists every problem.

    >>> print(DataError([Problem("data.rows", "required", "data.rows is missing")]))
    The data has a problem:
      - data.rows is missing
    """

    _subject = "The data"


class AnswerError(_Refusal):
    """An answer given by a program was refused. `.problems` lists every problem.

    >>> AnswerError([Problem("budget", "required", "Enter a budget")]).problems[0].code
    'required'
    """

    _subject = "The answer"

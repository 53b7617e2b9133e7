"""What an ask needs to be a quiz question: a tutor, who marks each try and remarks on it."""

from typing import Literal, NamedTuple, Protocol

from askforms.answer import Answer
from askforms.core import Problem

#: The code of the problem that keeps a question open after a wrong try. Unlike any other, it is
#: no fault of the form's values, so a surface shows the tutor's remark in its place.
TRY_AGAIN = "try-again"


class Remark(NamedTuple):
    """Where a question stands, in the person's language."""

    #: Which question this is, and the tries that are left.
    note: str
    #: The verdict on the last try, if there was one.
    heading: str = ""
    tone: Literal["ok", "warn", "bad", "plain"] = "plain"
    #: Markdown.
    text: str = ""
    #: How many tries it knows of, so that a page can tell the newer of two.
    tries: int = 0


class Tutor(Protocol):
    """An ask that has one offers Skip in place of Decline."""

    def mark(self, answer: Answer) -> list[Problem]:
        """Mark values that passed gate 3 and `check`. With no problems, they settle the ask."""

    def remark(self) -> Remark: ...

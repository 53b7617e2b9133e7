"""Problems, and the exceptions that carry them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from askforms.core.limits import MAX_FORM_PROBLEMS, MAX_VALUE_PROBLEMS
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.messages.message import Message, say
from askforms.core.messages.wording import Steps, path_text
from askforms.core.values.text import cut

_LISTED = 200  # More than anyone reads; the rest stay in `.problems`.


class _Parts(NamedTuple):
    """What a problem was made from. Its message is its wording or its place, then `ending`."""

    location: Steps
    #: A function puts the work off until someone reads it: of 20,000 faulty rows, few ever are.
    wording: Message | Callable[[], Message] | None = None
    #: `None` if the message does not say where the problem is.
    ending: str | None = None
    params: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Problem:
    """One thing wrong: where it is, a code for programs, and a message for people.

    >>> print(Problem("budget", "max", "Budget must be 500 or less"))
    budget: Budget must be 500 or less
    """

    # `_parts` is not a field, so that equality, `repr` and `asdict` know only these three.
    __slots__ = ("_parts", "code", "message", "path")

    path: str
    code: str
    message: str

    @classmethod
    def of(cls, location: Steps, code: str, wording: Message | Callable[[], Message]) -> "Problem":
        """A problem for the answering person, in the words of the table of messages."""
        return cls._worded(path_text(location), code, _Parts(location, wording))

    @classmethod
    def at(
        cls,
        location: Steps,
        code: str,
        ending: str,
        *,
        wording: Message | None = None,
        name: str | None = None,
        **params: Any,
    ) -> "Problem":
        """A problem for an author: its path or `name`, what `wording` says of it, and `ending`.

        The parameter `key` leads from a layout item or a schema to the part of it that is wrong.
        """
        path = path_text(location)
        if wording is not None:
            named = partial(_said_of, wording, path if name is None else name)
            return cls._worded(path, code, _Parts(location, named, ending, params or None))
        message = (cut(path, 200) if name is None else name) + ending
        return cls(path, code, message)._made_of(_Parts(location, None, ending, params))

    @property
    def location(self) -> Steps:
        """The path as a tuple: `("rows", 2, "id")`. In a schema, `...` stands for `[]`."""
        return self._known().location

    @property
    def wording(self) -> Message | None:
        """The message as a key and parameters, if it comes from the table of messages."""
        wording = self._known().wording
        return wording() if callable(wording) else wording

    @property
    def params(self) -> Mapping[str, Any]:
        """The particulars, such as a `limit`, or the `key` of a form that is wrong."""
        said = wording.params if (wording := self.wording) else {}
        return MappingProxyType({**said, **(self._known().params or {})})

    def text(self, locale: Locale | None = None) -> str:
        """The message for the person who answers. `message` itself is always English."""
        wording = self.wording if self._known().ending is None else None
        return self.message if wording is None else wording.text(locale)

    def shortened(self, limit: int) -> Message:
        """The message as a part of another, in any language."""
        wording = self.wording if self._known().ending is None else None
        is_short = wording is not None and len(self.message) <= limit
        return wording if wording and is_short else say("own", text=cut(self.message, limit))

    def moved(self, location: Steps) -> "Problem":
        """The same problem at another place, which its message names if it named the old one."""
        _, _, ending, params = self._known()
        if ending is None:
            return self.changed(location=location)
        return Problem.at(location, self.code, ending, wording=self.wording, **(params or {}))

    def changed(
        self, *, location: Steps | None = None, code: str | None = None, prefix: str = ""
    ) -> "Problem":
        """The same problem with another location or code, or with `prefix` before all it says."""
        parts, path, message = self._known(), self.path, self.message
        if location is not None:
            parts, path = parts._replace(location=location), path_text(location)
        if prefix:
            parts, message = parts._replace(ending=parts.ending or ""), f"{prefix}{self}"
        return Problem(path, code or self.code, message)._made_of(parts)

    @classmethod
    def _worded(cls, path: str, code: str, parts: _Parts) -> "Problem":
        """One whose message is written when it is first read."""
        problem = object.__new__(cls)
        object.__setattr__(problem, "path", path)
        object.__setattr__(problem, "code", code)
        return problem._made_of(parts)

    if not TYPE_CHECKING:  # or any attribute would pass a type check

        def __getattr__(self, name: str) -> str:
            if name != "message":
                raise AttributeError(f"'Problem' object has no attribute {name!r}")
            message = self.wording.text(ENGLISH) + (self._parts.ending or "")
            object.__setattr__(self, name, message)
            return message

    def _made_of(self, parts: _Parts) -> "Problem":
        object.__setattr__(self, "_parts", parts)
        return self

    def _known(self) -> _Parts:
        return getattr(self, "_parts", None) or _Parts((self.path,) if self.path else ())

    def __str__(self) -> str:
        if hasattr(self, "_parts"):
            names_its_place = self._known().ending is not None
        else:  # A program wrote this message, and may have started it with the path.
            rest = self.message.removeprefix(self.path)
            names_its_place = rest != self.message and not rest[:1].isalnum()
        return self.message if names_its_place or not self.path else f"{self.path}: {self.message}"

    def __getstate__(self) -> list[Any]:
        parts = (
            [tuple(self._known()._replace(wording=self.wording))] if hasattr(self, "_parts") else []
        )
        return [self.path, self.code, self.message, *parts]

    def __setstate__(self, state: list[Any]) -> None:
        for name, value in zip(("path", "code", "message"), state, strict=False):
            object.__setattr__(self, name, value)
        if len(state) > 3:
            self._made_of(_Parts(*state[3]))


def _said_of(wording: Message, name: str) -> Message:
    return wording.about(cut(name, 200))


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
        stopped = count in (MAX_FORM_PROBLEMS, MAX_VALUE_PROBLEMS)  # A check looks no further.
        some = f"{'at least ' if stopped else ''}{count:,} problems"
        lines = [f"{self._subject} has {'a problem' if count == 1 else some}:"]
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

"""A message as a key and parameters, which the table of a language makes into a sentence."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, Protocol

from askforms.core.messages import english
from askforms.core.messages.wording import closest, show
from askforms.core.values.syntax import ParseError


class Language(Protocol):
    """A module like `english`. A key that it lacks is said in English."""

    TEXTS: dict[str, str]
    GRAMMAR: dict[str, Callable[[Any], str]]


class Message(NamedTuple):
    """A parameter is text, a number, another message, or a tuple of those. Never a secret."""

    key: str
    params: Mapping[str, Any]

    def text(self, language: Language = english) -> str:
        """The sentence.

        >>> say("min", name="Budget", limit=5).text()
        'Budget must be 5 or more'
        """
        table = language if self.key in language.TEXTS else english
        text = ""
        for literal, name, functions in _parsed(table.TEXTS[self.key]):
            text += literal
            if name:
                text += _written(self.params[name], functions, table, language)
        return text

    def about(self, name: "Message | str") -> "Message":
        """The same, said of `name`."""
        return Message(self.key, {**self.params, "name": name})

    def masked(self, mask: Callable[[str], str]) -> "Message":
        """The same, with every text in its parameters passed through `mask`."""
        return Message(self.key, {name: _masked(v, mask) for name, v in self.params.items()})


def say(key: str, /, **params: Any) -> Message:
    """The message `key` of the tables."""
    return Message(key, params)


def must_be(*kinds: str) -> Message:
    """That a value must be of one of these kinds: types, formats, or other `kind.` keys."""
    return say("type", kinds=tuple(say(f"kind.{kind}") for kind in kinds))


def unparsed(error: ParseError) -> Message:
    """That a value must be JSON, and where it is not."""
    return say("json", line=error.line, column=error.column, reason=error.reason)


def field_name(label: str) -> Message:
    """A field, as what a sentence is about."""
    return say("name.field", label=label)


def some(things: Iterable[Any], total: int, limit: int = 8) -> tuple[Any, ...]:
    """A list as a parameter. Of a long one, only the first few and a count of the rest."""
    if total <= limit:
        return tuple(things)
    return (*islice(things, 3), say("more", count=total - 3))


def advised(problem: Message, word: object, names: Collection[object]) -> Message:
    """`problem`, followed by the name that `word` was probably meant to be, or else by all."""
    if near := closest(word, names):
        return say("advice.near", problem=problem, near=near)
    if not names:
        return problem
    return say("advice.names", problem=problem, names=some(names, len(names), limit=12))


@cache
def _parsed(template: str) -> list[tuple[str, str | None, list[str]]]:
    from string import Formatter

    return [(text, name, (how or "").split()) for text, name, how, _ in Formatter().parse(template)]


def _written(value: Any, functions: list[str], table: Language, language: Language) -> str:
    if type(value) is tuple:
        *each, join = functions
        entries = [
            one.text(language) if type(one) is Message else _written(one, each, table, language)
            for one in value
        ]
        return table.GRAMMAR[join](entries)
    if type(value) is Message:
        value = value.text(language)
    if functions:
        return table.GRAMMAR[functions[0]](value)
    return value if isinstance(value, str) else show(value)


def _masked(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, Message):
        return value.masked(mask)
    if isinstance(value, tuple):
        return tuple(_masked(one, mask) for one in value)
    return mask(value) if isinstance(value, str) else value

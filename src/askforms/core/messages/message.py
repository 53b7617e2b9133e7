"""A message as a key and parameters, which the table of a language makes into a sentence."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from askforms.core.messages.locales import Locale, spoken
from askforms.core.messages.templates import fill
from askforms.core.messages.wording import closest
from askforms.core.values.syntax import ParseError


class Message(NamedTuple):
    """A parameter is text, a number, another message, or a tuple of those. Never a secret."""

    key: str
    params: Mapping[str, Any]

    def text(self, locale: Locale | None = None) -> str:
        """The sentence, by default in the locale that is being spoken.

        >>> say("min", name="Budget", limit=5).text()
        'Budget must be 5 or more'
        """
        return fill(locale or spoken(), self.key, self.params)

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


def first_of(things: Sequence[Any], most: int, write: Callable[[Any], str] = str) -> list[str]:
    """The first of `things`, written, and a count of the rest."""
    rest = [say("more.and", count=len(things) - most).text()] if len(things) > most else []
    return [*map(write, things[:most]), *rest]


def advised(problem: Message, word: object, names: Collection[object]) -> Message:
    """`problem`, followed by the name that `word` was probably meant to be, or else by all."""
    if near := closest(word, names):
        return say("advice.near", problem=problem, near=near)
    if not names:
        return problem
    return say("advice.names", problem=problem, names=some(names, len(names), limit=12))


def _masked(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, Message):
        return value.masked(mask)
    if isinstance(value, tuple):
        return tuple(_masked(one, mask) for one in value)
    return mask(value) if isinstance(value, str) else value

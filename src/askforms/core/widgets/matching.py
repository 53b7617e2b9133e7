"""Matching what was typed to an option or a name."""

from collections.abc import Iterable
from typing import Any

from askforms.core.errors import AnswerError, Problem
from askforms.core.messages.message import Message, field_name, say, some
from askforms.core.messages.wording import closest
from askforms.core.values.numbers import is_number, parse_number, parse_typed_number
from askforms.core.values.text import cut, identity, scalar_text
from askforms.core.widgets.fields import PromptField


def refusal(field: PromptField, code: str, wording: Message) -> AnswerError:
    """The error for an entry that cannot be converted."""
    return AnswerError([Problem.of((field.field,), code, wording.about(field_name(field.label)))])


class Names:
    """Finds a name as it is declared. Letter case is ignored where only one name fits."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = set(names)
        self._lower: dict[str, str | None] = {}
        for name in self._exact:
            self._lower[name.lower()] = None if name.lower() in self._lower else name

    def find(self, typed: str) -> str | None:
        return typed if typed in self._exact else self._lower.get(typed.lower())


class Chooser:
    """Finds the option of a field that a token means: by value, by label or by number."""

    def __init__(self, field: PromptField) -> None:
        self._field = field
        self._by_text: dict[str, int] = {}
        self._by_number: dict[object, int] = {}
        self._by_label: dict[str, list[int]] = {}
        self._by_lower: dict[str, list[int]] = {}
        for position, option in enumerate(field.options):
            text = scalar_text(option.value)
            self._by_text.setdefault(text, position)
            self._by_label.setdefault(option.label, []).append(position)
            for spelling in {text.lower(), option.label.lower()}:
                self._by_lower.setdefault(spelling, []).append(position)
            if is_number(option.value):
                self._by_number.setdefault(option.value, position)

    def choose(self, typed: str) -> Any:
        """The value of the option that `typed` means. Raises `AnswerError`."""
        position = self._position(typed)
        if position is not None:
            return self._field.options[position].value
        if self._field.free and typed:
            return typed
        raise refusal(self._field, "enum", self._why_not(typed))

    def _position(self, typed: str) -> int | None:
        options = self._field.options
        locale = self._field.locale
        plain = locale.notation.canonical(typed) or "" if locale else typed
        valued = self._by_text.get(typed)
        if valued is None and typed not in self._by_label and parse_number(plain) is not None:
            valued = self._by_text.get(plain)
        if valued is None and self._by_number:
            valued = self._by_number.get(parse_typed_number(plain))
        if valued is not None and not isinstance(options[valued].value, str):
            return valued
        if typed in self._by_label:
            return self._among(typed, self._by_label[typed])
        digits = plain.lstrip("0") if plain.isascii() and plain.isdigit() else ""
        numbered = int(digits) - 1 if 0 < len(digits) < 10 and int(digits) <= len(options) else None
        found = [position for position in (valued, numbered) if position is not None]
        return (
            self._only(typed, found)
            if found
            else self._among(typed, self._by_lower.get(typed.lower(), []))
        )

    def _among(self, typed: str, positions: list[int]) -> int | None:
        # The format gives a typed line the first of several that are spelt alike.
        return self._only(typed, positions if self._field.never_guess else positions[:1])

    def _only(self, typed: str, positions: list[int]) -> int | None:
        """The position, if all of these are one option. Among several, none is guessed."""
        options = self._field.options
        meant = {identity(options[position].value): position for position in reversed(positions)}
        if len(meant) < 2:
            return next(iter(meant.values()), None)
        if self._field.secret:
            raise refusal(self._field, "enum", say("option.unlisted"))
        rivals = [options[position] for position in reversed(meant.values())]
        alike = len({option.label for option in rivals}) < len(rivals)
        names = some((o.value if alike else o.label for o in rivals), len(rivals))
        raise refusal(self._field, "enum", say("option.ambiguous", typed=typed, options=names))

    def _why_not(self, typed: str) -> Message:
        if self._field.secret:
            return say("option.unlisted")
        labels = [option.label for option in self._field.options]
        options = some(labels, len(labels))
        if not typed:
            return say("option", options=options)
        names = [*labels[:150], *list(self._by_text)[:150]]
        if parse_number(typed) is None and (near := closest(typed, names)):
            return say("option.near", options=options, typed=cut(typed, 40), near=near)
        return say("option.not", options=options, typed=cut(typed, 40))

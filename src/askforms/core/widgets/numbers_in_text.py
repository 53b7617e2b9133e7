"""Numbers that are kept as text with a decimal point, and are typed as a locale writes them.

Such are a table's cells, and the lines of a text box with the key `NUMBERS`. The answer always has
the point, so that it is the same in every language.
"""

import re
from typing import Any

from askforms.core.messages.locales import Locale
from askforms.core.messages.message import Message
from askforms.core.schema.demands import ambiguity
from askforms.core.widgets.typed_numbers import typed_in, with_locale

#: Set by the forms of models, once they have passed gate 1. It is no part of the format.
NUMBERS = "numbers"

_NUMBER = re.compile(r"\s*[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?\s*")


def localised(text: str, locale: Locale) -> str:
    """`text`, where each line that is a number is as the locale writes it."""
    if locale.notation.decimal == "." or "." not in text:
        return text
    lines = text.split("\n")
    return "\n".join(locale.notation.written(t) if _NUMBER.fullmatch(t) else t for t in lines)


def delocalised(typed: str, locale: Locale) -> Any:
    """The inverse. If a number is ambiguous, that is no text, but what `doubt_in` explains."""
    lines = []
    for line in typed.split("\n"):
        if (plain := locale.notation.canonical(line)) is None:
            return with_locale(typed, locale)
        lines.append(plain if plain != line.strip() and _NUMBER.fullmatch(plain) else line)
    return "\n".join(lines)


def doubt_in(value: object, *, is_whole: bool = False) -> Message | None:
    """Why `value` is refused, if it is what `delocalised` gives for an ambiguous number."""
    if found := typed_in(value):
        text, locale = found
        for line in text.split("\n"):
            if locale.notation.canonical(line) is None:
                return ambiguity(line, locale, is_whole=is_whole)
    return None


def for_draft(typed: str, locale: Locale) -> Any:
    """`delocalised`, unless the page would then show other text than was typed."""
    plain = delocalised(typed, locale)
    is_faithful = isinstance(plain, str) and localised(plain, locale) == typed
    return plain if is_faithful else with_locale(typed, locale)


def from_draft(draft: Any) -> Any:
    """The inverse of `for_draft`, as `delocalised` gives it."""
    return delocalised(*found) if (found := typed_in(draft)) else draft


def for_page(value: Any, locale: Locale) -> Any:
    """A value or a draft as a box shows it. `None` for a doubt that this locale would not have."""
    if (found := typed_in(value)) is not None and found[1].notation == locale.notation:
        return found[0]
    plain = from_draft(value)
    if found and not isinstance(plain, str):
        return None if isinstance(delocalised(found[0], locale), str) else found[0]
    return localised(plain, locale) if isinstance(plain, str) else plain

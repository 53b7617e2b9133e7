"""A number as a person types it, and as a box or a draft holds it meanwhile."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from askforms.core.messages.locales import ENGLISH, Locale, find_locale
from askforms.core.values.numbers import parse_number, parse_typed_number
from askforms.core.values.text import scalar_text
from askforms.core.widgets.rows import Option


def held(value: Any, locale: Locale = ENGLISH) -> Any:
    """A number as text that parses back the same, since JavaScript would round or retype it."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    text = scalar_text(value)
    is_whole = isinstance(value, float) and text.lstrip("-").isdigit()
    return locale.notation.written(f"{text}.0" if is_whole else text)


def typed_number(text: str, kind: str, locale: Locale | None) -> int | float | None:
    """The number that was typed for a field of the type `kind`, if it can be held as it is.

    With no locale, it was a script that typed it.
    """
    plain = locale.notation.canonical(text) or "" if locale else text
    number = parse_number(plain)
    if kind == "integer" and isinstance(number, float) and number.is_integer():
        # From the digits, since a float is whole long after it has stopped being exact.
        with contextlib.suppress(InvalidOperation):  # an exponent of twenty digits
            if (exact := Decimal(plain)) == exact.to_integral_value():
                return int(exact)
    return parse_typed_number(plain)


def in_notation(options: Iterable[Option], locale: Locale) -> list[Option]:
    """The options, where a number that is its own label is written as the locale does."""
    return [
        replace(option, label=locale.notation.written(option.label))
        if type(option.value) is float and option.label == scalar_text(option.value)
        else option
        for option in options
    ]


def with_locale(typed: str, locale: Locale) -> dict[str, str]:
    """Typed text, as JSON that says how to read it."""
    return {"written": typed, "locale": locale.tag}


def typed_in(value: object) -> tuple[str, Locale] | None:
    """The inverse of `with_locale`, or `None` for anything else."""
    match value:
        case {"written": str(text), "locale": str(tag)}:
            with contextlib.suppress(ValueError):
                return text, find_locale(tag)
    return None


def drafted(held: Any, locale: Locale) -> Any:
    """The text of a number's box, with its locale if another could read it as something else."""
    if not isinstance(held, str) or not ("," in held or "." in held):
        return held
    is_safe = locale == ENGLISH and locale.notation.canonical(held) is not None
    return held if is_safe else with_locale(held, locale)


def undrafted(draft: Any, locale: Locale) -> Any:
    """The inverse of `drafted`, for a box in any locale. Anything else stays as it is."""
    return rewritten(*found, locale) if (found := typed_in(draft)) else draft


def rewritten(text: str, old: Locale, new: Locale) -> str | None:
    """The same number in another locale. `None` for text that only the new one would read."""
    if old.notation == new.notation:
        return text
    if parse_number(plain := old.notation.canonical(text) or "") is not None:
        return new.notation.written(plain)
    return text if parse_number(new.notation.canonical(text) or "") is None else None

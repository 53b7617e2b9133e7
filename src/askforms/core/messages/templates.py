"""The tables of sentences, and how a template is filled in.

`tables/` has a file for each language. An entry is a template, or one for each plural category of
its parameter `count`. In a template, `{name}` is what the sentence is about, and `{label:quoted}`
passes a parameter through the function of that name. `{limit:rows}` counts with the entry
`count.rows`. Of a list, `{options:short or}` passes each entry through the first function, and
joins them by the second.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache, reduce
from pathlib import Path
from typing import Any

from askforms.core.messages import labels
from askforms.core.messages.locales import END, ISOLATE, LANGUAGES, Locale
from askforms.core.messages.wording import show
from askforms.core.values.formulas import cut_label
from askforms.core.values.numbers import is_integer, is_number

Entry = str | dict[str, str]


@cache
def table(language: str) -> dict[str, Entry]:
    """The sentences of a language, which are read when the first is needed."""
    path = Path(__file__).with_name("tables") / f"{language}.json"
    entries: dict[str, Entry] = json.loads(path.read_bytes())
    return entries


def fill(locale: Locale, key: str, params: Mapping[str, Any]) -> str:
    """The sentence `key`. Only English has the templates that hold no word."""
    entry = table(locale.language).get(key) or table("en")[key]
    if isinstance(entry, dict):
        count, plural = params["count"], LANGUAGES[locale.language].plural
        entry = entry.get(plural(abs(int(count))) if is_integer(count) else "", entry["other"])
    text = ""
    for literal, name, functions in parsed(entry):
        text += literal + (_written(locale, params[name], functions) if name else "")
    return text


@cache
def parsed(template: str) -> list[tuple[str, str | None, list[str]]]:
    """Each stretch of plain text, with the parameter that follows it and its functions."""
    from string import Formatter

    return [(text, name, (how or "").split()) for text, name, how, _ in Formatter().parse(template)]


def _written(locale: Locale, value: Any, functions: list[str]) -> str:
    if type(value) is tuple:
        *each, join = functions
        entries = [_written(locale, one, [] if _is_message(one) else each) for one in value]
        return JOINS[join](locale, entries)
    if _is_message(value):
        value = value.text(locale)
        if not functions:
            return str(value)
    if not functions:
        text = value if isinstance(value, str) else _json(locale, value)
        return f"{ISOLATE}{text}{END}" if locale.isolates else text
    [name] = functions
    if locale.language == "en" and name in _ENGLISH:
        return _ENGLISH[name](value)
    if name in FUNCTIONS:
        return FUNCTIONS[name](locale, value)
    return fill(locale, f"count.{name}", {"count": value})


def _is_message(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "text")


def _json(locale: Locale, value: object) -> str:
    if isinstance(value, Decimal):
        return locale.notation.written(str(value))
    return locale.notation.written(show(value)) if is_number(value) else show(value)


def _quoted(locale: Locale, text: str) -> str:
    return fill(locale, "grammar.quoted", {"text": text})


def _label(locale: Locale, label: str) -> str:
    return _quoted(locale, cut_label(labels.bare(label), 80))


def _joined(locale: Locale, how: str, words: Sequence[str]) -> str:
    key, locale = f"grammar.{how}", locale._replace(isolates=False)
    return reduce(lambda a, b: fill(locale, key, {"first": a, "last": b}), words) if words else ""


def _listed(how: str) -> Callable[[Locale, Sequence[str]], str]:
    def join(locale: Locale, words: Sequence[str]) -> str:
        parts = [_joined(locale, "comma", words[:-1]), *words[-1:]]
        return _joined(locale, how, list(filter(None, parts)))

    return join


#: English makes a label part of its sentence. Other languages would need its gender, so they quote.
_ENGLISH: dict[str, Callable[[str], str]] = {
    "subject": labels.subject,
    "value": labels.value_for,
    "date": lambda label: labels.moment_for("a date", label),
    "date-time": lambda label: labels.moment_for("a date and time", label),
    "noun": lambda key: labels.noun_phrase(key) or f"the {key}",
}
FUNCTIONS: dict[str, Callable[[Locale, Any], str]] = {
    **dict.fromkeys(_ENGLISH, _label),
    "quoted": _label,
    "short": lambda locale, text: _quoted(locale, cut_label(text, 40)),
    "file": lambda locale, name: _quoted(locale, name[:300]),
    "sentence": lambda _, text: labels.sentence_case(text),
    "capital": lambda _, text: text[:1].upper() + text[1:],
    "lower": lambda _, text: text[:1].lower() + text[1:],
    "json": _json,
    "number": lambda locale, text: locale.notation.written(text),
    "grouped": lambda locale, count: locale.notation.grouped(count),
}
JOINS: dict[str, Callable[[Locale, Sequence[str]], str]] = {
    "and": _listed("and"),
    "or": _listed("or"),
    "commas": lambda locale, words: _joined(locale, "comma", words),
    "each-or": lambda locale, words: _joined(locale, "or", words),
    "stops": lambda locale, words: _joined(locale, "stop", words),
}

"""The small pieces that messages are made of."""

from collections.abc import Collection, Iterable
from itertools import islice
from types import EllipsisType

from askforms.core.values.safe_copy import Foreign
from askforms.core.values.text import cut, is_scalar, json_text, scalar_text

#: A place. In a schema, `...` is the step to a list's entries.
Steps = tuple[str | int | EllipsisType, ...]

_KINDS = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


def kind_of(value: object) -> str:
    """What sort of value this is, without giving the value away."""
    if isinstance(value, Foreign):
        return value.description
    return "null" if value is None else _KINDS.get(type(value), "a number")


def show(value: object, limit: int = 60) -> str:
    """A scalar as it is written in JSON, cut short. Anything else by its kind."""
    if isinstance(value, str):
        return json_text(cut(value, limit))
    if isinstance(value, int) and value.bit_length() > 10_000:
        return "a very long number"
    return cut(scalar_text(value), limit) if is_scalar(value) else kind_of(value)


def few(words: Iterable[str], total: int, conjunction: str = "or", limit: int = 8) -> str:
    """`a, b or c`. Of a long list, only the first few and a count of the rest."""
    shown = list(islice(words, total if total <= limit else 3))
    if total > limit:
        shown.append(f"{total - len(shown):,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def short(text: str) -> str:
    """`text` on one line, cut to fit in a list."""
    return cut(" ".join(text[:400].split()), 100)


def either(values: Collection[object], limit: int = 8) -> str:
    """`"a", "b" or "c"`."""
    return few(map(show, values), len(values), limit=limit)


def count(number: float, noun: str, plural: str | None = None) -> str:
    """`1 row`, `2 rows`."""
    return f"{show(number)} {noun if number == 1 else plural or noun + 's'}"


def closest(word: object, names: Iterable[object]) -> str | None:
    """The name that `word` was probably meant to be."""
    import difflib

    if not isinstance(word, str) or len(word) > 200:
        return None
    spellings = {
        name.lower(): name
        for name in islice(names, 300)
        if isinstance(name, str) and name != word and len(name) <= 200
    }
    near = difflib.get_close_matches(word.lower(), spellings, n=1, cutoff=0.7)
    return spellings[near[0]] if near else None


def hint(word: object, names: Collection[object], otherwise: str = "") -> str:
    """A sentence that suggests the near miss, or else lists the names after `otherwise`."""
    if near := closest(word, names):
        return f" Did you mean {show(near)}?"
    return f" {otherwise} {either(names, limit=12)}." if otherwise and names else ""


def path_text(location: Steps) -> str:
    """`rows[2].id`."""
    text = ""
    for step in location:
        if isinstance(step, str):
            text += f".{step}" if text else step
        else:
            text += "[]" if step is ... else f"[{step}]"
    return text

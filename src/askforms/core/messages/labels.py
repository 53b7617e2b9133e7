"""A field's label as part of an English sentence."""

import re
from functools import lru_cache

from askforms.core.values.formulas import cut_label
from askforms.core.values.text import trim

_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?:[ -][A-Za-z]+){0,2}")
_NOT_A_NOUN = frozenset(
    [
        "about",
        "and",
        "are",
        "at",
        "by",
        "can",
        "describe",
        "do",
        "does",
        "enter",
        "explain",
        "for",
        "from",
        "give",
        "how",
        "if",
        "in",
        "is",
        "many",
        "of",
        "on",
        "or",
        "per",
        "say",
        "should",
        "tell",
        "to",
        "what",
        "when",
        "where",
        "which",
        "who",
        "why",
        "with",
    ]
)
_DETERMINERS = frozenset(["a", "an", "any", "my", "our", "the", "their", "this", "your"])
_SINGULAR_ENDINGS = ("ss", "sis", "axis", "alias", "bias", "corpus", "radius", "status")
_UNCOUNTED = frozenset(
    ["advice", "code", "content", "context", "data", "evidence", "feedback", "input", "text"]
)
# Words that say which one is meant, and not what it is: nobody enters "a start".
_QUALIFIERS = frozenset(
    [
        "actual",
        "after",
        "average",
        "before",
        "begin",
        "bottom",
        "current",
        "default",
        "due",
        "end",
        "final",
        "finish",
        "first",
        "high",
        "initial",
        "last",
        "left",
        "low",
        "lower",
        "max",
        "min",
        "new",
        "next",
        "old",
        "other",
        "previous",
        "right",
        "since",
        "start",
        "stop",
        "top",
        "until",
        "upper",
    ]
)
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed")
_MOMENTS = frozenset(["birthday", "date", "day", "deadline", "time", "timestamp"])


def in_quotes(text: str, limit: int) -> str:
    """`text`, cut short and quoted."""
    return f"“{cut_label(text, limit)}”"


def quoted(label: str) -> str:
    """A label within a sentence."""
    return in_quotes(bare(label), 80)


def sentence_case(text: str) -> str:
    """`text` with a capital, unless it starts with a name such as `max_rows` or `pH`."""
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text


@lru_cache(maxsize=16)
def subject(label: str) -> str:
    """A label as the start of a sentence."""
    label = cut_label(bare(label), 80)
    if label.endswith(("?", ".", "!", "…")) or label.lower() in _NOT_A_NOUN:
        return f"The answer to “{label}”"
    return sentence_case(label)


def value_for(label: str) -> str:
    """What follows "Enter": `a budget`, or `a value for “Start”`."""
    otherwise = "an answer to" if label.endswith("?") else "a value for"
    return noun_phrase(bare(label)) or f"{otherwise} {quoted(label)}"


def moment_for(kind: str, label: str) -> str:
    """The same for a date: `a start date`, or `a date for “Start”`."""
    names_it = bare(label).lower().rpartition(" ")[2] in _MOMENTS
    return (names_it and noun_phrase(bare(label))) or f"{kind} for {quoted(label)}"


def bare(label: str) -> str:
    """A label without the colon that may end it."""
    return trim(label).removesuffix(":")


def noun_phrase(label: str) -> str | None:
    """`a budget` for `Budget`. `None` for a label that does not read as a short noun."""
    words = label.lower().split(" ")
    if not _PLAIN_WORDS.fullmatch(label) or len(label) < 3 or _NOT_A_NOUN.intersection(words):
        return None
    if words[-1] in _QUALIFIERS or _PARTICIPLE.fullmatch(words[-1]):
        return None
    first = re.split("[ -]", label)[0]
    phrase = label[0].lower() + label[1:] if first.istitle() else label
    plural = words[-1].endswith("s") and not words[-1].endswith(_SINGULAR_ENDINGS)
    if words[0] in _DETERMINERS:
        return phrase
    if plural or words[-1] in _UNCOUNTED:
        return f"the {phrase}"
    if first.isupper():  # Spelt out: an API key, a URL.
        vowel = first[0] in "AEFHILMNORSX"
    else:
        vowel = bool(re.match(r"[aio]|e(?!u)|u(?!ni|s[ea]|rl)|hour", phrase))
    return f"{'an' if vowel else 'a'} {phrase}"

"""A field's label as part of an English sentence."""

import re

from askforms.core.values.text import cut, trim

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


def subject(label: str) -> str:
    """A label as the start of a sentence."""
    label = cut(trim(label).removesuffix(":"), 80)
    if label.endswith(("?", ".", "!", "…")) or label.lower() in _NOT_A_NOUN:
        return f"The answer to “{label}”"
    first = label.split(" ")[0]
    return label[:1].upper() + label[1:] if first.isalpha() and first.islower() else label


def noun_phrase(label: str) -> str | None:
    """`a budget` for `Budget`. `None` for a label that does not read as a short noun."""
    words = label.lower().split(" ")
    if not _PLAIN_WORDS.fullmatch(label) or len(label) < 3 or _NOT_A_NOUN.intersection(words):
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

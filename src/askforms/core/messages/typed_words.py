"""The words that a person may type, in English and in their own language."""

from askforms.core.messages.locales import Locale
from askforms.core.messages.message import say
from askforms.core.values.text import trim

_USUAL = {
    **dict.fromkeys(("y", "yes", "true", "on", "1"), True),
    **dict.fromkeys(("n", "no", "false", "off", "0"), False),
}


def yes_or_no(typed: str, locale: Locale | None) -> bool | None:
    """What `typed` says, or `None` if it is neither. A script has no locale."""
    word = trim(typed).lower()
    return _USUAL.get(word, None if locale is None else own_yes_or_no(word, locale))


def own_yes_or_no(typed: str, locale: Locale) -> bool | None:
    """The same for the plain words of one language, and their initials."""
    for meaning, words in ((True, say("typed.yes")), (False, say("typed.no"))):
        if trim(typed).lower() in words.text(locale).split():
            return meaning
    return None

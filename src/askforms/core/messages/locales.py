"""The languages that there are, how each writes numbers, and which one is being spoken."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple

from askforms.core.values.notation import Notation

#: Two of the code points that Unicode leaves to a program's own use.
ISOLATE, END = "\ufdd0", "\ufdd1"

_POINT, _COMMA = Notation(".", ","), Notation(",", ".")
_SPACED, _SWISS = Notation(",", "\u00a0"), Notation(".", "’")
_ENGLISH = Notation(".", ",", ascii_only=True)
_EAST_ASIAN = Notation(".", ",", plain_thousands=True)
_TAG = re.compile(
    r"([a-z]{2})(?:-[a-z]{4})?(?:-([a-z]{2}|[0-9]{3}))?(?:-[a-z0-9]{1,8})*(?:[.@][\w.@-]*)?"
)


def _arabic(count: int) -> str:
    if count <= 2:
        return ("zero", "one", "two")[count]
    return "few" if 3 <= count % 100 <= 10 else "many" if count % 100 >= 11 else "other"


class Language(NamedTuple):
    """What Unicode's CLDR says of a language. Its sentences are in `tables/`."""

    name: str
    #: The plural category of a count.
    plural: Callable[[int], str]
    notation: Notation
    #: The regions that write numbers in another way, with spaces between.
    regions: tuple[tuple[str, Notation], ...] = ()
    rtl: bool = False


LANGUAGES = {
    "en": Language("English", lambda n: "one" if n == 1 else "other", _ENGLISH),
    "de": Language("German", lambda n: "one" if n == 1 else "other", _COMMA, (("CH LI", _SWISS),)),
    "fr": Language("French", lambda n: "one" if n <= 1 else "other", _SPACED, (("RW", _POINT),)),
    "es": Language(
        "Spanish",
        lambda n: "one" if n == 1 else "other",
        _COMMA,
        (("419 BR BZ CU DO GT HN MX NI PA PE PR SV US", _POINT), ("CR", _SPACED)),
    ),
    "pt": Language(
        "Portuguese",
        lambda n: "one" if n <= 1 else "other",
        _COMMA,
        (("AO CH CV GQ GW LU MO MZ PT ST TL", _SPACED),),
    ),
    "ja": Language("Japanese", lambda n: "other", _EAST_ASIAN),
    "zh": Language("Chinese", lambda n: "other", _EAST_ASIAN),
    "ar": Language("Arabic", _arabic, _POINT, (("DZ LB LY MA MR TN", _COMMA),), rtl=True),
}


class Locale(NamedTuple):
    """The language of an ask's own words, and how its numbers are written."""

    #: Such as `pt-BR`. `find_locale` gives the same locale for it.
    tag: str
    language: str
    notation: Notation
    #: Whether a sentence has each parameter between `ISOLATE` and `END`, for HTML to set apart.
    isolates: bool = False

    @property
    def rtl(self) -> bool:
        return LANGUAGES[self.language].rtl


ENGLISH = Locale("en", "en", _ENGLISH)

_spoken: ContextVar[Locale] = ContextVar("askforms_locale", default=ENGLISH)


def find_locale(name: object) -> Locale:
    """The locale that a caller names. For `None`, that of `ASKFORMS_LOCALE`, or else English.

    >>> find_locale("de_CH.UTF-8").tag, find_locale("PT").tag
    ('de-CH', 'pt')
    """
    where = "locale"
    if name is None:
        where, name = "ASKFORMS_LOCALE", os.environ.get("ASKFORMS_LOCALE", "").strip() or "en"
    if not isinstance(name, str):
        raise TypeError(f'locale must be text, such as "de", and not a {type(name).__name__}.')
    if name.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    found = _TAG.fullmatch(name.strip().lower().replace("_", "-"))
    if found is None or found[1] not in LANGUAGES:
        known = ", ".join(f'"{code}" ({one.name})' for code, one in LANGUAGES.items())
        raise ValueError(
            f'{where} must be one of {known}, with a region if you like, as in "pt-BR", '
            f"and not {name[:60]!r}."
        )
    code, region = found[1], (found[2] or "").upper()
    if code == "en":
        return ENGLISH
    if code == "zh":  # A tag such as zh-TW would have browsers draw this script in another's font.
        region = ""
    language = LANGUAGES[code]
    own = (notation for regions, notation in language.regions if region in regions.split())
    return Locale(f"{code}-{region}" if region else code, code, next(own, language.notation))


def spoken() -> Locale:
    """The locale of the ask that this thread or task is working for."""
    return _spoken.get()


@contextlib.contextmanager
def speaking(locale: Locale) -> Iterator[None]:
    """Word messages in `locale`, while an ask is compiled, drawn, put to a person or recorded."""
    token = _spoken.set(locale)
    try:
        yield
    finally:
        _spoken.reset(token)

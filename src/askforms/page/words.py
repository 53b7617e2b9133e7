"""The page's own words in the language of an ask. js/src/form/words.ts is the other side."""

import functools
import json
from typing import Any

from askforms.core.messages.locales import ENGLISH, Locale
from askforms.page.bundle import STATIC


def locale_view(locale: Locale) -> dict[str, Any]:
    """The keys that a view needs in `locale`. English needs none: the bundle has it."""
    if locale == ENGLISH:
        return {}
    return {
        "locale": {
            "tag": locale.tag,
            "dir": "rtl" if locale.rtl else "ltr",
            "decimal": locale.notation.decimal,
            "plainThousands": locale.notation.plain_thousands,
            "words": _table(locale.language),
        }
    }


@functools.cache
def _table(language: str) -> Any:
    return json.loads(STATIC.joinpath("words", f"{language}.json").read_bytes())

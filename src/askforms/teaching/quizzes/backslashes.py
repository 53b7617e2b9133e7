"""Notice TeX whose backslash was read as an escape, as `\\f` is in `\\frac`."""

import re
from collections.abc import Iterator, Mapping

from askforms.authoring.items import Call

#: By character, the letter of its escape in Python, JSON or YAML.
_LETTERS = dict(zip("\a\b\f\v\x1b\x85\u2028\u2029\t\r\n", "abfveNLPtrn", strict=True))
# Tabs and line breaks have honest uses, so they count only before the rest of a command's name.
_ESCAPED = re.compile(
    r"""
      [\a\x08\f\v\x1b\x85\u2028\u2029] [A-Za-z]+
    | \t (?: imes | heta | anh? | ext[a-z]* | au | ilde | frac | riangle ) (?![A-Za-z])
    | \r (?: ho | ight[a-z]* | angle | floor | ceil ) (?![A-Za-z])
    | \n (?: eq | abla | otin ) (?![A-Za-z])
    | (?<=\$) (?<!\$\$) (?: \nu | \neg | \to ) (?=[ $_^\\(]) (?=[^$\n]*\S\$|\$)
    | (?<=[ \w]) \to (?=[ \d\\])
    """,
    re.VERBOSE,
)


def refuse_lost_backslashes(call: Call, keys: Mapping[str, object]) -> None:
    for name, value in keys.items():
        for text in _texts(value):
            if "$" in text and (found := _ESCAPED.search(text)):
                command = f"\\{_LETTERS[found[0][0]]}{found[0][1:]}"
                raise call.error(
                    f"in {name}, the backslash of {command} was read as an escape. Use single "
                    'quotes in YAML, r"…" in Python, or two backslashes in JSON'
                )


def _texts(value: object) -> Iterator[str]:
    parts = list(value.values()) if isinstance(value, Mapping) else value
    return (
        p for p in (parts if isinstance(parts, list | tuple) else [parts]) if isinstance(p, str)
    )

"""Keep through an edit what editors lose: line endings, a byte-order mark, halves of characters."""

import re

from askforms.core.patches.diffing import equal_runs
from askforms.core.values.text import SURROGATE

_BOM = "\ufeff"


def plain(text: str) -> str:
    """`text` as any editor can hold it: with line feeds alone, and fit for UTF-8."""
    return SURROGATE.sub("\ufffd", "\n".join(_pieces(text)[::2]))


def restored(text: str, edited: str) -> str:
    r"""What the person made of `text`, given what they made of `plain(text)`.

    A line that reads as before is as before, and any other ends as the line that it replaces.

    >>> restored("a\r\nb\nc", "A\nb\nc")
    'A\r\nb\nc'
    """
    pieces, mark = _pieces(text), _BOM if text.startswith(_BOM) else ""
    old, ends = pieces[::2], pieces[1::2] or ["\n"]
    if not edited:
        return text if old == [""] else ""
    if len(set(ends)) == 1 and not SURROGATE.search(text):
        return mark + edited.replace("\n", ends[0])
    new, kept, i, j = edited.split("\n"), [], 0, 0
    for x, y, size in [*equal_runs(plain(text).split("\n"), new), (len(old), len(new), 0)]:
        kept += [(new[n], max(0, min(i + n - j, x - 1))) for n in range(j, y)]
        kept += [(old[n], n) for n in range(x, x + size)]
        i, j = x + size, y + size
    ended = (line + ends[min(like, len(ends) - 1)] for line, like in kept[:-1])
    return mark + "".join(ended) + kept[-1][0]


def endings(text: str) -> set[str]:
    """The ways in which the lines of `text` end."""
    return set(_pieces(text)[1::2])


def for_editor(text: str) -> str:
    """`text` for a file. Its last line is ended, or many editors would end it themselves."""
    ended = plain(text) + "\n" * _is_unended(text)
    return ended.replace("\n", "\r\n") if endings(text) == {"\r\n"} else ended


def from_editor(text: str, saved: str) -> str:
    """As `restored`, given what an editor saved of `for_editor(text)`.

    A save that converts all endings and changes nothing else is taken to mean just that.
    """
    if saved == for_editor(text):
        return text
    edited = plain(saved).removesuffix("\n") if _is_unended(text) else plain(saved)
    before, after = endings(text), endings(saved)
    if edited == plain(text) and len(before) == len(after) == 1:
        return text.replace(before.pop(), after.pop())
    return restored(text, edited)


def _is_unended(text: str) -> bool:
    return _pieces(text)[-1] != ""


def _pieces(text: str) -> list[str]:
    """Lines and their endings in turn. A lone CR is one only where there is no other."""
    return re.split("(\r?\n)" if "\n" in text else "(\r)", text.removeprefix(_BOM))

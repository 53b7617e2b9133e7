"""The lines of a receipt. What is long shows its start, and folds the rest away."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from askforms.core import effective_item
from askforms.core.messages.message import say
from askforms.core.values.formulas import past_formula
from askforms.core.widgets.layout import sections_of
from askforms.core.widgets.registry import widget_of

_LINE = re.compile(r"^.*\S.*$", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    """A label and what stands beside it. Each picture is a name and a `data:` address."""

    label: str
    lines: list[str]
    pictures: list[tuple[str, str]] = field(default_factory=list)
    mono: bool = False
    faint: bool = False
    #: What opens on a click, in a page: the rest of the text, or further lines.
    rest: "str | list[Line]" = ""
    #: A count of that rest, such as "and 12 more", where it is a list.
    more: str = ""
    #: HTML above the lines, in which all that came from the form is escaped.
    figure: str = ""
    #: HTML that a page shows in place of `lines`, escaped likewise.
    html: str = ""
    #: Texts whose formulas are drawn, wherever `lines` and `rest` have them.
    prose: Sequence[str] = ()


class Room(NamedTuple):
    """The lines and characters that show at first, and the characters that are folded away."""

    lines: int
    length: int
    folded: int


def folded(
    label: str, text: str, room: Room, *, is_list: bool = False, prose: Sequence[str] = ()
) -> Line:
    """`text` as its first lines that are not blank, and the rest."""
    lines: list[str] = []
    left, end, whole_lines = room.length, 0, True
    for found in _LINE.finditer(text[: room.length + room.folded]):
        line = found[0].rstrip()
        if len(lines) == room.lines or (lines and len(line) > left and (is_list or left < 40)):
            break
        if len(line) > left:
            stop = line.rfind(" ", left // 2, left) + 1 or left
            line, whole_lines = line[: past_formula(line, stop) if prose else stop], False
        lines.append(line.rstrip())
        left, end = left - len(line), found.start() + len(line)
        if not whole_lines:
            break
    if not (rest := text[end:].rstrip().lstrip("\r\n" if whole_lines else None)):
        return Line(label, lines, prose=prose)
    more = _more(rest.count("\n") + 1) if is_list and whole_lines and lines else ""
    if lines and not more:
        lines[-1] += " …"
    if len(rest) > room.folded:
        rest = f"{rest[: room.folded]} …\n{say('receipt.rest-dropped').text()}"
    return Line(label, lines, rest=rest, more=more, prose=prose)


def at_most(shown: int, lines: list[Line], total: int) -> list[Line]:
    """The first of `lines`, then one that opens to the others. They are the first of `total`."""
    if len(lines) <= shown and total == len(lines):
        return lines
    rest = lines[shown:]
    if total > len(lines):
        rest.append(Line("", [say("receipt.last-dropped", count=total - len(lines)).text()]))
    return [*lines[:shown], Line("", [], rest=rest, more=_more(total - shown))]


def _more(count: int) -> str:
    return say("more.and", count=count).text()


def headings(layout: list[Any], above: str = "") -> Iterator[str]:
    """For each item in the order of `walk`, the titles of the groups and tabs that it lies in."""
    for item in filter(None, map(effective_item, layout)):
        yield above
        if (sections := widget_of(item).sections) and not widget_of(item).opens_scope:
            titles = iter(sections.titles(item))
            for section in sections_of(item):
                yield from headings(section, under(above, next(titles, "")))


def under(heading: str, label: str) -> str:
    return " › ".join(filter(None, [heading, label]))

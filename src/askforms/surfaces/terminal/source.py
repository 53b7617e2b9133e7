"""Show a text to correct, and open it in the person's editor as often as they like."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from askforms.core import Problem
from askforms.core.messages.message import say
from askforms.core.patches.changes import changed_lines
from askforms.core.widgets.kinds.source import Source
from askforms.core.widgets.rows import setting
from askforms.core.widgets.shared.languages import extension_of
from askforms.surfaces.terminal.commands import SKIP, Command, Reader
from askforms.surfaces.terminal.console import Console
from askforms.surfaces.terminal.editor import edit_text
from askforms.surfaces.terminal.hunks import SIGN_STYLES

_LINES_SHOWN = 500


def ask_source(
    entry: Source,
    earlier: Mapping[str, Any],
    console: Console,
    reader: Reader,
    keep: Callable[[str], None],
    problems_of: Callable[[Any], Sequence[Problem]],
) -> str | None:
    """The text, or `None` if it is left out. `keep` gets it after each edit."""
    start, drafted = entry.default(), earlier.get(entry.field)
    text = drafted if isinstance(drafted, str) else start
    suffix = "." + extension_of(setting(entry.item, "lang", ""), setting(entry.item, "name", ""))
    offered = {
        ":edit": say("code.command.edit"),
        ":replace TEXT": say("code.command.replace"),
        ":reset": say("code.command.reset"),
    } | ({} if entry.required else SKIP)
    if start is not None:
        _print(console, start.removesuffix("\n").split("\n"))
        if entry.before is not None:
            _compare(console, "code.proposed", entry.before, start)
    shown = start
    while True:
        if text != shown:
            _compare(console, "code.yours", start or "", text or "")
        shown = text
        console.say(("aside", say("code.type" if text is None else "code.advice").text()))
        match reader.read(offered):
            case Command(":skip"):
                return None
            case Command(":reset"):
                text = start
            case Command(":replace", typed):
                text = typed
            case str(typed) if text is None and typed:
                keep(text := typed)
                if not (problems := problems_of(text)):
                    return text
                console.refuse(*(problem.text() for problem in problems))
            case Command() | "e" | "E":
                edited = edit_text(console, text or "", suffix=suffix)
                text = text if edited is None else edited
            case "":
                if not (problems := problems_of(text)):
                    return text
                console.refuse(*(problem.text() for problem in problems))
            case _:  # A "y" or a "no" must not become the text.
                console.refuse(say("code.not-typed").text())
        if text != shown:
            keep(text)


def _compare(console: Console, heading: str, before: str, after: str) -> None:
    lines = changed_lines(before, after)
    console.say(("strong", say(heading if lines else "diff.none").text()))
    _print(console, lines, SIGN_STYLES)


def _print(console: Console, lines: list[str], styles: Mapping[str, str] | None = None) -> None:
    for line in lines[:_LINES_SHOWN]:
        console.say(((styles or {}).get(line[:1], ""), line.removesuffix("\r")))
    if (more := len(lines) - _LINES_SHOWN) > 0:
        console.say(("aside", say("code.more", count=more).text()))

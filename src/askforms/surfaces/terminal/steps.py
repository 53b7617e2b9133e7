"""A form with steps: a heading above each, and the answers to check before they are sent."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from askforms.core import Ask, collect_answer, walk, when_holds
from askforms.core.messages.hints import as_sentences
from askforms.core.messages.message import Message, say
from askforms.core.render.escape import one_line
from askforms.core.widgets.layout import Placed, sections_of
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem
from askforms.page.steps import answer_lines
from askforms.surfaces.terminal.commands import Command, Reader
from askforms.surfaces.terminal.console import Console

_CHANGE = {":change NUMBER": say("command.change-answer")}
#: The page of the items above the steps, and of those below. The steps count from 0.
_ABOVE, _BELOW = -1, math.inf


class Pages:
    """Which page each item of an ask is on. With no steps, all are on one."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self._placed = list(walk(ask.layout))
        self._pager = next((one for one in self._placed if widget_of(one.item).paged), None)

    def are_shown(self, values: Mapping[str, Any]) -> bool:
        return self._pager is not None and when_holds(self._pager.when, values)

    def of(self, item: LayoutItem) -> float:
        return self._pages.get(id(item), _ABOVE)

    def label(self, page: float) -> str:
        """`""` above and below the steps."""
        if self._pager is None or page in (_ABOVE, _BELOW):
            return ""
        sections = widget_of(self._pager.item).sections
        return sections.titles(self._pager.item)[int(page)] if sections else ""

    def visible_steps(self, values: Mapping[str, Any]) -> list[float]:
        shown = (one for one in self._placed if _shows_something(one, values))
        return sorted({self.of(one.item) for one in shown} - {_ABOVE, _BELOW})

    @cached_property
    def _pages(self) -> dict[int, float]:
        if self._pager is None:
            return {}
        after = self._placed[self._placed.index(self._pager) + 1 :]
        pages: dict[int, float] = {id(one.item): _BELOW for one in after}
        for page, section in enumerate(sections_of(self._pager.item)):
            pages |= {id(one.item): page for one in walk(section)}
        return pages


def _shows_something(placed: Placed, values: Mapping[str, Any]) -> bool:
    return widget_of(placed.item).role != "layout" and when_holds(placed.when, values)


class Steps:
    """What steps add to a dialogue."""

    def __init__(self, console: Console, reader: Reader) -> None:
        self._console, self._reader = console, reader
        self._pages: Pages | None = None
        self._page: float = _ABOVE

    def pages(self, ask: Ask) -> Pages:
        if self._pages is None or self._pages.ask is not ask:
            self._pages = Pages(ask)
        return self._pages

    def enter(self, ask: Ask, item: LayoutItem, values: Mapping[str, Any]) -> None:
        """Print the heading of the item's step, unless the dialogue is there already."""
        pages = self.pages(ask)
        before, self._page = self._page, pages.of(item)
        if self._page != before and self._page in (steps := pages.visible_steps(values)):
            label = pages.label(self._page)
            place = say("steps.place", number=steps.index(self._page) + 1, total=len(steps))
            self._console.say()
            self._console.say(("title", one_line(label)), ("aside", f" · {place.text()}"))

    def review(self, ask: Ask, values: Mapping[str, Any], advice: Message) -> str | None:
        """List the answers. Returns the field to ask again, or `None` to submit."""
        console, pages, self._page = self._console, self.pages(ask), _BELOW
        lines = answer_lines(ask, collect_answer(ask, dict(values)))
        console.say()
        console.say(("title", say("steps.check").text()))
        page: float = _ABOVE
        for number, (name, line) in enumerate(lines.items(), 1):
            before, page = page, pages.of(ask.inputs[name].item)
            if page != before:
                console.say(("strong", one_line(pages.label(page))))
            first, *rest = [*line.lines, *filter(None, [line.more])] or [""]
            console.say(("mark", f"  {number}) "), f"{one_line(line.label)}: {one_line(first)}")
            for text in rest:
                console.say(f"     {one_line(text)}")
        advised = as_sentences(advice, say("steps.how-to-change") if lines else None)
        console.say(("aside", advised))
        fields = {str(number): name for number, name in enumerate(lines, 1)}
        while (typed := self._reader.read(_CHANGE)) != "":
            wanted = typed.argument if isinstance(typed, Command) else typed.strip()
            if wanted in fields:
                return fields[wanted]
            console.refuse(advised)
        return None

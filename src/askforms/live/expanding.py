"""From one revision to the next: each slot in order, with the values above it."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from askforms.authoring.builders.displays import callout
from askforms.authoring.compile import checked_items
from askforms.authoring.items import Call, Item
from askforms.authoring.values.foreign import type_name
from askforms.core.limits import MAX_LIVE_DEPTH, MAX_LIVE_PARTS
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import widget_of
from askforms.live.figures import own_figures
from askforms.live.parts import Part, PartMaker, Slot
from askforms.live.revision import Revision
from askforms.live.seeing import Seen

#: The values of a revision's fields, from whoever answers. Later slots are still empty in it.
Read = Callable[[Revision], Mapping[str, Any]]
#: Why the form cannot take this live field, if it cannot.
Bar = Callable[[Input], str | None]

_FAULT_CHARS = 1000


class Outdated(Exception):
    """A function would have to be called."""


class Expansion:
    """One pass over the slots. With no `maker`, it raises `Outdated` in place of any call.

    It stops at the first slot below a field for which `awaited` holds.
    """

    def __init__(
        self,
        before: Revision,
        read: Read,
        maker: PartMaker | None = None,
        bar: Bar = lambda _: None,
        awaited: Callable[[Input], bool] = lambda _: False,
    ) -> None:
        self._before, self._read, self._maker = before, read, maker
        self._bar, self._awaited = bar, awaited
        self._parts: dict[str, Part] = {}
        self._above: list[str] = []
        self._slots = 0
        self._stopped = False
        self._known: tuple[Revision, Mapping[str, Any]] | None = None
        self._seen: Seen | None = None

    def run(self) -> Revision:
        before = self._before
        try:
            self._fill(before.base, 1)
        except BaseException:
            discard_all_but(self._so_far(), before)
            raise
        old, new = ({k: part.number for k, part in p.items()} for p in (before.parts, self._parts))
        return Revision(before.base, self._parts, before.number + (old != new))

    def _so_far(self) -> Revision:
        return Revision(self._before.base, dict(self._parts), self._before.number + 1)

    def _fill(self, part: Part, depth: int) -> None:
        self._slots += len(part.slots)
        for one in part.contents:
            if isinstance(one, str):
                self._above.append(one)
                self._stopped, self._seen = (
                    self._stopped or self._awaited(part.ask.inputs[one]),
                    None,
                )
            elif not self._stopped and (seen := self._look()).shows(one):
                inner = self._parts[one.key] = self._part_for(one, seen, depth)
                if inner.contents:
                    self._known = self._seen = None
                self._fill(inner, depth + 1)

    def _look(self) -> Seen:
        if self._known is None:
            self._known = (revision := self._so_far()), self._read(revision)
        self._seen = self._seen or Seen(*self._known, self._above)
        return self._seen

    def _part_for(self, slot: Slot, seen: Seen, depth: int) -> Part:
        before, origin = self._before.parts.get(slot.key), (slot, seen.basis(slot))
        if before is not None and before.origin == origin:
            return before
        if self._maker is None:
            raise Outdated
        try:
            with own_figures():
                items = _items_of(slot, seen)
            part = self._made(items, slot, self._maker)
            if why := self._why_unfit(part, depth):
                if before is None or part.ask is not before.ask:
                    part.ask.discard()
                raise Call("live", name=slot.call).error(why)
        except (Exception, SystemExit) as error:
            fault = cut(seen.described(error), _FAULT_CHARS)
            notice = callout(fault, title=say("live.failed").text(), tone="bad")
            within = (one for key, one in self._before.parts.items() if _is_within(key, slot.key))
            lost = any(one.inputs or one.lost_fields for one in within)
            part = self._made((notice,), slot, self._maker)
            part = dataclasses.replace(part, fault=fault, lost_fields=lost)
        return dataclasses.replace(part, origin=origin)

    def _made(self, items: tuple[Item, ...], slot: Slot, maker: PartMaker) -> Part:
        before = self._before
        others = [before.base, *self._parts.values(), *before.parts.values()]
        taken = {file.rel for part in others if part.key != slot.key for file in part.ask.files}
        return maker.make(items, slot.key, before.number + 1, before.parts.get(slot.key), taken)

    def _why_unfit(self, part: Part, depth: int) -> str | None:
        if part.slots and depth == MAX_LIVE_DEPTH:
            return f"live parts lie more than {MAX_LIVE_DEPTH} deep in each other"
        if part.slots and self._slots + len(part.slots) > MAX_LIVE_PARTS:
            return f"the form has more than {MAX_LIVE_PARTS} live parts"
        if any(widget_of(item).paged for item in all_items(part.ask.layout)):
            return "steps cannot come and go. Put ui.live inside a step, and not around them"
        others = [self._before.base, *self._parts.values()]
        for name, entry in part.ask.inputs.items():
            call = part.inputs[name].call
            if any(name in other.ask.inputs for other in others):
                return f"{call} has the same field as another item. Give each its own name"
            if why := self._bar(entry):
                return f"{call} {why}"
        return None


def discard_all_but(revision: Revision, kept: Revision) -> None:
    """Remove the files of the parts that `kept` does not have."""
    asks = {id(part.ask) for part in kept.parts.values()}
    for part in revision.parts.values():
        if id(part.ask) not in asks:
            part.shelf.discard()


def _is_within(key: str, outer: str) -> bool:
    return key == outer or key.startswith(f"{outer}r")


def _items_of(slot: Slot, seen: Seen) -> tuple[Item, ...]:
    if mistake := seen.mistake_in(slot):
        raise Call("live", name=slot.call).error(mistake)
    try:
        return _items_in(slot.function(seen.values(slot)), slot)
    except KeyError as error:
        if seen.is_wait(error):
            return ()
        raise


def _items_in(made: Any, slot: Slot) -> tuple[Item, ...]:
    call = Call("live", name=slot.call)
    if made is None or isinstance(made, Item):
        return () if made is None else (made,)
    if inspect.iscoroutine(made):
        made.close()
        raise call.error("write the function with def, not async def. It may take its time")
    if not isinstance(made, list | tuple | Iterator):
        fix = "Wrap text in ui.markdown(…)" if isinstance(made, str) else "Use askforms.ui"
        raise call.error(f"the function returned a {type_name(made)}, and not ui items. {fix}")
    return checked_items(call, made)

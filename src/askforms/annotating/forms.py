"""The form of each item: opening it, and starting it from a suggestion."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from askforms.annotating.answers import COLUMNS
from askforms.annotating.digests import fingerprint
from askforms.annotating.showing import displays_of
from askforms.authoring.builders.choices import select
from askforms.authoring.compile import checked_items
from askforms.authoring.items import Call, Item
from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source
from askforms.authoring.values import foreign
from askforms.authoring.values.data import to_data
from askforms.core import Ask, DataError, collect_answer, field_of
from askforms.core.files.roots import Roots
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.kinds.scalar import OneOf
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.shared.choices import has_choices
from askforms.opening import open_ask

_CALL = Call("annotate", name="annotate")
_KEPT_JUDGES = 64


@dataclasses.dataclass(frozen=True)
class ItemForm:
    """An ask that any number of answers can be judged by."""

    ask: Ask
    shape: Shape | None

    @functools.cached_property
    def choice_inputs(self) -> list[Input]:
        """The inputs that take one of some choices. Keys and bulk labels go to the first."""
        return [e for e in self.ask.inputs.values() if isinstance(e, OneOf) and has_choices(e)]

    @functools.cached_property
    def counted(self) -> Input | None:
        """The input whose values are counted as the labels."""
        others = (
            entry
            for entry in self.ask.inputs.values()
            if isinstance(entry, Regions) or has_choices(entry) or entry.schema["type"] == "boolean"
        )
        return next(iter(self.choice_inputs), None) or next(others, None)

    def fields_of(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Values in the caller's terms as the form's fields."""
        return (self.shape or Shape()).from_stored(dict(values))


class Forms:
    """Makes the form of an item from what the caller passed as `form`."""

    def __init__(
        self,
        question: str,
        form: Any,
        *,
        into: str,
        agent: str | None,
        root: Path,
        columns: Any,
        locale: Locale = ENGLISH,
    ) -> None:
        self.locale = locale
        self.roots = Roots((root,))
        #: Every field that a form has had, with values that it could hold.
        self.fields: dict[str, list[Any]] = {}
        self._open = functools.partial(
            open_ask, title=question, agent=agent, root=root, locale=locale.tag
        )
        self._columns = set(columns)
        self._function: Callable[[Any], Any] | None = None
        self._judges: dict[str, ItemForm] = {}
        self._inputs: Sequence[Item] = ()
        if callable(form) and not isinstance(form, type):
            self._function = form
        else:
            self._inputs = _inputs_of(form, into)
            self._judges[""] = self._made(self._inputs)

    def open(self, item: object) -> ItemForm:
        """The form that shows `item`. Whoever opens it discards its ask."""
        if self._function is None:
            return self._made([*displays_of(item, self.roots), *self._inputs])
        return self._made(self._items_for(item))

    def judge_for(self, item: object) -> ItemForm:
        """A form that accepts the same answers. Items whose inputs are alike share one."""
        if self._function is None:
            return self._judges[""]
        items = self._items_for(item)
        key = repr(_inputs_among(items))
        if (form := self._judges.pop(key, None)) is None:
            form = self._made(items)
        self._judges[key] = form
        if len(self._judges) > _KEPT_JUDGES:
            self._judges.pop(next(iter(self._judges))).ask.discard()
        return form

    def close(self) -> None:
        for form in self._judges.values():
            form.ask.discard()

    def _items_for(self, item: object) -> Sequence[Item]:
        assert self._function is not None
        made = self._function(item)
        if not isinstance(made, Item | list | tuple):
            kind = foreign.type_name(made)
            raise _CALL.error(f"form returned a {kind}. It must return a list of ui items")
        return checked_items(_CALL, made)

    def _made(self, items: Sequence[Item]) -> ItemForm:
        opened = self._open(list(items))
        assert isinstance(opened.source, Source)
        if opened.source.compiled.definition.live:
            opened.ask.discard()
            raise _CALL.error(
                "the form cannot have ui.live. Use when= in its place, or call "
                "ask(…, remember=…) for each item in a loop"
            )
        form = ItemForm(opened.ask, opened.source.compiled.definition.shape)
        if not form.ask.inputs:
            raise _CALL.error("the form asks for nothing. Add an input, such as ui.select")
        for name, entry in form.ask.inputs.items():
            self._check(name, entry)
            if name not in self.fields:
                is_choice = entry in form.choice_inputs
                options = entry.item.get("values") or {o.value: o.value for o in entry.options()}
                self.fields[name] = list(options.values()) if is_choice else []
        return form

    def _check(self, name: str, entry: Input) -> None:
        fix = "Give the field another name" if self._function else "Name another with into="
        if name in COLUMNS:
            raise _CALL.error(f'every label has its own "{name}". {fix}', "dup-field")
        if name in self._columns:
            raise _CALL.error(f'the frame has a column "{name}" already. {fix}', "dup-field")
        if entry.needs_kernel:
            raise _CALL.error(
                f'"{name}" is an embedded widget, which has one value for all items. '
                "Call ask for each item, with remember="
            )
        if entry.holds_secret:
            raise _CALL.error(f'"{name}" is secret, and every label is stored. Use ask for it')


def with_suggestion(form: ItemForm, suggestion: object) -> tuple[ItemForm, list[str], list[str]]:
    """The form with a suggestion as its defaults, the fields that took it, and its faults."""
    inputs = form.ask.inputs
    if not isinstance(suggestion, Mapping):
        if len(inputs) > 1:
            kind = foreign.type_name(suggestion)
            raise TypeError(
                f"annotate: suggest returned a {kind}. It must return {{field: value}}."
            )
        suggestion = dict.fromkeys(inputs, suggestion)
    taken, faults = [], []
    for name, given in suggestion.items():
        if name not in inputs:
            faults.append(f"{name!r} is not a field of the form")
            continue
        try:
            if (value := to_data(given, path=name)) is None:
                continue
            started = _with_default(form, name, form.fields_of({name: value})[name])
            problems = _start_problems(started.ask, name)
        except DataError as error:
            problems = [problem.message for problem in error.problems]
        if problems:
            faults.append(problems[0])
        else:
            form = started
            taken.append(name)
    return form, taken, faults


def _with_default(form: ItemForm, name: str, value: object) -> ItemForm:
    schema = form.ask.answer_schema
    properties = {**schema["properties"], name: {**schema["properties"][name], "default": value}}
    ask = dataclasses.replace(form.ask, answer_schema={**schema, "properties": properties})
    return ItemForm(ask, form.shape)


def _start_problems(ask: Ask, name: str) -> list[str]:
    """What is wrong with a field's default, other than what the person can still add."""
    entry = ask.inputs[name]
    if problems := entry.start_problems():
        return [problem.message for problem in problems]
    alone = ask.within(ask.layout, {name: dataclasses.replace(entry, when={})})
    found = collect_answer(alone, {name: entry.untouched()}).problems
    wrong = (p for p in found if p.code in ("type", "enum") and field_of(ask, p) == name)
    return [problem.message for problem in wrong]


def _inputs_of(form: Any, into: str) -> Sequence[Item]:
    if isinstance(form, Item):
        return [form]
    if isinstance(form, list | tuple) and form and all(isinstance(one, Item) for one in form):
        return list(form)
    if isinstance(form, str | bytes) or not isinstance(form, Iterable):
        raise TypeError(
            "annotate: form must be a list of choices, or a function from an item to ui items, "
            f"and not a {foreign.type_name(form)}."
        )
    return [select(into, form)]


def _inputs_among(items: Iterable[Item]) -> list[object]:
    """All that decides which answers the items accept."""
    return [
        (one.keys, one.schema, one.required, _contents(one), list(map(_inputs_among, one.sections)))
        for one in items
        if one.schema is not None or one.sections
    ]


def _contents(item: Item) -> object:
    return fingerprint([bound.value for bound in item.bound.values()]) if item.bound else None

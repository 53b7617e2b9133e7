"""The items of a layout as calls of `ui` functions."""

from collections.abc import Mapping
from typing import Any, get_origin

from askforms.authoring.compile import compile_items
from askforms.authoring.deferring import Deferred
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Item, readable
from askforms.authoring.values.foreign import distinct
from askforms.core import FormError
from askforms.core.values.text import cut, json_text
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.layout import effective_item, entries, is_input, sections_of
from askforms.core.widgets.numbers_in_text import NUMBERS
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem, setting
from askforms.core.widgets.scopes.entries import Entries
from askforms.handover.python.conditions import Conditions, snake
from askforms.handover.python.drafts import Draft, Scope
from askforms.handover.python.kinds import read_field
from askforms.handover.python.module import Module
from askforms.handover.python.shown import read_shown
from askforms.handover.python.source import Called, Name, Remark
from askforms.handover.subject import Terms, without_files

_READ_ELSEWHERE = ("widget", "field", "when", "fallback", "requires", NUMBERS)


def calls_of(compiled: Compiled, module: Module) -> list[Called | Remark]:
    ask, definition = without_files(compiled), compiled.definition
    live = {
        id(e.item): item for e in entries(ask.layout) if (item := definition.live.get(e.address))
    }
    scope = Scope(ask, Terms.of(definition.shape), compiled.data)
    return _Reader(module, live).section(ask.layout, scope)


class _Reader:
    def __init__(self, module: Module, live: Mapping[int, Item]) -> None:
        self._module, self._live = module, live

    def section(self, layout: list[Any], scope: Scope) -> list[Called | Remark]:
        return [self._entry(written, scope) for written in layout]

    def _entry(self, written: Any, scope: Scope) -> Called | Remark:
        if (item := effective_item(written)) is None:
            return Remark([f"The widget {json_text(written.get('widget'))} cannot be drawn."])
        if not scope.conditions.can_hold(item.get("when", {})):
            name = json_text(item.get("field", item["widget"]))
            return Remark([f"{name} is left out, since no choice in this data shows it."])
        call: Called | Remark
        if id(item) in self._live:
            call = self._function(self._live[id(item)])
        elif widget_of(item).program_only:
            call = self._embedded(item, scope)
        else:
            call = self._call(item, scope)
        if isinstance(call, Called) and item.get("when"):
            when = scope.conditions.written(item["when"])
            call.keywords["when"] = call.keywords.get("when", {}) | when
        if item is not written:
            call.comments.append(f"This is the fallback for {json_text(written.get('widget'))}.")
        return call

    def _call(self, item: LayoutItem, scope: Scope) -> Called | Remark:
        draft = Draft(item, scope)
        if not read_shown(draft):
            return Remark([f"ui.{draft.name} is left out, since the data gives it no file."])
        entry = scope.ask.inputs[item["field"]] if is_input(item) else None
        if entry is not None:
            _read_input(entry, draft)
        sections = self._sections(draft, entry)
        for key in _READ_ELSEWHERE:
            draft.keys.pop(key, None)
        for key, value in (draft.rules | draft.keys).items():
            if (name := snake(key)) in draft.parameters:
                draft.give(**{name: value})
            elif key not in draft.widget.keys or value != draft.widget.keys[key].default:
                draft.left_out(json_text(key), value)
        call = Called(f"ui.{draft.name}", comments=list(dict.fromkeys(draft.comments)))
        stem, leading = item.get("field") or draft.name, draft.positional
        for name in (name for name in draft.parameters if name in draft.arguments):
            value = draft.arguments[name]
            if name not in ("field", "label", "help"):
                value = self._module.named(stem, name, value, is_main=name in draft.positional)
            if len(call.args) < len(leading) and leading[len(call.args)] == name:
                call.args.append(value)
            else:
                call.keywords[name] = value
        call.args += sections
        return call

    def _sections(self, draft: Draft, entry: Input | None) -> list[Any]:
        """The arguments that hold its items."""
        kept, scope, layouts = draft.widget.sections, draft.scope, sections_of(draft.item)
        if kept is None:
            return []
        for key in kept.write(draft.item, layouts):
            draft.keys.pop(key, None)
        if isinstance(entry, Entries):
            if entry.source is not entry:
                return []
            inner = scope.ask.within(entry.layout, entry.inputs)
            scope = Scope(inner, scope.terms.within(entry.field), scope.given)
        sections = [self.section(layout, scope) for layout in layouts]
        parameter = draft.parameters[draft.subject]
        if get_origin(parameter.annotation) is Mapping:
            titles = kept.titles(draft.item)
            if len(set(titles)) < len(titles):
                draft.left_out("the same label twice")
            return [dict(zip(distinct(titles), sections, strict=True))]
        # `ui` would take the items of a lone column for columns.
        is_lone = parameter.kind == parameter.VAR_POSITIONAL and len(sections) == 1
        return [sections] if is_lone else sections or [[]]

    def _function(self, item: Item) -> Called | Remark:
        if isinstance(item.live, Deferred):  # an ordinary item, whose `when` reads a live field
            try:
                [call] = calls_of(compile_items([item.live.item]), self._module)
            except FormError:
                return Remark([f"Placeholder: {item.call} goes here, and follows a live field."])
            if isinstance(call, Called):
                when = item.live.waiting.keys["when"]
                call.keywords["when"] = Conditions({}, Terms.of(None)).written(when)
            return call
        name = getattr(item.live, "__name__", "")
        return Called("ui.live", [self._module.function(name if name.isidentifier() else "items")])

    def _embedded(self, item: LayoutItem, scope: Scope) -> Called:
        self._module.printer.imports.add("import ipywidgets")
        call = Called(f"ui.{item['widget']}", comments=["Placeholder: give the object to embed."])
        keywords: dict[str, Any] = {
            key: item[key] for key in ("field", "label", "help") if key in item
        }
        if is_input(item):
            call.args = [
                Name("ipywidgets.Password()" if item.get("secret") else "ipywidgets.Text()")
            ]
            keywords |= {} if scope.ask.inputs[item["field"]].required else {"required": False}
            if item.get("label") == readable(item["field"]):
                del keywords["label"]
        else:
            call.args = [Called("ipywidgets.Label", [cut(item.get("label", "Placeholder"), 40)])]
        call.keywords = keywords
        return call


def _read_input(entry: Input, draft: Draft) -> None:
    draft.rules = {
        k: v for k, v in entry.schema.items() if k not in ("type", "title", "description")
    }
    for key in ("label", "help"):
        draft.keys.pop(key, None)
    draft.give(
        field=entry.field,
        label=None if entry.label == readable(entry.field) else entry.label,
        help=setting(entry.item, "help", setting(entry.schema, "description", "")) or None,
    )
    if "required" in draft.parameters:
        draft.give(required=entry.required)
    read_field(entry, draft)

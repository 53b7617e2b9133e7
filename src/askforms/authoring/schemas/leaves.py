"""The field for a value that one control holds: how it starts, and what it gives when emptied."""

import contextlib
import dataclasses
import inspect
from typing import Any

from askforms.answer import MASK
from askforms.authoring.builders.displays import callout
from askforms.authoring.items import Bound, Call, Item
from askforms.authoring.schemas.building import Building, Slot
from askforms.authoring.schemas.controls.by_type import control_for
from askforms.authoring.schemas.controls.codecs import Codec, Misfit, Unreadable
from askforms.authoring.schemas.controls.control import Control
from askforms.authoring.schemas.controls.json_box import json_box
from askforms.authoring.schemas.controls.named import control_named, named_widget
from askforms.authoring.schemas.nodes import Node, holds_secret
from askforms.authoring.schemas.parts import FieldPart
from askforms.authoring.schemas.starts import ABSENT, Sample, Start
from askforms.authoring.values.foreign import type_name
from askforms.core import Problem, json_text, v1, validate
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.messages.wording import kind_of, show
from askforms.core.schema.formats import FORMATS
from askforms.core.values.text import cut


def is_secret(building: Building, node: Node, slot: Slot) -> bool:
    held = [slot.held, *(one.held for one in slot.samples)]
    in_schema = building.has_secrets and holds_secret(building.root, node.keys)
    return in_schema or any(one is not None and one.secret for one in held)


def field_for(building: Building, node: Node, slot: Slot) -> tuple[FieldPart, list[Item]]:
    secret = is_secret(building, node, slot)
    starts = [one for one in slot.starts if one.json is not None]
    telling = None if secret else max((one.json for one in starts), key=_demands, default=None)
    control = control_for(building.root, node, telling)
    if (using := named_widget(node)) is not None:
        place = slot.place.removeprefix("data.")
        named = control_named(building.root, node, using, control, starts, place, secret=secret)
        slot = dataclasses.replace(slot, label=using.options.get("label") or slot.label)
        if using.options.get("help"):
            node = dataclasses.replace(
                node, keys=node.keys | {"description": using.options["help"]}
            )
        # Otherwise the field's usual control, since a valid instance is always a valid start.
        if all(_takes(named, one.json, strictly=one.validated) for one in starts):
            return leaf(building, node, slot, named, secret)
    if secret and control is not None and not control.maskable:
        control = None
    for one in starts:
        if control is not None and one.validated:
            control = _admitting(control, one.json)
    if control is not None and shown_in(control, slot.start) is Misfit:
        strict = slot.given and building.mode != "given" and not slot.validated
        if strict and type(slot.start) is not list and not slot.inside:
            value = kind_of(slot.start) if secret else show(slot.start)
            message = f"{slot.place} is {value}, which {show(slot.label)} cannot hold."
            building.problems.append(Problem(slot.place, "type", message))
    if control is None or any(shown_in(control, one.json) is Misfit for one in starts):
        control = json_box(building.root, node, telling, secret=secret)
    return leaf(building, node, slot, control, secret)


def _demands(value: Any) -> tuple[bool, bool, int]:
    """Of several starting values, the control is chosen for the one that asks the most of it."""
    if not isinstance(value, str):
        return False, False, len(value) if isinstance(value, list | dict) else 0
    return "\n" in value or "\r" in value, not FORMATS["date-time"](value), len(value)


def _takes(control: Control, start: Any, *, strictly: bool) -> bool:
    if (shown := shown_in(control, start)) is Misfit or shown is None or not strictly:
        return shown is not Misfit
    with contextlib.suppress(Unreadable):
        control.codec.read(shown)
        return not validate(control.schema, shown)
    return False


def _admitting(control: Control, start: Any) -> Control | None:
    """A validator may leave a value that is not fit as input, as a hash is too long for a PIN."""
    is_plain = len(control.schema) == 1 and control.codec == Codec(control.codec.kind)
    if is_plain or shown_in(control, start) is Misfit or _takes(control, start, strictly=True):
        return control
    if "format" in control.schema:
        return None
    # The model still holds an edit to these rules.
    schema = {key: rule for key, rule in control.schema.items() if key in ("type", "items")}
    codec = dataclasses.replace(control.codec, above=None, below=None)
    return dataclasses.replace(control, schema=schema, codec=codec)


def shown_in(control: Control, start: Any) -> Any:
    """What the field starts as: `None` for nothing, or `Misfit`."""
    if start is ABSENT or start is None:
        return None
    with contextlib.suppress(Misfit):
        shown = control.codec.write(start)
        return None if shown == "" else shown
    return Misfit


def leaf(
    building: Building, node: Node, slot: Slot, control: Control, secret: bool
) -> tuple[FieldPart, list[Item]]:
    building.exact &= control.exact
    started = slot.start is not ABSENT
    shown = None if secret else shown_in(control, slot.start)
    # An empty text box does not answer a question, though it can keep or clear a value.
    starts = [one.json for one in slot.starts]
    empty = None if control.empty == "" and slot.required and "" not in starts else control.empty
    emptied = emptied_value(building, node, slot, empty)
    untouched = slot.start if started else unstarted(node, slot, empty)
    notes = [node.text("description"), control.hint]
    if shown is None:
        required = slot.required and untouched is ABSENT
        building.exact &= not (started and (secret or (slot.start is None and not node.nullable)))
        building.exact &= not (slot.start == "" and control.empty is None)
    else:
        required = emptied is ABSENT and (slot.required or building.mode == "model")
        if emptied is ABSENT and not required and control.clearable:
            notes.append(default_note("hint.if-empty", node))
    # An entry that starts with the box empty must be able to stay so.
    required = required and not any(_starts_empty(one, secret) for one in slot.samples)
    if secret and any(start is not None for start in starts):
        notes.append(say("hint.secret-kept").text())
    field, help = building.field_name(slot.path), sentences(notes)
    schema, bound = dict(control.schema), dict(control.bound)
    if shown is not None and validate(schema, shown):
        # Gate 1 refuses such a default, but this is the very value that a person should mend.
        bound["defaultFrom"] = Bound({"value": shown}, {"type": "object"}, ".value")
    elif shown is not None:
        schema["default"] = shown
    call = Call(control.widget, field, slot.label, help, None, required, ".".join(slot.path))
    item = call.item(schema, bound=bound, secret=secret or None, **control.keys)
    pairs_as = None if help else control.pairs_as
    part = FieldPart(
        field, slot.label, control.codec, shown, untouched, emptied, secret, required, pairs_as
    )
    return part, [item]


def _starts_empty(sample: Sample, secret: bool) -> bool:
    if sample.json is ABSENT:
        return sample.validated
    return secret or sample.json in (None, "", [])


def emptied_value(building: Building, node: Node, slot: Slot, empty: Any) -> Any:
    """To leave the key out would bring back a default that the person has just removed."""
    # To a tool, `None` for a list mostly means all, which is the opposite of an empty one.
    if node.nullable and not (empty == [] and building.mode == "given" and not v1.active()):
        return None
    keeps_key = slot.required or building.mode == "model"
    if not v1.active():
        keeps_key = keeps_key or empty == [] or "default" in node.keys
    return empty if keeps_key and empty is not None else ABSENT


def unstarted(node: Node, slot: Slot, empty: Any) -> Any:
    """The value if it starts with none and is left alone."""
    if slot.start is None or (node.nullable and slot.required):
        return None
    return empty if slot.required and empty is not None else ABSENT


def default_note(key: str, node: Node) -> str | None:
    """Says what applies to a key that is left out."""
    if node.keys.get("default") is None or v1.active():
        return None
    return say(key, default=cut(_as_text(node.keys["default"]), 200)).text()


def sentences(notes: list[str | None]) -> str | None:
    said = [text for text in notes if text]
    ended = (
        t if t[-1] in ".?!:。？！：؟" or t is said[-1] else say("grammar.end", text=t).text()
        for t in said
    )
    return " ".join(ended) or None


def fixed_item(label: str, start: Start) -> Item:
    """A value that the person can see and cannot change."""
    value, text = start.value, MASK
    if not start.secret and start.json is not ABSENT:
        text = _as_text(start.json)
    elif not start.secret:
        # Not its text, which for a connection or a client may well hold a password.
        named = isinstance(value, type) or inspect.isroutine(value)
        text = value.__name__ if named else type_name(value)
    return callout(cut(text, 400), title=say("label.fixed", label=label).text())


def _as_text(value: Any) -> str:
    plain = isinstance(value, str | int | float) and value != ""
    return spoken().notation.shown(value) if plain else json_text(value)

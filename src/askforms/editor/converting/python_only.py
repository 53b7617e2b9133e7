"""What only a program can put in a form, and what stands for it in a file."""

from collections.abc import Iterator
from typing import Any

from askforms.authoring.deferring import Deferred
from askforms.authoring.definition import Compiled, Definition
from askforms.authoring.schemas.nested import Nested
from askforms.authoring.shapes import typed_choices
from askforms.core import walk
from askforms.core.gates.versions import layout_of
from askforms.core.schema.paths import is_valid_path
from askforms.core.widgets.layout import entries
from askforms.core.widgets.numbers_in_text import NUMBERS
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem
from askforms.editor.remarks import Remark


def replace_items(form: dict[str, Any], compiled: Compiled) -> None:
    """Put a callout in the place of each such item, and drop its field and its data."""
    live = compiled.definition.live
    for address, _, item, *_ in list(entries(form["layout"])):
        if item is None:
            continue
        item.pop(NUMBERS, None)
        if address in live:
            call, waits = live[address].call, isinstance(live[address].live, Deferred)
            why = "It waits for a field of ui.live, which is" if waits else "It is"
            text = f"{why} a function, and a form file cannot hold one."
        elif widget_of(item).program_only:
            call = compiled.places.get(address, f"ui.{item['widget']}")
            text = "It is an object in Python, and a form file cannot hold one."
            if _drop_uses(form, item):
                text += " The conditions on its value are left out too."
        else:
            continue
        when = {"when": item["when"]} if item.get("when") else {}
        item.clear()
        item.update(widget="callout", tone="warn", title=f"{call} is left out.", text=text, **when)


def _drop_uses(form: dict[str, Any], item: LayoutItem) -> bool:
    """Returns whether any item had a condition on its field."""
    for key, declared in widget_of(item).keys.items():
        if declared.kind == "path":
            _drop_data(form, item.get(key))
    _drop_data(form, item.get("bind"))
    if (field := item.get("field")) is None:
        return False
    _undeclare(form["answer"], field)
    waiting = [other for _, other, _ in walk(form["layout"]) if field in other.get("when", ())]
    for other in waiting:
        del other["when"][field]
        if not other["when"]:
            del other["when"]
    return bool(waiting)


def _drop_data(form: dict[str, Any], path: Any) -> None:
    if is_valid_path(path):
        name = path.split(".")[1]
        _undeclare(form["data"], name)
        form["example"].pop(name, None)


def _undeclare(schema: dict[str, Any], name: str) -> None:
    schema["properties"].pop(name, None)
    if name in schema.get("required", ()):
        schema["required"].remove(name)


def answer_remarks(definition: Definition) -> Iterator[Remark]:
    """What Python did to an answer, which a file will not."""
    shape = definition.shape
    if isinstance(shape, Nested):
        source = "JSON Schema" if shape.model is None else "model"
        lost = "its other rules" if shape.model is None else "its validators or its types"
        yield Remark(
            ("answer",),
            f"This has the controls of the {source}, but a form file cannot hold {lost}. "
            "The answer is a plain dict with a key for each control.",
        )
    elif shape is not None and shape != typed_choices(layout_of(definition.content)):
        yield Remark(
            ("answer",),
            "A form file cannot hold Python's objects, so the answer has plain values in place "
            "of your own choices, ids or rows. Submit the form to see them.",
        )

"""`ui.embed`."""

from typing import Any

from askforms.authoring.items import Bound, Call, Item, When, recorded
from askforms.authoring.values.foreign import is_a, type_name
from askforms.core.limits import MAX_ANSWER_BYTES, limit_text
from askforms.core.messages.wording import hint
from askforms.core.widgets.embedded import Embedded, Unusable

__all__ = ["embed"]


def embed(
    shown: object,
    *,
    field: str | None = None,
    trait: str | tuple[object, str] = "value",
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
) -> Item:
    """Anything that a notebook can display. With `field`, an ipywidget or anywidget as an input.

    The answer is its `trait` at Submit, as JSON. For a trait of another widget, such as a marker on
    the map that is shown, give a pair: `trait=(marker, "location")`.

    >>> from ipywidgets import IntSlider
    >>> from askforms import ask, testing
    >>> with testing.answering({}):
    ...     ask([embed(IntSlider(3), field="level")])
    {'level': 3}
    """
    from askforms.surfaces.notebook.embedding.objects import Outputs, WidgetObject

    call = Call("embed", field)
    if isinstance(shown, Item):
        raise call.error(f"{shown} is an item already. Put it in the form as it is")
    is_widget = is_a(shown, "ipywidgets", "Widget")
    if is_widget:
        _check_drawable(call, shown)
    if field is None:
        if trait != "value":
            raise call.error('trait is for an input. Name its field too: field="..."')
        try:
            inner = WidgetObject.of(shown) if is_widget else Outputs.of(shown)
        except Exception as error:
            raise call.error(f"the {type_name(shown)} could not be displayed: {error!r}") from error
        return embedded(inner, None, label, help, when, False, False)
    if not is_widget:
        fix = (
            "Give its .widget"
            if is_a(getattr(shown, "widget", None), "ipywidgets", "Widget")
            else "To show it, leave out field"
        )
        raise call.error(
            f"an input must be an ipywidget or an anywidget, and not a {type_name(shown)}. {fix}"
        )
    owner, name = _trait_of(call, shown, trait)
    inner = WidgetObject.of(shown, owner, name)
    _check_value(call, inner, owner, name)
    return embedded(
        inner, field, label, help, when, required, is_a(owner, "ipywidgets", "Password")
    )


@recorded
def embedded(
    inner: Embedded,
    field: str | None,
    label: str | None,
    help: str | None,
    when: When | None,
    required: bool,
    secret: bool,
) -> Item:
    """The call that `remember=` knows the item by. Repeating it displays nothing again."""
    call = Call("embed", field, label, help, when, required)
    bound = {"bind": Bound(inner.text, {"type": "string"})}
    if inner.picture is not None:
        bound["picture"] = Bound(inner.picture, {"type": "file"})
    schema = None if field is None else {"type": "object", "properties": {}}
    return call.item(schema, bound=bound, object=inner.token, secret=secret or None)


def _check_drawable(call: Call, widget: Any) -> None:
    if widget.comm is None:
        raise call.error(f"this {type_name(widget)} has been closed. Make a new one")
    if not is_a(widget, "ipywidgets", "DOMWidget"):
        raise call.error(
            f"a {type_name(widget)} cannot be drawn on its own. Embed the widget that holds it, "
            'and name its trait with trait=(part, "name")'
        )


def _trait_of(call: Call, shown: Any, trait: object) -> tuple[Any, str]:
    owner, name = trait if isinstance(trait, tuple) and len(trait) == 2 else (shown, trait)
    if not isinstance(name, str) or not is_a(owner, "traitlets", "HasTraits"):
        raise call.error('trait must be a name, such as "value", or a pair of a widget and a name')
    if not owner.has_trait(name):
        common = {"comm", "keys", "layout", "log", "style", "tabbable", "tooltip"}
        names = [n for n in owner.trait_names() if not n.startswith("_") and n not in common]
        advice = hint(name, names, "Use") or " For a widget inside it, give trait=(child, name)."
        raise call.error(f'{type_name(owner)} has no trait "{name}".{advice}')
    if is_a(owner, "ipywidgets", "FileUpload"):
        raise call.error("an answer cannot hold the bytes of a FileUpload. Use ui.upload")
    return owner, name


def _check_value(call: Call, inner: Embedded, owner: Any, name: str) -> None:
    if not isinstance(value := inner.read(), Unusable):
        return
    start = f'the trait "{name}" of {type_name(owner)}'
    if value.kind is None:
        limit = limit_text(MAX_ANSWER_BYTES)
        raise call.error(f"{start} is larger than an answer's limit of {limit}", "too-big")
    fix = 'Use trait="label" or "index"' if owner.has_trait("index") else "Name another trait"
    raise call.error(f"{start} holds {value.kind}, which JSON cannot hold. {fix}", "type")

"""A widget in a cell's output, until a receipt takes its place."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from askforms.surfaces.notebook.kernel import Host, Message, Output, id_of

if TYPE_CHECKING:
    from ipywidgets import Widget

    from askforms.surfaces.notebook.widget import FormWidget

BLANK = {"text/plain": ""}


class CellOutput:
    def __init__(self, host: Host, request: Message, widget: "Widget") -> None:
        self.request = request
        self._host = host
        self._model_id = widget.model_id
        bundle = widget._repr_mimebundle_()
        self._output = Output(host, request, bundle[0] if isinstance(bundle, tuple) else bundle)

    def replace(self, data: Mapping[str, Any], messenger: "FormWidget | None") -> None:
        """Show `data` instead. `messenger` tells the pages that the update does not reach."""
        # The metadata tells the page that did get the update not to add the receipt again.
        self._output.update(data, askforms=self._model_id)
        if messenger is not None:
            cell = None if data == BLANK else _cell_of(self.request)
            message = {"kind": "receipt", "shown": self._model_id, "cell": cell, "data": data}
            messenger._replacement = message
            messenger.send(message)
        if data != BLANK and _is_captured(self.request):
            Output(self._host, self.request, data)


def is_placed(widget: "FormWidget") -> bool:
    """Whether the widget has been displayed, or is part of a layout."""
    layouts = (other for other in _widgets() if other.has_trait("children"))
    return widget._shown or any(widget in layout.children for layout in layouts)


def _cell_of(request: Message) -> dict[str, str] | None:
    """How a page that has lost the output finds its cell. A click on a widget has none."""
    if (cell_id := request.get("metadata", {}).get("cellId")) is None or _is_captured(request):
        return None
    return {"id": cell_id, "code": request["content"].get("code", "")}


def _is_captured(request: Message) -> bool:
    """Whether the request's output goes to an Output widget, which ignores updates."""
    from ipywidgets import Output as OutputWidget

    return any(isinstance(w, OutputWidget) and w.msg_id == id_of(request) for w in _widgets())


def _widgets() -> list["Widget"]:
    from ipywidgets.widgets.widget import _instances

    return list(_instances.values())

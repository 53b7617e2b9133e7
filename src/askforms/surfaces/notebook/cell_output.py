"""A widget in a cell's output, until a receipt takes its place."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from askforms.surfaces.notebook.hosts import from_vs_code
from askforms.surfaces.notebook.kernel import Host, Message, Output, id_of

if TYPE_CHECKING:
    from ipywidgets import Widget

    from askforms.surfaces.notebook.widget import FormWidget

BLANK = {"text/plain": ""}
#: In VS Code, where empty text still takes a line.
NO_HEIGHT = {**BLANK, "text/html": ""}
VIEW = "application/vnd.jupyter.widget-view+json"

#: A display's data and its metadata, without which Colab draws no anywidget.
Bundle = tuple[dict[str, Any], dict[str, Any]]


class CellOutput:
    def __init__(
        self, host: Host, request: Message, widget: "Widget", bundle: Bundle | None = None
    ) -> None:
        self.request = request
        self._host = host
        self._model_id = widget.model_id
        self._bundle = bundle or widget._repr_mimebundle_()
        self._output = self._show()

    def _show(self) -> Output:
        output = Output(self._host, self.request, *self._bundle)
        if from_vs_code(self.request):
            # It hears late that a rerun has cleared the cell, and then forgets the id of the
            # cell's newest display. Without this one to forget, no receipt could replace the form.
            Output(self._host, self.request, NO_HEIGHT)
        return output

    def show_again(self) -> None:
        """For a page that has lost the output. One that still has it is left with one form."""
        self._output.update(NO_HEIGHT)
        self._output = self._show()

    def replace(self, data: Mapping[str, Any], messenger: "FormWidget | None") -> None:
        """Show `data` instead. `messenger` tells the pages that the update does not reach."""
        if from_vs_code(self.request):
            # New metadata would make it rewrite all the cell's outputs, and drop the latest.
            self._output.update(NO_HEIGHT if data == BLANK else data, **self._bundle[1])
        else:
            # The metadata tells the page that did get the update not to add the receipt again.
            self._output.update(data, askforms=self._model_id)
        if messenger is not None:
            cell = None if data == BLANK else _cell_of(self._host, self.request)
            message = {"kind": "receipt", "shown": self._model_id, "cell": cell, "data": data}
            messenger._replacement = message
            messenger.send(message)
        if data != BLANK and is_captured(self._host, self.request):
            Output(self._host, self.request, data)


def box_bundle(box: "Widget", inside: "FormWidget") -> Bundle:
    """What shows a box around a form. It needs the form's metadata, and has none of its own."""
    from anywidget import AnyWidget

    data, metadata = AnyWidget._repr_mimebundle_(inside) or ({}, {})
    return {"text/plain": repr(box), VIEW: {**data[VIEW], "model_id": box.model_id}}, metadata


def is_placed(host: Host, widget: "FormWidget") -> bool:
    """Whether the widget has been displayed, or is part of a layout."""
    layouts = (other for other in host.widgets() if other.has_trait("children"))
    return widget._shown or any(widget in layout.children for layout in layouts)


def _cell_of(host: Host, request: Message) -> dict[str, str] | None:
    """How a page that has lost the output finds its cell. A click on a widget has none."""
    if (cell_id := request.get("metadata", {}).get("cellId")) is None or is_captured(host, request):
        return None
    return {"id": cell_id, "code": request["content"].get("code", "")}


def is_captured(host: Host, request: Message) -> bool:
    """Whether the request's output goes to an Output widget, which ignores updates."""
    from ipywidgets import Output as OutputWidget

    return any(isinstance(w, OutputWidget) and w.msg_id == id_of(request) for w in host.widgets())

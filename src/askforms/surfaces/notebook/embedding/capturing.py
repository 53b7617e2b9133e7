"""What displaying an object would put in a notebook, without putting it there."""

import base64
import sys
from typing import Any

from IPython.core.formatters import DisplayFormatter
from IPython.display import display
from IPython.utils.capture import capture_output

from askforms.surfaces.notebook.kernel import find_kernel

#: As a notebook file holds it: `output_type`, `data` and `metadata`.
Shown = dict[str, Any]


def outputs_of(shown: object) -> list[Shown]:
    """Outside a kernel `_ipython_display_` is not called, since it may open a browser or print."""
    if (kernel := find_kernel()) is None:
        formatter: Any = DisplayFormatter()
        formatter.ipython_display_formatter.enabled = False
        return [_output(*formatter.format(shown))]
    publisher = kernel.shell.display_pub if hasattr(kernel, "shell") else None
    if sys.platform == "emscripten" or not hasattr(publisher, "register_hook"):
        with capture_output(stdout=False, stderr=False) as captured:
            display(shown)  # type: ignore[no-untyped-call]
        return [_output(one.data, one.metadata) for one in captured.outputs]
    return _hooked(publisher, shown)


def _hooked(publisher: Any, shown: object) -> list[Shown]:
    """A hook serves one thread, so the displays of others go where they belong."""
    outputs: list[Shown] = []

    def keep(message: dict[str, Any]) -> dict[str, Any] | None:
        if message["msg_type"] == "update_display_data":
            return message
        if message["msg_type"] == "clear_output":
            outputs.clear()
        else:
            outputs.append(_output(message["content"]["data"], message["content"]["metadata"]))
        return None

    publisher.register_hook(keep)
    try:
        display(shown)  # type: ignore[no-untyped-call]
    finally:
        publisher.unregister_hook(keep)
    return outputs


def _output(data: dict[str, Any], metadata: dict[str, Any] | None) -> Shown:
    return {
        "output_type": "display_data",
        "data": {mime: _as_json(content) for mime, content in data.items()},
        "metadata": metadata or {},
    }


def _as_json(content: object) -> object:
    return base64.b64encode(content).decode() if isinstance(content, bytes) else content

"""A way from the page to Python that does not queue behind the running cell.

JupyterLite holds every message to its kernel until the cell has ended. But the page and the kernel
are in one browser, so a `BroadcastChannel` joins them. `side-channel.ts` is the other end.
"""

import contextlib
import json
from collections.abc import Callable, Iterator
from typing import Any


@contextlib.contextmanager
def listening(widget_id: str, receive: Callable[[Any], None]) -> Iterator[None]:
    """Have the page's messages for this widget go to `receive`, if the page is within reach."""
    from pyodide.code import run_js
    from pyodide.ffi import create_proxy

    def on_message(event: Any) -> None:
        if event.data == "anyone":
            channel.postMessage("listening")
        elif event.data.startswith("{"):
            receive(json.loads(event.data))

    channel = run_js("BroadcastChannel").new(f"askforms-{widget_id}")
    channel.onmessage = handler = create_proxy(on_message)
    channel.postMessage("listening")
    try:
        yield
    finally:
        channel.postMessage("gone")
        channel.close()
        handler.destroy()

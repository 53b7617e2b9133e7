"""Find out whether a cell can wait, by having one do it. Each returns why not, or `None`."""

import importlib.util
import subprocess
import warnings
from typing import Any

from askforms import ui
from askforms.core import AskError
from askforms.surfaces.notebook.cell_output import BLANK, CellOutput
from askforms.surfaces.notebook.hosts import obstacle
from askforms.surfaces.notebook.kernel import Host, find_kernel
from askforms.surfaces.notebook.lite.surface import in_lite

#: Seconds for a test kernel to start, and again for its cell to end.
PATIENCE = 90

_CELL = """
from askforms.doctor.trials import try_in_this_kernel
if fault := try_in_this_kernel():
    raise RuntimeError(fault)
"""


def try_in_this_kernel() -> str | None:
    """Show a form, wait as `ask` does until the page greets it, and take it away again."""
    try:
        return _wait_for_greeting(Host(find_kernel()))
    except Exception as error:  # A broken installation is what this is run for.
        return f"{type(error).__name__}: {error}"


def _wait_for_greeting(host: Host) -> str | None:
    if not in_lite() and (cause := obstacle(host)):
        return str(cause)
    from askforms.ask_widget import AskWidget

    widget = AskWidget([ui.markdown("This form closes by itself.")], title="askforms doctor")
    widget.on_msg(lambda *_: widget._pending.close())
    output = None if in_lite() else CellOutput(host, host.request(), widget)
    try:
        widget.wait()
        fault = "No page responded."  # and ASKFORMS_UNATTENDED has answered
    except AskError as error:
        fault = str(error)
    finally:
        if output is not None:
            output.replace(BLANK, widget)
        widget.close()
    return None if widget._seen else fault


def try_in_new_kernel() -> str | None:
    """The same, in a kernel of this Python, started for it, with this process as the page."""
    if importlib.util.find_spec("ipykernel") is None:
        return "ipykernel is not installed."
    try:
        with warnings.catch_warnings(action="ignore"):  # pyzmq has one about Windows' event loop
            reply = _run_in_new_kernel()
    except Exception as error:
        return f"The test kernel failed with {type(error).__name__}: {error}"
    return None if reply["status"] == "ok" else str(reply.get("evalue"))


def _run_in_new_kernel() -> dict[str, Any]:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import KernelManager

    # With no folders to search, the only kernel is the one of this Python.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    manager.start_kernel(extra_arguments=["--HistoryManager.enabled=False"], **quiet)
    client = manager.blocking_client()

    def greet(message: dict[str, Any]) -> None:
        content = message["content"]
        if message["msg_type"] == "comm_open" and "view" in content["data"].get("state", {}):
            data = {"method": "custom", "content": {"kind": "hello"}}
            hello = client.session.msg("comm_msg", {"comm_id": content["comm_id"], "data": data})
            client.shell_channel.send(hello)

    try:
        client.start_channels(hb=False)
        client.wait_for_ready(PATIENCE)
        reply = client.execute_interactive(_CELL, output_hook=greet, timeout=PATIENCE)
        return dict(reply["content"])
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

"""Name the host, for a person to read. Nothing is decided by these names."""

import os
import sys

from askforms.surfaces.notebook.hosts import from_console, in_voila, on_databricks
from askforms.surfaces.notebook.kernel import Host
from askforms.surfaces.terminal.surface import why_nobody

#: What a kernel's child processes inherit: from jupyter_client, Colab and Databricks.
_FROM_A_KERNEL = ("JPY_PARENT_PID", "COLAB_RELEASE_TAG", "DATABRICKS_RUNTIME_VERSION")


def name_of_kernel_host(host: Host) -> str:
    kind = type(host.kernel)
    return f"{_front_end(host)}, with the kernel {kind.__module__}.{kind.__name__}"


def _front_end(host: Host) -> str:
    if sys.platform == "emscripten":
        return "JupyterLite"
    if "google.colab.output" in sys.modules:
        return "Colab"
    if on_databricks(host):
        return "Databricks"
    if in_voila():
        return "Voila"
    if host.is_headless():
        return "a run without a page"
    try:
        request = host.request()
    except (AttributeError, LookupError, TypeError):  # not ipykernel
        return "an unknown front end"
    if cell := request.get("metadata", {}).get("cellId"):
        in_vs_code = str(cell).startswith("vscode-")
        return "VS Code" if in_vs_code else "JupyterLab, Notebook 7 or the like"
    return "a console" if from_console(request) else "an unknown front end"


def is_under_a_kernel() -> bool:
    """Whether a cell has started this process, as `!askforms doctor` does."""
    return any(name in os.environ for name in _FROM_A_KERNEL)


def name_of_shell() -> str:
    if is_under_a_kernel():
        return "a shell command that a notebook has started"
    if cause := why_nobody(sys.stdin, sys.stderr):
        return f"a shell where nobody can answer, since {cause}"
    return "a terminal, where forms are asked as a dialogue"

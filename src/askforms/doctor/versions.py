"""The versions of askforms, of what it depends on, and of the Jupyter around it."""

import re
import sys
from collections.abc import Iterator
from importlib import metadata

#: By distribution, the module that tells which version has been loaded.
_KERNEL = {
    "anywidget": "anywidget",
    "ipykernel": "ipykernel",
    "ipython": "IPython",
    "ipywidgets": "ipywidgets",
    "jupyter-client": "jupyter_client",
    "pyzmq": "zmq",
    "tornado": "tornado",
    "traitlets": "traitlets",
}
#: Listed only where they are installed.
_OPTIONAL = (
    *("jupyter-server", "jupyterlab", "jupyterlab-widgets", "marimo", "nbclassic", "notebook"),
    *("pandas", "pillow", "polars", "pydantic", "voila", "widgetsnbextension"),
)


def packages() -> Iterator[tuple[str, str]]:
    """Each package's name and version."""
    needs = (need for need in metadata.requires("askforms") or () if "extra ==" not in need)
    required = {re.split(r"[^\w.-]", need)[0] for need in needs}
    for name in ("askforms", *sorted({*required, *_KERNEL, *_OPTIONAL})):
        installed, loaded = _installed(name), _loaded(name)
        if installed and loaded and loaded != installed:
            yield name, f"{loaded} is loaded, but {installed} is installed. Restart the kernel."
        elif installed or name in required or name in _KERNEL:
            yield name, installed or loaded or "not installed"


def _installed(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _loaded(name: str) -> str | None:
    return getattr(sys.modules.get(_KERNEL.get(name, "")), "__version__", None)

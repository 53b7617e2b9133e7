"""`askforms doctor`: what a bug report needs."""

import os
import platform
import sys
from collections.abc import Iterator

from askforms.doctor.hosts import is_under_a_kernel, name_of_kernel_host, name_of_shell
from askforms.doctor.inbox import try_the_inbox
from askforms.doctor.trials import try_in_new_kernel, try_in_this_kernel
from askforms.doctor.versions import packages
from askforms.surfaces.notebook.hosts import MARIMO, in_marimo
from askforms.surfaces.notebook.kernel import Host, find_kernel

WAITS = "A cell can wait"
IN_A_CELL = (
    "To try your notebook's own kernel and page, run this in a cell: %run -m askforms doctor"
)

#: The settings whose values may be printed. Others can hold a key or a token.
_HARMLESS = ("ASKFORMS_GRACE", "ASKFORMS_LOCALE", "ASKFORMS_UNATTENDED")


def report() -> Iterator[tuple[str, str]]:
    """Each line's name and text. What takes time to find out comes last."""
    yield "Python", f"{platform.python_version()}, {sys.executable}"
    yield "System", platform.platform()
    yield from packages()
    for name, value in sorted(os.environ.items()):
        if name.startswith("ASKFORMS_"):
            yield name, value if name in _HARMLESS else "set"
    if (verdict := try_the_inbox()) is not None:
        yield "Inbox", verdict
    if (kernel := find_kernel()) is not None:
        host = Host(kernel)
        yield "Host", name_of_kernel_host(host)
        fault = try_in_this_kernel()
        yield WAITS, f"no. {fault}" if fault else "yes. The page responded while this cell ran."
    elif in_marimo():
        yield "Host", "marimo"
        yield WAITS, f"no. {MARIMO}"
    else:
        yield "Host", name_of_shell()
        yield WAITS, f"{_verdict_from_outside()}\n{IN_A_CELL}"


def _verdict_from_outside() -> str:
    if fault := try_in_new_kernel():
        return f"no, not in a kernel of this Python. {fault}"
    if is_under_a_kernel():
        return "not known, since a shell command cannot reach the page. In a test kernel, it can."
    return "yes, in a test kernel of this Python, with no page."

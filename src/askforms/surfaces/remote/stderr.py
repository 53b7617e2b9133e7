"""What a waiting job says. All of it goes to standard error, from any thread, and none raises."""

import contextlib
import io
import os
import sys
import warnings
from typing import Any

from askforms.core.render.escape import one_line

_warned: dict[Any, Any] = {}


def tell(text: str) -> None:
    """Print a line. A kernel also prints it where it was started, such as papermill's log."""
    line, stream = f"askforms: {one_line(text)}\n", sys.stderr
    with contextlib.suppress(AttributeError, OSError, ValueError):  # It is missing or closed.
        stream.write(line)
        stream.flush()
        if type(stream).__module__ == "ipykernel.iostream":
            try:
                descriptor = stream.fileno()
            except io.UnsupportedOperation:  # The kernel has left the process's own alone.
                descriptor = 2
            os.write(descriptor, line.encode(errors="replace"))


def warn(text: str) -> None:
    try:
        # With no file and no line of source, which would be ours and tell the reader nothing.
        warnings.warn_explicit(one_line(text), RuntimeWarning, "askforms", 0, __name__, _warned)
    except RuntimeWarning:  # Warnings are errors, and one here would end a thread of ours.
        tell(text)

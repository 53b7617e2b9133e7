"""What a waiting job says. All of it goes to standard error, from any thread, and none raises."""

import contextlib
import io
import os
import sys
import warnings

from askforms.core.render.escape import one_line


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
        warnings.warn(one_line(text), RuntimeWarning, stacklevel=1)
    except RuntimeWarning:  # Warnings are errors, and one here would end a thread of ours.
        tell(text)

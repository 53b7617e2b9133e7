"""Where a console of Windows differs from a terminal. Elsewhere these do nothing."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TextIO

_STD_OUTPUT_HANDLE = -11


def is_other_device(descriptor: int) -> bool:
    """Whether this is no console, for which `isatty` will not do: it is true of NUL."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)), wintypes.DWORD()
        return not ctypes.WinDLL("kernel32").GetConsoleMode(handle, ctypes.byref(mode))
    return False


@contextlib.contextmanager
def as_standard_output(screen: TextIO) -> Iterator[None]:
    """Make `screen` the handle that prompt_toolkit takes, whatever stream it is given.

    It would otherwise fail when standard output is a file or a pipe. `sys.stdout` is not affected.
    """
    with contextlib.ExitStack() as undo:
        if sys.platform == "win32":
            import ctypes
            import msvcrt
            from ctypes import wintypes

            kernel32 = ctypes.WinDLL("kernel32")  # not `windll`, whose prototypes are shared
            kernel32.GetStdHandle.restype = wintypes.HANDLE
            before = wintypes.HANDLE(kernel32.GetStdHandle(_STD_OUTPUT_HANDLE))
            handle = wintypes.HANDLE(msvcrt.get_osfhandle(screen.fileno()))
            kernel32.SetStdHandle(_STD_OUTPUT_HANDLE, handle)
            undo.callback(kernel32.SetStdHandle, _STD_OUTPUT_HANDLE, before)
        yield

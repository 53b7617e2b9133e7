"""Replace a file so that a kill leaves either the old content or the new."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path

#: Seconds between tries on Windows, which neither replaces nor deletes a file that is open in
#: another process, such as a reader of the store or a virus scanner.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


def replace_file(path: Path, content: bytes, *, scratch_in: Path, durable: bool = True) -> None:
    """Write through a scratch file in `scratch_in`. With `durable`, wait for the disk."""
    scratch = scratch_in / f".askforms-{uuid.uuid4().hex}.tmp"
    try:
        with scratch.open("xb") as file:
            # On Windows the mode is only a read-only mark, with which the scratch file would stay.
            if sys.platform != "win32" and path.exists():
                shutil.copymode(path, scratch)
            file.write(content)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        _once_free(lambda: scratch.replace(path))
    finally:
        remove_file(scratch)


def remove_file(path: Path) -> None:
    """Delete the file, if there is one."""
    _once_free(lambda: path.unlink(missing_ok=True))


def _once_free(change: Callable[[], object]) -> None:
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()

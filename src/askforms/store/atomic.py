"""Replace a file so that a kill leaves either the old content or the new."""

import os
import shutil
import uuid
from pathlib import Path


def replace_file(path: Path, content: bytes, *, scratch_in: Path, durable: bool = True) -> None:
    """Write through a scratch file in `scratch_in`. With `durable`, wait for the disk."""
    scratch = scratch_in / f".askforms-{uuid.uuid4().hex}.tmp"
    try:
        with scratch.open("xb") as file:
            if path.exists():
                shutil.copymode(path, scratch)
            file.write(content)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)

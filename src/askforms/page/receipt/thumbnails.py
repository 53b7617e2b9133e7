"""A picked image, small enough to save with the notebook."""

import base64

from askforms.core import Ask, FileEntry
from askforms.core.files.pictures import as_jpeg, needs_converting, scaled

SIZE = (160, 120)
#: A file of at most this many bytes is its own thumbnail.
SMALL = 6000


def thumbnail(
    ask: Ask, file: FileEntry, size: tuple[int, int] = SIZE, small: int = SMALL
) -> str | None:
    """A `data:` address, or `None` if the file is large and Pillow cannot shrink it."""
    if not file.mime.startswith("image/"):
        return None
    try:
        content, mime = ask.read_file(file.index), file.mime
        if len(content) > small or needs_converting(mime, content):
            content, mime = as_jpeg(scaled(content, size), quality=70), "image/jpeg"
    except Exception:
        # Pillow may be absent, and raises many kinds of error on a damaged image. None of that
        # may cost the person their receipt.
        return None
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"

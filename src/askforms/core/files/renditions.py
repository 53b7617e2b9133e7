"""A file in the form in which the page shows it. A download always gets the file itself."""

import io
from collections.abc import Callable
from functools import partial

from askforms.core.files.decoding import decode
from askforms.core.files.pictures import (
    as_jpeg,
    is_turned,
    needs_converting,
    pixel_count,
    scaled,
    upright_size,
)
from askforms.core.messages.message import say

#: Twice the size of a gallery's tile, for screens with dense pixels.
THUMBNAIL = (440, 330)
#: Up to both of these, an image is its own thumbnail: a plot stays sharp, and a GIF moves.
_SMALL_BYTES = 200_000
_SMALL_PIXELS = 2_000_000
_SCREEN = (1600, 1600)
_LARGEST = (8192, 8192)


def _text(content: bytes, _mime: str) -> bytes:
    return decode(content).shown.encode(errors="replace")


def _thumbnail(content: bytes, mime: str) -> bytes | None:
    if mime == "image/svg+xml":
        return None
    try:
        is_small = len(content) <= _SMALL_BYTES and pixel_count(content) <= _SMALL_PIXELS
        if is_small and not needs_converting(mime, content):
            return None
        image = scaled(content, THUMBNAIL)
        return as_jpeg(image, quality=75, profile=image.info["icc_profile"])
    except Exception as error:
        return _original(mime, error)


def _picture(content: bytes, mime: str, box: tuple[int, int] = _LARGEST) -> bytes | None:
    if not needs_converting(mime, content):
        return None
    try:
        scaled(content, box).save(saved := io.BytesIO(), "PNG", compress_level=1)
    except Exception as error:
        return _original(mime, error)
    return saved.getvalue()


def _upright(box: tuple[int, int], content: bytes, mime: str) -> bytes | None:
    """Turned here, since browsers heed EXIF in some formats and not in others."""
    if needs_converting(mime, content):
        return _picture(content, mime, box)
    try:
        if max(upright_size(content)) <= max(box) and not is_turned(content):
            return None
        image = scaled(content, box)
        return as_jpeg(image, quality=90, profile=image.info["icc_profile"])
    except Exception as error:
        return _original(mime, error)


def _original(mime: str, error: Exception) -> bytes | None:
    """Pillow may be absent, and raises many kinds of error. The browser may yet draw the file."""
    if mime != "image/tiff":
        return None
    if isinstance(error, ImportError):
        raise ValueError(say("file.tiff.no-pillow").text()) from None
    raise ValueError(say("file.tiff.unread").text())


#: Each takes a file's bytes and type, and gives `None` where the file will do as it is.
#: A `ValueError` tells the person why it cannot be shown.
RENDITIONS: dict[str, Callable[[bytes, str], bytes | None]] = {
    "text": _text,
    "thumbnail": _thumbnail,
    "picture": _picture,
    "screen": partial(_upright, _SCREEN),
    "upright": partial(_upright, _LARGEST),
}

"""Copies of an image that are smaller, or that a browser can draw. They need Pillow."""

import array
import io
import math
from typing import Any

MOST_PIXELS = 80_000_000
_ORIENTATION = 0x0112
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")


def needs_converting(mime: str, head: bytes) -> bool:
    """Whether a browser draws the file not at all, or, being a PNG of 16-bit grey, nearly black."""
    return mime == "image/tiff" or (mime == "image/png" and head[24:26] == b"\x10\0")


def is_deep(image: Any) -> bool:
    """Whether a PIL image has one band of floats, or of integers wider than a byte."""
    return bool(image.mode.startswith(("F", "I")))


def stretched(image: Any) -> Any:
    """A deep image in 8-bit grey, from black at its lowest value to white at its highest.

    Its depth does not say which values are in use: 12 bits are saved as 16, and 0 to 1 as floats.
    """
    if image.mode.startswith("I;16"):  # Not every byte order can be converted.
        from PIL import Image

        image = Image.frombytes(
            "I", image.size, image.tobytes(), "raw", image.mode.removesuffix("L")
        )
    low, high = image.getextrema() or (0, 0)
    if not math.isfinite(high - low):
        finite = array.array("f", filter(math.isfinite, array.array("f", image.tobytes())))
        low, high = min(finite, default=0), max(finite, default=0)
    if low == high:
        low, high = min(low, 0), max(high, 1)
    scale = 255 / (high - low)
    return image.point(lambda level: level * scale + (0.5 - low * scale)).convert("L")


def _opened(content: bytes) -> Any:
    from PIL import Image

    # Pillow knows other formats, some of which it hands to other programs.
    formats = [name for name in _FORMATS if name in Image.registered_extensions().values()]
    return Image.open(io.BytesIO(content), formats=formats)


def pixel_count(content: bytes) -> int:
    """Read from the file's header. It raises as `scaled` does."""
    with _opened(content) as image:
        return math.prod(image.size)


def is_turned(content: bytes) -> bool:
    """Whether the file says that it must be turned or flipped. It raises as `scaled` does."""
    with _opened(content) as image:
        return bool(image.getexif().get(_ORIENTATION, 1) != 1)


def upright_size(content: bytes) -> tuple[int, int]:
    """The width and the height once it is turned. It raises as `scaled` does."""
    with _opened(content) as image:
        if image.format == "TIFF":  # Pillow turns these by itself, as it loads them.
            image.load()
        width, height = image.size
        is_on_its_side = image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
    return (height, width) if is_on_its_side else (width, height)


def scaled(content: bytes, box: tuple[int, int]) -> Any:
    """The image in a file, upright, in RGBA and no larger than `box`.

    Raises `ImportError` without Pillow, and errors of many kinds for a damaged file.
    """
    from PIL import ImageOps

    with _opened(content) as source:
        shrink = max(box) / max(source.size)
        source.draft("RGB", (math.ceil(source.width * shrink), math.ceil(source.height * shrink)))
        if source.width * source.height > MOST_PIXELS:
            raise ValueError("The image is too large to decode.")
        image: Any = ImageOps.exif_transpose(source)
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image = (stretched(image) if is_deep(image) else image).convert("RGBA")
    image.thumbnail(box)
    image.info = {"icc_profile": profile}
    return image


def as_jpeg(image: Any, quality: int, profile: bytes | None = None) -> bytes:
    """On white, because a plot with a clear ground is unreadable in a dark theme."""
    from PIL import Image

    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    flat.save(saved := io.BytesIO(), "JPEG", quality=quality, optimize=True, icc_profile=profile)
    return saved.getvalue()

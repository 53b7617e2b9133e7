"""A picked image, small enough to save with the notebook."""

import base64
import io

from askforms.core import Ask, FileEntry

SIZE = (160, 120)
#: A file of at most this many bytes is its own thumbnail.
SMALL = 6000
MOST_PIXELS = 80_000_000


def thumbnail(ask: Ask, file: FileEntry) -> str | None:
    """A `data:` address, or `None` if the file is large and Pillow cannot shrink it."""
    if not file.mime.startswith("image/"):
        return None
    try:
        content, mime = ask.read_file(file.index), file.mime
        if len(content) > SMALL:
            content, mime = _shrunk(content), "image/jpeg"
    except Exception:
        # Pillow may be absent, and raises many kinds of error on a damaged image. None of that
        # may cost the person their receipt.
        return None
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


def _shrunk(content: bytes) -> bytes:
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(content)) as source:
        source.draft("RGB", SIZE)
        if source.width * source.height > MOST_PIXELS:
            raise ValueError("The image is too large to decode.")
        image = ImageOps.exif_transpose(source)
    if image.mode.startswith("I"):  # 16 bits, which converting would clip to white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA")
    image.thumbnail(SIZE)
    # On white, because a plot with a clear ground is unreadable in a dark theme.
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    flat.save(saved := io.BytesIO(), "JPEG", quality=70, optimize=True)
    return saved.getvalue()

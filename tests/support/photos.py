"""A photo whose upright form is known, as cameras save it."""

import io

from PIL import Image, ImageChops

#: What undoes each EXIF orientation.
_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def photo(size, red, orientation=1, format="JPEG"):
    """White, with red in the box `(x, y, width, height)` once it is upright."""
    x, y, width, height = red
    image = Image.new("RGB", size, "white")
    image.paste("red", (x, y, x + width, y + height))
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = image.transpose(_STORED[orientation]) if orientation > 1 else image
    stored.save(file := io.BytesIO(), format, exif=exif)
    return file.getvalue()


def red_in(content):
    """The size of an image, whatever EXIF says, and the edges of what is red in it."""
    image = Image.open(io.BytesIO(content)).convert("RGB")
    red, green, _ = image.split()
    return image.size, ImageChops.subtract(red, green).point(lambda n: 255 * (n > 170)).getbbox()

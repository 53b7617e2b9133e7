import io
import random
import sys

import numpy as np
import pytest
from PIL import Image

from askforms import core
from support.definitions import FILE, form

TWELVE_BITS = Image.fromarray(np.uint16([[0] * 16 + [4095] * 16] * 16))


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def rendition(content, name):
    ask = core.prepare(form(data={"one": FILE}), {"one": content})
    whole, size = ask.read_rendition(0, name, 0, -1)
    assert ask.read_rendition(0, name, 2, 5) == (whole[2:7], size) and size == len(whole)
    assert ask.read_file(0) == content
    return whole


def picture(content, name):
    return Image.open(io.BytesIO(rendition(content, name)))


def noise(side):
    return Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))


def test_a_photo_gives_a_small_upright_thumbnail_and_is_enlarged_as_it_is():
    exif = Image.Exif()
    exif[0x0112] = 6  # taken with the camera on its side
    photo = saved(Image.new("RGB", (2000, 1500), "teal"), "JPEG", exif=exif)
    assert picture(photo, "thumbnail").size == (247, 330)
    assert rendition(photo, "picture") == photo


def test_a_heavy_image_is_shrunk_however_few_its_pixels():
    assert len(rendition(saved(noise(600), "PNG"), "thumbnail")) < 50_000


@pytest.mark.parametrize(
    "content",
    [saved(noise(100), "PNG"), saved(noise(600), "PNG")[:300_000], b"<svg/>" + b" " * 300_000],
    ids=["small", "damaged", "svg"],
)
def test_what_need_not_or_cannot_be_shrunk_is_its_own_thumbnail(content):
    assert rendition(content, "thumbnail") == content


@pytest.mark.parametrize("name", ["thumbnail", "picture"])
@pytest.mark.parametrize(
    "content",
    [
        saved(TWELVE_BITS, "PNG"),
        saved(TWELVE_BITS, "TIFF"),
        saved(TWELVE_BITS.convert("F").point(lambda level: level / 1e6), "TIFF"),
    ],
    ids=["png", "tiff", "floats"],
)
def test_a_deep_file_runs_from_black_to_white(content, name):
    image = picture(content, name)
    assert image.format in ("PNG", "JPEG") and image.convert("L").getextrema() == (0, 255)


def test_without_pillow_the_original_is_sent_if_a_browser_can_draw_it(monkeypatch):
    large, tiff = saved(noise(600), "PNG"), saved(noise(8), "TIFF")
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert rendition(large, "thumbnail") == large
    for name in ("thumbnail", "picture"):
        with pytest.raises(ValueError, match="install Pillow"):
            rendition(tiff, name)


def test_a_damaged_tiff_says_so():
    with pytest.raises(ValueError, match="damaged"):
        rendition(saved(noise(64), "TIFF")[:1000], "picture")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-be", "utf-32", "cp1252"])
def test_text_reaches_the_page_as_utf_8(encoding):
    assert rendition("café €\r\n".encode(encoding), "text") == "café €\r\n".encode()

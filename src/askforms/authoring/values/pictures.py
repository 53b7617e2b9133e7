"""Figures and images as PNG files. The same picture gives the same bytes each time."""

import contextlib
import io
from collections.abc import Iterator
from typing import Any

from askforms.authoring.values.foreign import is_a
from askforms.core import Blob, v1
from askforms.core.files.pictures import is_deep, stretched

# What a PNG can hold and a browser draws.
_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")


def is_picture(value: object) -> bool:
    return is_a(value, "PIL.Image", "Image") or figure_of(value) is not None


def figure_of(value: Any) -> Any:
    """The matplotlib figure that `value` is, or that it is drawn on, as an Axes is."""
    if is_a(value, "matplotlib.axes", "Axes") or is_a(value, "seaborn.axisgrid", "_BaseGrid"):
        value = value.figure
    return value.figure if is_a(value, "matplotlib.figure", "FigureBase") else None


def caption_of(picture: object) -> str:
    """The title that a figure carries, if any."""
    if (figure := figure_of(picture)) is None:
        return ""
    titles = [figure.get_suptitle(), figure.get_label(), *(a.get_title() for a in figure.axes)]
    return next(filter(None, titles), "")


def png_of(picture: Any) -> Blob:
    file = io.BytesIO()
    if (figure := figure_of(picture)) is not None:
        with _layout_kept(figure):
            figure.savefig(file, format="png", dpi=max(figure.dpi, 120), bbox_inches="tight")
        return Blob("figure.png", file.getvalue())
    from PIL import ImageOps

    image = ImageOps.exif_transpose(picture)  # a PNG drops the note that says "turn me"
    if is_deep(image) and not v1.active():
        image = stretched(image)
    if image.mode not in _PNG_MODES:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.save(file, format="png", compress_level=3)
    return Blob("image.png", file.getvalue())


def pixels_of(figure: Any) -> bytes:
    """What a remembered answer knows a figure by. A change here makes those ask again."""
    file = io.BytesIO()
    with _layout_kept(figure):
        figure.savefig(file, format="rgba", dpi=max(figure.dpi, 120), bbox_inches="tight")
    return file.getvalue()


@contextlib.contextmanager
def _layout_kept(figure: Any) -> Iterator[None]:
    # A layout engine nudges the axes at every drawing, so a second PNG would differ from the
    # first, and a remembered answer would be asked for again.
    margins = dict(vars(figure.subplotpars))
    places = [
        (axes, axes.get_position(original=True).frozen(), axes.get_in_layout())
        for axes in figure.axes
    ]
    try:
        yield
    finally:
        if figure.get_layout_engine() is not None:
            vars(figure.subplotpars).update(margins)
            for axes, place, in_layout in places:
                axes.set_position(place)
                axes.set_in_layout(in_layout)

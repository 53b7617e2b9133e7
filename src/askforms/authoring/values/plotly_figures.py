"""Plotly figures as PNG files, by Plotly's own export."""

from typing import Any

from askforms.authoring.values.foreign import is_a
from askforms.core import Blob


class NotExported(Exception):
    """Plotly cannot make images here. The text goes on from "the figure", and gives the fix."""


def is_plotly(value: object) -> bool:
    return is_a(value, "plotly.basedatatypes", "BaseFigure")


def plotly_title(figure: Any) -> str:
    return str(figure.layout.title.text or "")


def plotly_png(figure: Any) -> Blob:
    """Raises `NotExported`."""
    try:
        return Blob("figure.png", figure.to_image(format="png"))
    except Exception as error:  # Plotly, Kaleido and its browser driver each have their own.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise NotExported(
            "could not be exported as an image. That takes the package kaleido, and Chrome or "
            f"Chromium. Plotly says: {cause}"
        ) from error

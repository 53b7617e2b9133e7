"""The kind of answer that marks boxes on an image, in pixels of the upright original."""

import re
from functools import cached_property

from askforms.core.errors import Problem
from askforms.core.files.contents import Size
from askforms.core.messages.locales import Locale
from askforms.core.messages.message import Message, say
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import scalar_text
from askforms.core.widgets.kinds.records import Record
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.regions.changes import Place
from askforms.core.widgets.typed_numbers import typed_number

#: By how many pixels a sum of floats may pass the image's edge.
_SLACK = 0.001


class Boxes(Regions):
    """A list of `{x, y, width, height, label}`."""

    keys = ("x", "y", "width", "height")
    noun = "box"
    typed_as = "X Y WIDTH HEIGHT"

    @cached_property
    def file_name(self) -> str:
        return scalar_text(resolve_path(self.item.get("bind"), self.data))

    @cached_property
    def size(self) -> Size | None:
        """`None` where only the page can measure the image, as without Pillow."""
        return self.contents.image_size(self.file_name) if self.contents else None

    @cached_property
    def _predicted_places(self) -> set[Place]:
        return {key[:-1] for key in self.predicted}

    def why_not(self, mark: Record) -> Message | None:
        if (place := self.place(mark)) is None:
            return None
        x, y, width, height = place
        if width <= 0 or height <= 0:
            return say("box.empty")
        across, down = self.size or (float("inf"),) * 2
        # A detector's boxes often overhang a little, and must come back as they were.
        if place in self._predicted_places:
            fits = x < across and y < down and x + width > 0 and y + height > 0
        else:
            fits = min(x, y) >= 0 and x + width <= across + _SLACK and y + height <= down + _SLACK
        if fits:
            return None
        return say("box.outside", width=across, height=down) if self.size else say("box.negative")

    def advice(self, mark: Record) -> str:
        return " A box is its top left corner and its size, in pixels of the upright image."

    def start_problems(self) -> list[Problem]:
        problems, places = super().start_problems(), self._predicted_places
        if problems or not places or (self.size and min(self.size) < 4):
            return problems
        if all(max(place) <= 1 and min(place[2:]) < 1 for place in places):
            ending = (
                " has no number over 1, so it seems to be in fractions of the image. Give pixels: "
                "multiply by the image's width and height."
            )
            return [Problem.at(("answer", self.field, "default"), "place", ending)]
        return []

    def place_text(self, mark: Record) -> str:
        return say("box.place", **{key: round(mark[key], 1) for key in self.keys}).text()

    @staticmethod
    def overlap(one: Place, other: Place) -> float:
        across, down = (
            max(0, min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]))
            for n in (0, 1)
        )
        return across * down / ((one[2] * one[3] + other[2] * other[3] - across * down) or 1)

    @classmethod
    def read_place(cls, typed: str, locale: Locale | None = None) -> Record | None:
        between = r"[\s;]+" if locale and locale.notation.decimal == "," else r"[\s,]+"
        parts = re.split(between, typed, maxsplit=4)
        numbers = [typed_number(part, "number", locale) for part in parts]
        if len(numbers) != len(cls.keys) or None in numbers:
            return None
        return dict(zip(cls.keys, numbers, strict=True))

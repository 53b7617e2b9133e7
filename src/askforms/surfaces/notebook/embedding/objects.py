"""The two things that can be embedded: a widget, and the outputs of anything else."""

import contextlib
import hashlib
import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from askforms.authoring.values import foreign
from askforms.authoring.values.data import to_data
from askforms.authoring.values.pictures import caption_of, is_picture, png_of
from askforms.authoring.values.plain import UNKNOWN, Schema, simpler
from askforms.authoring.values.plotly_figures import (
    NotExported,
    is_plotly,
    plotly_png,
    plotly_title,
)
from askforms.core import DataError
from askforms.core.limits import MAX_ANSWER_BYTES, MAX_DATA_BYTES, MAX_VALUE_DEPTH, limit_text
from askforms.core.values.safe_copy import TooBig, safe_copy
from askforms.core.widgets.embedded import Embedded, Unusable
from askforms.surfaces.notebook.embedding.capturing import Shown, outputs_of
from askforms.surfaces.notebook.embedding.contents import content_of_outputs, with_widgets
from askforms.surfaces.notebook.embedding.stand_ins import picture_in, text_in, words_in
from askforms.surfaces.notebook.hosts import is_unseen
from askforms.surfaces.notebook.kernel import find_kernel


class Outputs(Embedded):
    """An object as it looked when it was embedded. With no `outputs`, a page draws its picture."""

    def __init__(self, shown: Any) -> None:
        super().__init__()
        self.outputs: list[Shown] = []
        self._content: object
        if is_picture(shown):
            self.picture = png_of(shown)
            self.text, self._content = caption_of(shown), self.picture.content
        else:
            self.outputs = outputs_of(shown)
            bundles = [one["data"] for one in self.outputs]
            self.picture = picture_in(bundles)
            self.text = _title_of(shown) or ("" if is_plotly(shown) else text_in(bundles))
            self._content = content_of_outputs(shown, self.outputs)
        # It takes seconds, and a page has no need.
        if is_plotly(shown) and (find_kernel() is None or is_unseen()):
            with contextlib.suppress(NotExported):
                self.picture = plotly_png(shown)
        if not self.text and self.picture is None:
            self.text = foreign.type_name(shown)

    @classmethod
    def of(cls, shown: object) -> Embedded:
        made = cls(shown)
        written = json.dumps(made.outputs, default=repr).encode()
        if len(written) > MAX_DATA_BYTES:
            raise ValueError(f"its output is larger than the limit of {limit_text(MAX_DATA_BYTES)}")
        if foreign.is_frame(shown) or foreign.is_series(shown) or made._content is None:
            return made.enrolled(made.token)  # Two may look alike and differ.
        picture = made.picture.content if made.picture else b""
        own = repr(made._content).encode() if is_plotly(shown) else b""
        return made.enrolled((made.text, hashlib.sha256(written + picture + own).digest()))

    def content(self) -> object | None:
        return None if self._content is None else with_widgets(self._content, {})


class WidgetObject(Embedded):
    """A widget of the caller's, which is never changed. As an input, it has a trait to read."""

    def __init__(self, widget: Any, owner: Any, trait: str) -> None:
        super().__init__()
        self.widget, self.owner, self._trait = widget, owner, trait
        self._known_as: object = None
        is_text = foreign.is_a(widget, "ipywidgets", "HTML", "HTMLMath", "Label")
        said = words_in(widget.value) if is_text and owner is None else _title_of(widget)
        self.text = text_in([{"text/plain": said}]) or foreign.type_name(widget)

    @classmethod
    def of(cls, widget: object, owner: object = None, trait: str = "") -> Embedded:
        made = cls(widget, owner, trait)
        return made.enrolled((id(widget), id(owner), trait, made.text))

    @contextlib.contextmanager
    def known_as_now(self) -> Iterator[None]:
        """In the block, what the person does with the widget does not change its `content`."""
        self._known_as = self.content()
        try:
            yield
        finally:
            self._known_as = None

    def content(self) -> object:
        if self._known_as is not None:
            return self._known_as
        if foreign.is_a(self.owner, "ipywidgets", "Password"):
            return "secret"
        value = self.read()
        start = None if isinstance(value, Unusable) else value
        return [with_widgets(self.widget, {}), self._trait, start]

    def read(self) -> Any:
        return None if self.owner is None else self.plain(getattr(self.owner, self._trait))

    def plain(self, value: object) -> Any:
        try:
            data = to_data(value, simplify=_exactly)
            return safe_copy(data, max_bytes=MAX_ANSWER_BYTES, max_depth=MAX_VALUE_DEPTH - 1)[0]
        except _NotJson as error:
            return Unusable(str(error))
        except DataError as error:
            is_big = error.problems[0].code == "too-big"
            return Unusable(None if is_big else foreign.type_name(value))
        except TooBig:
            return Unusable(None)

    def watch(self, on_change: Callable[[], None]) -> Callable[[], None]:
        def observer(_change: object) -> None:
            on_change()

        self.owner.observe(observer, self._trait)
        return lambda: self.owner.unobserve(observer, self._trait)


class _NotJson(Exception):
    pass


def _exactly(value: Any, schema: Schema) -> Any:
    """As for a form's data, less what that may replace with a word since it is only shown."""
    if isinstance(value, float) and math.isinf(value):
        raise _NotJson("infinity")
    if foreign.is_secret(value) or (plainer := simpler(value, schema)) is UNKNOWN:
        raise _NotJson(foreign.type_name(value))
    return plainer


def _title_of(shown: Any) -> str:
    if is_plotly(shown):
        return plotly_title(shown)
    title = shown.title if foreign.is_a(shown, "altair", "TopLevelMixin") else None
    return title if isinstance(title, str) else ""

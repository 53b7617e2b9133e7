"""A function for each widget. A list of what they return is a form, together with its data.

>>> from askforms import ask, testing, ui
>>> with testing.answering({"verdict": "reject", "why": "Too slow"}):
...     ask([
...         ui.diff("lr = 0.1\\n", "lr = 0.001\\n"),
...         ui.select("verdict", ["approve", "reject"]),
...         ui.textarea("why", label="What is wrong?", when={"verdict": "reject"}),
...     ], title="Apply this patch?")
{'verdict': 'reject', 'why': 'Too slow'}

An input takes the name of its field first, and these keywords:

    label: What the person reads. By default the field's name, made readable.
    help: A hint under the label.
    when: `{field: value}` or `{field: [values]}`. The item is shown only while that holds. In place
        of a value, `{"contains": option}`, `min_items` and `max_items` test a list of picks, and
        `{"minimum": 4}`, `maximum`, `above` and `below` a number or a date.
    required: `False` lets the person leave it out, and then the answer lacks the field.
    default: What it starts from, which is also its automatic answer.
"""

# ruff: noqa: F403

import typing as _typing

from askforms.authoring.builders.chats import *
from askforms.authoring.builders.choices import *
from askforms.authoring.builders.code import *
from askforms.authoring.builders.displays import *
from askforms.authoring.builders.galleries import *
from askforms.authoring.builders.inputs import *
from askforms.authoring.builders.layout import *
from askforms.authoring.builders.live import *
from askforms.authoring.builders.regions import *
from askforms.authoring.builders.repeats import *
from askforms.authoring.builders.reviews import *
from askforms.authoring.builders.row_inputs import *
from askforms.authoring.builders.uploads import *
from askforms.authoring.items import Item as Item
from askforms.authoring.tables.builder import *
from askforms.authoring.using import using as using
from askforms.core.widgets.registry import NAMES as _NAMES
from askforms.embedding import embed as embed
from askforms.form import form as form

if not _typing.TYPE_CHECKING:  # Type checkers read the imports, and could not read this.
    __all__ = ["Item", "form", "using", *sorted(name.replace("-", "_") for name in _NAMES)]
    __all__ += ["live"]  # noqa: F405 - It is no widget, since no form file can name it.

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
    when: `{field: value}` or `{field: [values]}`. The item is shown only while that holds.
    required: `False` lets the person leave it out, and then the answer lacks the field.
    default: What it starts from, which is also its automatic answer.
"""

from askforms.authoring.builders.choices import multiselect, select
from askforms.authoring.builders.displays import (
    callout,
    code,
    compare,
    diff,
    file_list,
    image,
    json,
    markdown,
    media,
    pdf,
    table,
)
from askforms.authoring.builders.galleries import gallery
from askforms.authoring.builders.inputs import date, number, slider, text, textarea, toggle
from askforms.authoring.builders.layout import columns, group, tabs
from askforms.authoring.builders.reviews import review_list
from askforms.authoring.builders.row_inputs import rank, table_select
from askforms.authoring.items import Item
from askforms.form import form

__all__ = [
    "Item",
    "callout",
    "code",
    "columns",
    "compare",
    "date",
    "diff",
    "file_list",
    "form",
    "gallery",
    "group",
    "image",
    "json",
    "markdown",
    "media",
    "multiselect",
    "number",
    "pdf",
    "rank",
    "review_list",
    "select",
    "slider",
    "table",
    "table_select",
    "tabs",
    "text",
    "textarea",
    "toggle",
]

"""A stand-in for a person, who answers from what the page is given to draw."""

import contextlib
import json

from askforms import AnswerError
from askforms.core.values.display import value_text
from askforms.page.receipt import receipt
from askforms.page.view import build_view, pack_view, read_answer
from askforms.surfaces.select import providers


class Viewer:
    """Answers the last item of each form by `respond(item)`. With `None`, it declines."""

    def __init__(self, respond):
        self._respond = respond
        self.item = self.receipt = None

    def wait(self, pending):
        self.item = item_of(pending.ask)
        if (sent := self._respond(self.item)) is None:
            pending.decline()
        elif problems := pending.submit(read_answer(pending.ask, {self.item["field"]: sent})):
            pending.close(AnswerError(problems))
        self.receipt = receipt(pending)["text/plain"]


@contextlib.contextmanager
def viewing(respond=lambda item: None):
    viewer = Viewer(respond)
    providers.append(provide := lambda: viewer)
    try:
        yield viewer
    finally:
        providers.remove(provide)


def item_of(ask):
    """The form's last item, as it arrives in the page."""
    return json.loads(pack_view(build_view(ask))["items"])[-1]


def rows_seen(item):
    """All the text in each row of a table, a ranking or a review."""
    if "columns" in item:
        parts = [list(map(value_text, column["cells"])) for column in item["columns"]]
    else:
        parts = [
            item.get("titles") or item["ids"],
            *filter(None, map(item.get, ("metas", "bodies"))),
        ]
    return [" | ".join(row) for row in zip(*parts, strict=True)]


def verdicts(*numbers, notes=None):
    """A review as the page sends it: each row's verdict by its position."""
    return {"marks": "".join(map(str, numbers)), "notes": notes or {}}

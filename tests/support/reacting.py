"""Forms with live parts, and a page that speaks to their session."""

import itertools
import json
import queue

from askforms import ui
from askforms.page.session import session_for

CITIES = {"France": ["Paris", "Lyon"], "Norway": ["Oslo", "Bergen"], "Texas": ["Austin", "Paris"]}


def city(values):
    return ui.select("city", CITIES[values["country"]]) if "country" in values else None


def street(values):
    names = [f"{values.get('city')} {kind}" for kind in ("Road", "Lane")]
    return ui.select("street", names) if "city" in values else None


def places():
    return [ui.select("country", list(CITIES)), ui.live(city), ui.live(street)]


class Spy:
    """A live function that keeps what it was given."""

    def __init__(self, function=lambda values: None):
        self.calls, self._function = [], function

    def __call__(self, values):
        self.calls.append(dict(values))
        return self._function(values)


class Tab:
    """The least of a page: it sends values as they are, and keeps the parts that come back."""

    def __init__(self, pending, session=None, page=1):
        self.session = session or session_for(pending)
        self.page, self.seen, self.number, self.parts = page, 0, 0, {}
        self._heard, self._ids = queue.SimpleQueue(), itertools.count(page * 1000)
        self.session.listen(lambda message, buffers: self._heard.put((message, buffers)))
        self.session._work.join(60)
        self._take(self.session.snapshot()["live"])

    def send(self, kind, **keys):
        id = next(self._ids)
        origin = {"page": self.page, "at": id, "seen": self.seen}
        self.session.receive({"kind": kind, "id": id, **origin, **keys})
        return id

    def answer_to(self, id):
        while True:
            message, buffers = self._heard.get(timeout=60)
            if message["id"] == id:
                return message | {"buffers": buffers}

    def ask(self, kind, **keys):
        return self.answer_to(self.send(kind, **keys))

    def change(self, *path, to):
        of = self.item(path[0]).get("since")
        return {"path": list(path), "value": to, "at": next(self._ids), "of": of}

    def enter(self, *path, to):
        self.seen = self.ask("sync", changes=[self.change(*path, to=to)])["version"]

    def start_revising(self, **values):
        return self.send("revise", revision=self.number, values=values, changes=[])

    def revise(self, **values):
        return self._take(self.answer_to(self.start_revising(**values))["revision"])

    def submit(self, **answer):
        problems = self.ask("submit", answer=answer, revision=self.number)["problems"]
        return [problem["code"] for problem in problems]

    def items(self):
        return [item for items in self.parts.values() for item in items]

    def item(self, field):
        return next((item for item in self.items() if item.get("field") == field), {})

    def _take(self, revision):
        self.number = revision["number"]
        self.parts = {
            key: json.loads(text) if text else self.parts[key]
            for key, text in revision["parts"].items()
        }
        return revision

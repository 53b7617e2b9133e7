"""Edit a table as its page does: from the view that Python sends, and by the page's messages."""

import json

from askforms.page.session import PageSession
from support.person import person


class Page:
    """The first table of an open ask. Rows go by their ids, and columns by key or number."""

    def __init__(self, pending):
        self.pending, self.session, self.heard = pending, PageSession(pending), []
        self.session.listen(lambda message, buffers: self.heard.append((message, buffers)))
        items = json.loads(self.session.snapshot()["view"]["items"])
        self.item = next(item for item in items if "columns" in item)
        self.columns, self.held = self.item["columns"], {}

    def number(self, column):
        keys = [one["key"] for one in self.columns]
        return column if type(column) is int else keys.index(column)

    def column(self, column):
        return self.columns[self.number(column)]

    def type(self, row, column, text):
        self.held.setdefault(str(self.number(column)), {})[str(row)] = (
            False if text is None else text
        )
        return self

    def row(self, row, state):
        """`False` deletes it, `True` restores it, and a place adds it."""
        self.held.setdefault("rows", {})[str(row)] = state
        return self

    def check(self, column, *texts):
        return self.request("check", column=self.number(column), texts=list(texts))

    def request(self, name, **arguments):
        request = {"item": self.item["id"], "name": name, "arguments": arguments}
        self.session.receive({"kind": "widget", "id": len(self.heard), **request})
        return json.loads(self.heard[-1][1][0])

    def submit(self, **others):
        """The problems, each as its place within the table and its message."""
        answer = {self.item["field"]: self.held, **others}
        self.session.receive({"kind": "submit", "id": len(self.heard), "answer": answer})
        problems = self.heard[-1][0]["problems"]
        return [(*problem["location"][1:], problem["message"]) for problem in problems]

    def receipt(self):
        return [line.strip() for line in self.session.receipt["text/plain"].split("\n")[1:]]


def edited(ask, act):
    """What `ask()` returns once `act(page)` has edited its table, and that page."""
    pages = []

    def answer(pending):
        pages.append(page := Page(pending))
        act(page)
        if pending.status == "open":
            problems = page.submit()
            assert problems == [], problems

    with person(answer):
        return ask(), pages[0]

"""A labelling run's page: a slow link for a real one, and a stand-in for its messages."""

import itertools
import json

from askforms.page.session import session_for

#: Holds back all that the page sends to a kernel by `arg` ms. With `null`, drops it.
DELAY = """
const send = WebSocket.prototype.plainSend ??= WebSocket.prototype.send;
WebSocket.prototype.send = arg === 0 ? send : function (data) {
  if (arg !== null) setTimeout(() => send.call(this, data), arg);
};"""


class Page:
    """A surface that has a page, whose part `script(page)` plays."""

    has_page = True

    def __init__(self, script):
        self.script, self.cards, self.receipt = script, {}, None
        self._numbers = itertools.count(1)

    def wait(self, pending):
        self.pending = pending
        if pending.status == "open":
            self.session = session_for(pending)
            self.script(self)
            pending.decline()
        self.receipt = pending.own_receipt()["text/plain"]

    def ask(self, **message):
        said = self.session.responses_to({**message, "id": 1})
        return json.loads(said[0][1][0]) if said else None

    def numbered(self, kind, **keys):
        return {"kind": kind, "number": next(self._numbers), **keys}

    def answer(self, position, **values):
        serial = self.cards[position]["serial"]
        return self.numbered("answer", position=position, serial=serial, values=values, seconds=2)

    def send(self, *acts, **place):
        have = [[at, card["serial"]] for at, card in self.cards.items()]
        reply = self.ask(kind="run", page=1, answer=list(acts), have=have, **place)
        for card in map(json.loads, (reply or {}).get("cards", ())):
            self.cards[card["position"]] = card
        return reply

    def do(self, kind, **keys):
        """The result of one act."""
        [result] = self.send(self.numbered(kind, **keys))["results"].values()
        return result

    def listed(self, **wanted):
        return [row["position"] for row in self.ask(kind="list", **wanted)["rows"]]

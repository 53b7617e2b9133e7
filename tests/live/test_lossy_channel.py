"""The real page logic and a real `LiveSession`, over a channel that drops, repeats and delays.

js/tools/simulation/live.ts plays the pages. `ASKFORMS_TEST_RUNS` sets the number of runs.
"""

import collections
import json
import os
import subprocess
from pathlib import Path

from deno import find_deno_bin

from askforms import ui
from askforms.opening import open_ask
from askforms.page.session import session_for
from support.reacting import CITIES

JS = Path(__file__).parents[2] / "js"
RUNS = int(os.environ.get("ASKFORMS_TEST_RUNS", "60"))


def cities(values):
    names = CITIES[values["country"]]
    note = ui.text("note", label=f"About {values['country']}", required=False)
    return [ui.select("city", dict(enumerate(names))), note]


def named(values):
    return CITIES[values["country"]][values["city"]] if "city" in values else "nowhere"


ITEMS = [
    ui.select("country", list(CITIES), default="France"),
    ui.live(cities),
    ui.live(lambda values: ui.callout(f"{values['country']} {named(values)}")),
]


class Server:
    """Each public method is a command that the pages' process may give."""

    def __init__(self):
        self.endings, self.failures = collections.Counter(), []

    def open(self, _):
        self._pending = open_ask(ITEMS)
        self._session = session_for(self._pending)
        self._session._work.join(60)
        self._session.listen(lambda message, _: self._said.append((message, [])))
        return self.snapshot()

    def snapshot(self, _=None):
        return self._session.snapshot()

    def receive(self, message):
        self._said = []
        self._session.receive(message)
        self._session._work.join(60)
        return self._said

    def answer(self, _):
        answer = self._pending.answer
        return answer and answer | {"city": named(answer)}

    def passed(self, ending):
        self.endings[ending] += 1

    def failed(self, failure):
        self.failures.append(failure)


def simulate(runs):
    server = Server()
    command = [find_deno_bin(), "run", "--quiet", "tools/simulation/live.ts", "0", str(runs)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=JS, text=True, encoding="utf-8", **pipes) as pages:
        for line in pages.stdout:
            name, argument = json.loads(line)
            print(json.dumps(getattr(server, name)(argument)), file=pages.stdin, flush=True)
    return server


def test_an_answer_is_what_a_page_showed_and_no_pick_becomes_another():
    server = simulate(RUNS)
    assert server.failures[:3] == []
    assert (server.endings.total(), len(server.endings)) == (RUNS, 2)


def test_the_simulation_notices_a_pick_that_is_kept_by_its_position(monkeypatch):
    monkeypatch.setattr("askforms.live.entered.carried", lambda value, *_: (value, False))
    assert simulate(20).failures

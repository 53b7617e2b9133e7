"""The real page logic and the real session, over a channel that drops, repeats and delays.

js/tools/simulation/ plays two pages on a virtual clock and checks what they end with. This end
serves it over a pipe. `ASKFORMS_TEST_RUNS` sets the number of runs, each of which has its own seed.
"""

import collections
import json
import os
import subprocess
from pathlib import Path

from deno import find_deno_bin

from askforms.core import prepare
from askforms.page.session import PageSession
from askforms.page.shared_draft import SharedDraft
from askforms.pending import Pending
from support.definitions import FILE, PNG, TEXT, definition

JS = Path(__file__).parents[2] / "js"
RUNS = int(os.environ.get("ASKFORMS_TEST_RUNS", "300"))
IDS = {"type": "array", "items": TEXT}
DATA = {"rows": [{"id": f"r{n}"} for n in range(4)], "plot": PNG}


def form(verdict):
    call = {
        "id": TEXT,
        "verdict": {**TEXT, "enum": ["keep", "drop", "ask"], **verdict},
        "note": TEXT,
    }
    call = {"type": "object", "properties": call, "required": ["id", "verdict"]}
    rows = {"bind": "data.rows"}
    fields = {
        "name": ({"widget": "text"}, TEXT),
        "why": ({"widget": "textarea"}, {**TEXT, "default": "none"}),
        "rate": ({"widget": "number"}, {"type": "number"}),
        "day": ({"widget": "date"}, {**TEXT, "format": "date"}),
        "token": ({"widget": "text", "secret": True}, TEXT),
        "calls": ({"widget": "review-list", **rows}, {"type": "array", "items": call}),
        "picks": ({"widget": "table-select", "columns": [{"key": "id"}], **rows}, IDS),
        "order": ({"widget": "rank", **rows}, IDS),
    }
    row = {"type": "object", "properties": {"id": TEXT}, "required": ["id"]}
    return definition(
        [{"widget": "image", "bind": "data.plot"}]
        + [{**item, "field": name} for name, (item, _) in fields.items()],
        {name: schema for name, (_, schema) in fields.items()},
        ["calls", "order"],
        {"rows": {"type": "array", "items": row}, "plot": FILE},
    ) | {"example": {"rows": [{"id": "r0"}], "plot": "plot.png"}}


class Server:
    """Each public method is a command that the pages' process may give."""

    def __init__(self, asks):
        self.endings, self.failures = collections.Counter(), []
        self._asks = asks

    def open(self, seed):
        self._seed, self._said, self._settled, self._checks = seed, [], [], []
        self._pending = Pending(self._asks[seed % 2], check=self._check)
        self._pending.on_settled(self._settled.append)
        self._session = PageSession(self._pending)
        self._session.listen(lambda message, buffers: self._said.append((message, buffers)))
        return self.snapshot()

    def snapshot(self, _=None):
        return self._session.snapshot()

    def receive(self, message):
        self._message, self._said = message, []
        self._session.receive(message)
        return [(one, list(map(list, buffers))) for one, buffers in self._said]

    def file_size(self, _):
        return len(PNG)

    def outcome(self, _):
        pending = self._pending
        return {"status": pending.status, "draft": pending.draft, "answer": pending.answer}

    def passed(self, ending):
        assert len(self._settled) == 1, self._seed
        assert len(self._checks) == len(set(self._checks)), f"{self._seed}: judged twice"
        self.endings[ending] += 1

    def failed(self, failure):
        self.failures.append(failure)

    def _check(self, values):
        self._checks.append(self._message["id"])
        return "Not that" if values.get("why", "").startswith("bad") else None


def simulate(runs):
    asks = [prepare(form(verdict), DATA) for verdict in ({}, {"default": "keep"})]
    server = Server(asks)
    command = [find_deno_bin(), "run", "--quiet", "tools/simulation/main.ts", "0", str(runs)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    try:
        with subprocess.Popen(command, cwd=JS, text=True, encoding="utf-8", **pipes) as pages:
            for line in pages.stdout:
                name, argument = json.loads(line)
                result = json.dumps(getattr(server, name)(argument), default=dict)
                assert "hunter2" not in result or name == "outcome"
                assert "hunter2" not in str(server._pending.draft)
                print(result, file=pages.stdin, flush=True)
    finally:
        for ask in asks:
            ask.discard()
    assert pages.returncode == 0
    return server


def test_no_typed_value_is_lost_no_ask_settles_twice_and_none_hangs():
    server = simulate(RUNS)
    assert server.failures[:3] == []
    assert server.endings.total() == RUNS
    assert len(server.endings) == 2 and min(server.endings.values()) > RUNS / 10


def test_the_simulation_notices_a_merge_in_which_the_last_to_arrive_wins(monkeypatch):
    merge = SharedDraft.merge

    def forgetful(draft, page, changes):
        draft._entries = {path: entry._replace(at=0) for path, entry in draft._entries.items()}
        merge(draft, page, changes)

    monkeypatch.setattr(SharedDraft, "merge", forgetful)
    assert simulate(20).failures

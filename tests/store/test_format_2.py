"""A store of version 2 goes on answering, whatever its calls come to compile to.

`format-2/answers.jsonl` is frozen. If this fails, so will the stores that users have committed.
"""

import io
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from release.calls import CASES
from release.recorded import FILES, entries, exact, plain

from askforms import NobodyThere
from askforms.store.records import StoredAnswer

FROZEN = Path(__file__).with_name("format-2") / "answers.jsonl"
LINES = {line["key"]: line for line in map(json.loads, FROZEN.read_bytes().splitlines())}
RETURNS = {key: recorded.get("returns") for _, key, recorded in entries("remembered.json")}


@pytest.mark.parametrize("key", [key for key in LINES if key in CASES])
def test_a_stored_answer_comes_back(key, store, monkeypatch):
    shutil.copytree(FILES, store.parent, dirs_exist_ok=True)
    shutil.copyfile(FROZEN, store)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    if "withheld" in LINES[key]:
        with pytest.raises(NobodyThere):
            CASES[key].call(remember=key)
    else:
        assert exact(plain(CASES[key].call(remember=key))) == exact(RETURNS[key])


def test_a_line_has_room_for_its_item_its_author_and_its_time():
    line = FROZEN.read_bytes().splitlines(keepends=True)[-1]
    record = StoredAnswer.from_line(line)
    assert (record.id, record.by, record.seconds) == ("row-7", "ada", 2.5)
    assert record.given_at == datetime(2027, 3, 1, 9, 30, tzinfo=UTC)
    assert record.to_line() == line

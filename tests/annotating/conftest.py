from datetime import UTC, datetime, timedelta

import pytest

from askforms.store.answers_file import AnswersFile
from askforms.store.records import StoredAnswer

START = datetime(2027, 3, 1, 9, 30, tzinfo=UTC)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def store(tmp_path):
    """Adds a person's labels, by id, to a store. `None` is an item that they left out."""

    def store(by, labels, *, to="askforms-answers.jsonl", minute=0, content="same", **more):
        labels = labels if isinstance(labels, dict) else dict(enumerate(labels))
        at = START + timedelta(minutes=minute)
        records = [
            StoredAnswer("spam", "Spam?", content, at, {"label": label}, (), id, by, 1.5, **more)
            for id, label in labels.items()
            if label is not None
        ]
        (tmp_path / to).parent.mkdir(parents=True, exist_ok=True)
        AnswersFile(tmp_path / to).append(*records)

    return store

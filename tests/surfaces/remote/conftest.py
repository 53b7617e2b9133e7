import pytest

from askforms.surfaces.remote import link, notices
from support.inbox import running_inbox


@pytest.fixture(scope="package")
def server():
    with running_inbox() as inbox:
        yield inbox


@pytest.fixture
def inbox(server, monkeypatch):
    """The inbox of this process's asks."""
    monkeypatch.setenv("ASKFORMS_INBOX", server.variable)
    yield server
    server.close_clients()


@pytest.fixture
def page(inbox):
    return inbox.page()


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch, tmp_path):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    monkeypatch.setattr(notices, "_bursts", {})
    monkeypatch.setattr(link, "_links", links := {})
    yield
    for one in links.values():
        one._used = -2 * link.LINGER_WITH_ENDINGS

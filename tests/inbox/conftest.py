import pytest

from support.inbox import running_inbox


@pytest.fixture(scope="package")
def shared_inbox():
    with running_inbox() as inbox:
        yield inbox


@pytest.fixture
def inbox(shared_inbox):
    """A server that other tests have left their asks in. No test may make it log a fault."""
    logged = shared_inbox.log.read_text()
    yield shared_inbox
    shared_inbox.close_clients()
    assert shared_inbox.log.read_text() == logged

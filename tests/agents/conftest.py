import pytest

from support import scripted_agents


@pytest.fixture
def ran():
    """The calls of `resize` that ran in this test."""
    scripted_agents.ran.clear()
    return scripted_agents.ran

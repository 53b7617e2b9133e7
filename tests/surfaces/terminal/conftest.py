import pytest

from support.terminals import attending


@pytest.fixture
def person():
    with attending() as person:
        yield person

import pytest

from askforms import examples
from askforms.core import prepare
from askforms.page.files import MAX_CHUNK_BYTES
from askforms.page.session import PageSession
from askforms.pending import Pending
from support.showing import bound_to_file

CONTENT = b"OggS" + bytes(range(256)) * 9000
REQUEST = {"kind": "file", "id": 7, "index": 0, "offset": 0, "length": 10}


@pytest.fixture
def ask():
    ask = prepare(examples.definition("media"), {"sound": CONTENT})
    yield ask
    ask.discard()


def respond(ask, request):
    session, said = PageSession(Pending(ask)), []
    session.listen(lambda *message: said.append(message))
    session.receive(request)
    (response,) = said
    return response


def test_chunks_are_capped_and_add_up_to_the_file(ask):
    offsets = range(0, len(CONTENT), MAX_CHUNK_BYTES)
    replies = [respond(ask, REQUEST | {"offset": at, "length": 10**30}) for at in offsets]
    assert [content for content, _ in replies] == [{"kind": "response", "id": 7}] * 3
    assert b"".join(chunk for _, [chunk] in replies) == CONTENT


@pytest.mark.parametrize("key", ["index", "offset", "length"])
@pytest.mark.parametrize("value", [None, -1, 0.5, False, "0", "../notes.txt", [0], {}])
def test_malformed_request_gets_an_error_and_no_bytes(ask, key, value):
    content, buffers = respond(ask, REQUEST | {key: value})
    assert key in content["error"]
    assert buffers == []


@pytest.mark.parametrize(
    "change", [{"index": 1}, {"index": 10**30}, {"offset": 10**30}, {"length": 0}], ids=str
)
def test_request_for_nothing_gets_an_error(ask, change):
    content, buffers = respond(ask, REQUEST | change)
    assert content["error"]
    assert buffers == []


def test_request_after_the_ask_is_over_says_so(ask):
    ask.discard()
    assert respond(ask, REQUEST)[0]["error"] == "The copy of this file is gone."


@pytest.mark.parametrize(("text", "chunk", "size"), [("é" * 9, "é" * 5, 18), ("", "", 0)])
def test_a_rendition_comes_with_its_own_size(text, chunk, size):
    ask = prepare(bound_to_file("code"), {"file": text.encode("utf-32")})
    response = respond(ask, REQUEST | {"rendition": "text"})
    assert response == ({"kind": "response", "id": 7, "bytes": size}, [chunk.encode()])


@pytest.mark.parametrize("rendition", ["../0", ["text"], 1])
def test_an_unknown_rendition_gets_an_error(ask, rendition):
    assert "no such rendition" in respond(ask, REQUEST | {"rendition": rendition})[0]["error"]

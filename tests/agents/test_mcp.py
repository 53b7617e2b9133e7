import json
import socket

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError

from askforms.agents.mcp import elicitation
from askforms.errors import Dismissed
from support.mcp_server import BOOKING, over_stdio
from support.person import PATIENCE, declines, give, is_away, person, text_of

ROOM = {"room": "c", "seats": 4}
EVERY_KIND = {
    "name": {"type": "string", "minLength": 2, "maxLength": 9, "pattern": "^[a-z]+$"},
    "mail": {"type": "string", "format": "email"},
    "site": {"type": "string", "format": "uri"},
    "day": {"type": "string", "format": "date"},
    "at": {"type": "string", "format": "date-time"},
    "share": {"type": "number", "exclusiveMinimum": 0, "default": 0.25},
    "quiet": {"type": "boolean"},
    "floor": {"type": "string", "enum": ["g", "u"], "enumNames": ["Ground", "Upper"]},
    "drinks": {
        "type": "array",
        "minItems": 1,
        "items": {"type": "string", "enum": ["tea", "milk"]},
    },
    "extras": {"type": "array", "items": {"anyOf": [{"const": "w", "title": "Whiteboard"}]}},
    "left out": {"type": "string"},
}


class Connection:
    """A client of a real server over stdio. `options` are those of the next request's callback."""

    def __init__(self, portal, mode):
        self.portal, self.options = portal, {}
        self.client = Client(over_stdio(), mode=mode, elicitation_callback=self.elicit)

    async def elicit(self, context, params):
        return await elicitation(**self.options)(context, params)

    def start(self, request, **options):
        self.options = options
        return self.portal.start_task_soon(self.client.call_tool, "elicit", {"request": request})

    def reply_to(self, request, **options):
        return json.loads(self.start(request, **options).result(PATIENCE).content[0].text)


@pytest.fixture(scope="module", params=["2025-11-25", "2026-07-28"])
def mcp(request):
    with start_blocking_portal() as portal:
        connection = Connection(portal, "legacy" if request.param < "2026" else "auto")
        with portal.wrap_async_context_manager(connection.client) as client:
            assert client.protocol_version == request.param
            yield connection


def asking(properties, message="Tell us"):
    return {"message": message, "requestedSchema": {"type": "object", "properties": properties}}


def visiting(url):
    return {"mode": "url", "message": "Sign in to go on", "url": url}


def test_the_three_exits_and_the_servers_name(mcp):
    with person(ROOM, declines("No"), lambda pending: pending.close(Dismissed())) as shown:
        assert mcp.reply_to(BOOKING) == {
            "action": "accept",
            "content": {**ROOM, "projector": False},
        }
        assert mcp.reply_to(BOOKING) == {"action": "decline"}
        assert mcp.reply_to(BOOKING, agent="Front desk") == {"action": "cancel"}
    first = shown.seen[0]
    assert first.dismissable and first.ask.title == BOOKING["message"]
    assert "Room booking" in first.ask.agent and shown.seen[2].ask.agent == "Front desk"


def test_every_kind_of_property_is_drawn_checked_and_sent(mcp):
    values = {"name": "attic", "mail": "desk@example.org", "site": "https://example.org"}
    values |= {"day": "2027-03-01", "at": "2027-03-01T12:00:00Z", "quiet": False, "floor": "u"}
    values |= {"drinks": ["tea"], "extras": ["w"]}

    def answers(pending):
        assert "Upper" in text_of(pending) and "Whiteboard" in text_of(pending)
        assert [problem.path for problem in give(pending, {**values, "share": 0})] == ["share"]
        assert give(pending, values) == []

    with person(answers):
        assert mcp.reply_to(asking(EVERY_KIND))["content"] == {**values, "share": 0.25}


def test_a_request_with_no_fields_is_a_plain_question(mcp):
    message = "**Delete** <b>all</b> bookings?\n![x](x.png)"
    with person({}) as shown:
        assert mcp.reply_to(asking({}, message)) == {"action": "accept", "content": {}}
    ask = shown.seen[0].ask
    assert [item["widget"] for item in ask.layout] == ["callout"]
    assert "**Delete** <b>all</b> bookings?" in text_of(shown.seen[0])


@pytest.mark.parametrize("request_", [asking({}), visiting("https://example.org/")])
def test_only_a_person_accepts(mcp, request_, monkeypatch):
    monkeypatch.setenv("ASKFORMS_UNATTENDED", "auto")
    with person(is_away):
        assert mcp.reply_to(request_) == {"action": "cancel"}
        assert mcp.reply_to(request_, timeout=0) == {"action": "cancel"}


def test_nobody_there_fails_the_call_and_names_the_cause(mcp):
    with person(is_away):
        call = mcp.start(BOOKING)
        error = call.exception(PATIENCE)
    assert isinstance(error, MCPError) or call.result().is_error
    assert "Nobody can answer" in str(error or call.result().content)


def test_a_cancelled_request_closes_its_form(mcp):
    with person() as shown:
        call = mcp.start(BOOKING)
        pending = shown.next()
        call.cancel()
        assert pending.join(PATIENCE) and pending.status == "closed"


def test_an_address_is_shown_whole_needs_consent_and_is_not_fetched(mcp):
    with socket.create_server(("127.0.0.1", 0)) as site:
        url = f"http://127.0.0.1:{site.getsockname()[1]}/sign-in?state={'x' * 300}&end=1"

        def consents(pending):
            assert url in pending.ask.data.values() and "not an https" in text_of(pending)
            assert pending.submit({}) and pending.submit({"consent": False})
            assert pending.submit({"consent": True}) == []

        with person(consents, declines()):
            assert mcp.reply_to(visiting(url)) == {"action": "accept"}
            assert mcp.reply_to(visiting(url)) == {"action": "decline"}
        site.setblocking(False)
        with pytest.raises(BlockingIOError):
            site.accept()


@pytest.mark.parametrize(
    ("url", "warning"),
    [
        ("https://bank.example@other.example/", "before @"),
        ("https://xn--bnk-6cd.example/", "look like others"),
        ("https://other.example/\u202egpj", "\\u202e"),
    ],
)
def test_a_misleading_address_is_pointed_out(mcp, url, warning):
    with person(declines()) as shown:
        mcp.reply_to(visiting(url))
    assert warning in text_of(shown.seen[0])

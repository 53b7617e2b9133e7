"""An inbox that cannot be reached at the start, and one that is lost in mid-wait."""

import json
import shutil
import ssl
import threading
import traceback
import warnings

import pytest
import trustme
from websockets.sync.server import serve

from askforms import AskTimeout, NobodyThere, ask, ui
from askforms.doctor.inbox import try_the_inbox
from askforms.surfaces.remote import connection, link
from support.inbox import PATIENCE, running_inbox
from support.jobs import (
    answer,
    asking,
    ended,
    listed,
    opened,
    port_of,
    submit,
    type_in,
    until,
)
from support.relays import Listener, Relay, answering_http, closed_port

NOTE = [ui.text("note")]
KEY = "sesame-0123456789"


@pytest.fixture
def point_at(monkeypatch):
    def point_at(port, key=KEY, start="http://127.0.0.1", path="/"):
        monkeypatch.setenv("ASKFORMS_INBOX", f"{start}:{port}{path}?key={key}")

    return point_at


def refusal():
    """All that the error prints, even with its frames' variables."""
    with pytest.raises((NobodyThere, ValueError)) as raised:
        ask(NOTE)
    shown = traceback.TracebackException.from_exception(raised.value, capture_locals=True)
    assert "sesame" not in "".join(shown.format()) + try_the_inbox()
    return str(raised.value)


@pytest.mark.parametrize(
    "value, said",
    [
        (f"127.0.0.1:8470/?key={KEY}", "does not start with http"),
        (f"ASKFORMS_INBOX=http://127.0.0.1:8470/?key={KEY}", "does not start with http"),
        (KEY, "does not start with http"),
        (f"http://127.0.0.1:8470/key={KEY}", "has no ?key="),
        (f"http://127.0.0.1:{KEY}/", "port cannot be read"),
        (f"http://[::1/?key={KEY}", "port cannot be read"),
        (f"http:///?key={KEY}", "names no host"),
        (f"http://me:{KEY}@127.0.0.1/?key=a", "user name"),
        (f"http://127.0.0.1/?key={KEY}&key=b", "more than one key"),
        (f'http://127.0.0.1/?key={KEY}"', "such as a quote"),
        (f"http://127.0.0.1/?key={KEY}\nX: y", "a space"),
        (f"http://127.0.0.1:8470/?token={KEY}", "a person's link"),
    ],
)
def test_a_malformed_variable_is_an_error_that_does_not_repeat_it(monkeypatch, value, said):
    monkeypatch.setenv("ASKFORMS_INBOX", value)
    assert said in refusal()


def test_a_wrong_key_is_an_error_and_the_doctor_tells_it_from_the_right_one(inbox, point_at, capfd):
    assert try_the_inbox().startswith(f"{inbox.url} takes this key")
    point_at(port_of(inbox))
    assert "refuses this key" in refusal() and "refuses this key" in try_the_inbox()
    assert ask([ui.toggle("go")], unattended="auto").source == "auto"
    assert "refuses this key" in capfd.readouterr().err


@pytest.mark.parametrize(
    "response, said",
    [
        (b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi", "not an inbox (HTTP 200)"),
        (b"HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n", "not an inbox (HTTP 404)"),
        (b"HTTP/1.1 302 Go\r\nLocation: /login\r\nContent-Length: 0\r\n\r\n", "redirects"),
        (b"SSH-2.0-OpenSSH\r\n", "does not speak HTTP"),
    ],
)
def test_another_kind_of_server_is_an_error(point_at, response, said):
    with answering_http(response) as server:
        point_at(server.port)
        assert said in refusal()


@pytest.fixture
def pretender(point_at):
    """A websocket server that runs `handler`, as this process's inbox."""
    servers = []

    def start(handler):
        servers.append(server := serve(handler, "127.0.0.1", 0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        point_at(server.socket.getsockname()[1])

    yield start
    for server in servers:
        threading.Thread(target=server.shutdown, daemon=True).start()


def test_another_protocol_is_an_error_that_says_which_to_upgrade(pretender):
    pretender(lambda job: job.send('{"type": "welcome", "protocol": 99, "version": "9.0"}'))
    assert "runs askforms 9.0" in (said := refusal()) and "Upgrade askforms for this job" in said
    pretender(lambda job: job.send("hello"))
    assert "not an inbox" in refusal()


def test_the_inboxs_limits_reach_the_job(pretender):
    def refuse(job):
        job.send('{"type": "welcome", "protocol": 1, "version": "0.0.1"}')
        for keys in ({"message": "It is full.", "retry_after": 0.01}, {"message": "Too deep."}):
            job.send(json.dumps({"type": "refused", "ask": json.loads(job.recv())["ask"], **keys}))
        list(job)

    pretender(refuse)
    with pytest.warns(RuntimeWarning) as warned:
        assert "refuses this ask: Too deep." in refusal()
    assert [
        "runs askforms 0.0.1" in str(warned[0].message),
        "It is full." in str(warned[1].message),
    ] == [True, True]


@pytest.mark.parametrize("kind", ["refused", "hanging", "gateway"])
def test_a_fault_that_may_pass_is_a_warning_and_the_wait_goes_on(
    kind, point_at, monkeypatch, capfd
):
    monkeypatch.setattr(link, "FIRST_ATTEMPT", 0.2 if kind == "hanging" else PATIENCE)
    server, said = {
        "refused": (closed_port, "connection refused"),
        "hanging": (lambda: Listener(lambda client: None), "does not respond within 0.2 s"),
        "gateway": (lambda: answering_http(b"HTTP/1.1 502 No\r\n\r\n"), "HTTP 502"),
    }[kind]
    with server() as held, warnings.catch_warnings(record=True, action="always") as warned:
        point_at(held.getsockname()[1] if kind == "refused" else held.port)
        asked, printed = asking(ask, NOTE, timeout=PATIENCE), []
        until(lambda: printed.append(capfd.readouterr().err) or said in "".join(printed))
        assert not asked.done()
        (one,) = link._links.values()
        next(iter(one._open.values()))._pending.limit(0)
        assert isinstance(asked.exception(PATIENCE), AskTimeout)
    (warning,) = [str(one.message) for one in warned if one.category is RuntimeWarning]
    assert said in warning and "sesame" not in warning + "".join(printed)


def test_tls_a_path_prefix_and_a_proxy(tmp_path, monkeypatch):
    authority, tls, tunnels = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("inbox.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "cert.pem")

    def tunnel(client):
        tunnels.append(client.recv(65536).split(b"\r\n")[0])
        client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        return tls.wrap_socket(client, server_side=True)

    with closed_port() as free:
        port = free.getsockname()[1]
    options = ("--port", str(port), "--url", "https://inbox.test/team/asks")
    with running_inbox(None, *options) as inbox, Relay(port, tunnel) as proxy:
        for name in ("no_proxy", "NO_PROXY", "wss_proxy", "socks_proxy", "all_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("ASKFORMS_INBOX", inbox.variable)
        assert "its certificate is not trusted (unable to get" in refusal()

        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        asked = asking(ask, NOTE, notify=(notices := []).append)
        inbox.url = f"http://127.0.0.1:{port}/team/asks/"
        answer(page := inbox.page(), asked.title, note="far")
        assert asked.result(PATIENCE) == {"note": "far"}
        id = ended(page, asked.title)["id"]
        assert until(lambda: notices)[0].link == f"https://inbox.test/team/asks/ask/{id}"
    assert set(tunnels) == {b"CONNECT inbox.test:443 HTTP/1.1"}


def test_a_network_that_fails_silently_or_is_down_at_the_end_loses_nothing(
    inbox, page, point_at, monkeypatch
):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.2)
    with Relay(port_of(inbox)) as network:
        point_at(network.port, inbox.key)
        asked = asking(ask, NOTE)
        id = opened(page, asked.title)
        network.mute()
        type_in(page, id, "note", "typed in the dark")
        (one,) = link._links.values()
        pending = one._open[id]._pending
        until(lambda: pending.draft == {"note": "typed in the dark"})

        network.is_down = True
        network.cut()
        page.change_of(id, job="away")
        pending.decline("at the desk")
        asked.exception(PATIENCE)
        network.is_down = False
        assert page.change_of(id, status="declined")["where"] == "job"


@pytest.mark.filterwarnings("ignore")
def test_each_long_outage_in_mid_wait_is_told_also_where_warnings_are_off(
    inbox, page, point_at, monkeypatch, capfd
):
    monkeypatch.setattr(link, "LONG_OUTAGE", 0)
    with Relay(port_of(inbox)) as network:
        point_at(network.port, inbox.key)
        asked = asking(ask, NOTE)
        id = opened(page, asked.title)
        (one,) = link._links.values()
        for _ in range(2):
            until(lambda: one.is_promising and one._open[id].is_listed)
            network.is_down = True
            network.cut()
            until(lambda: "keeps trying" in capfd.readouterr().err)
            one._open[id].is_listed = network.is_down = False
        one._open[id]._pending.decline()
        asked.exception(PATIENCE)


def test_an_inbox_that_has_lost_its_asks_gets_them_back_with_their_drafts(tmp_path, monkeypatch):
    with running_inbox(tmp_path / "data") as inbox:
        inbox.stop()
        shutil.copytree(inbox.data, tmp_path / "backup")
        monkeypatch.setenv("ASKFORMS_INBOX", inbox.variable)
        with pytest.warns(RuntimeWarning, match="keeps trying") as warned:
            asked = asking(ask, NOTE)
            until(lambda: warned.list)
        page = inbox.start().page()
        type_in(page, id := opened(page, asked.title), "note", "so far")
        (one,) = link._links.values()
        until(lambda: one._open[id]._pending.draft)
        inbox.kill()
        shutil.rmtree(inbox.data)
        (tmp_path / "backup").rename(inbox.data)
        page = inbox.start().page()
        assert page.open(listed(page, asked.title))["snapshot"]["draft"] == {"note": "so far"}
        assert submit(page, id, note="done") == []
        assert asked.result(PATIENCE) == {"note": "done"}

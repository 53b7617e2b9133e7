"""`askforms inbox`, with `invite` and `revoke`, alone and as a proxy would meet it."""

import re
import signal
import socket
import stat
import sys

import pytest
from websockets.exceptions import InvalidStatus

from askforms import cli
from askforms.inbox import serving
from askforms.inbox.address import Address
from askforms.inbox.storage import database
from support.inbox import BareJob, BarePage, fetch, running_inbox, token_in


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    def run(*arguments):
        status = cli.main(["inbox", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_it_prints_two_lines_that_outlast_a_restart_and_ends_on_a_signal():
    with running_inbox() as inbox:
        first = inbox.lines
        assert re.fullmatch(r"Open: http://127\.0\.0\.1:\d+/\?token=\w{48}", first[0])
        assert re.fullmatch(r"ASKFORMS_INBOX=http://127\.0\.0\.1:\d+/\?key=\w{48}", first[1])
        modes = {stat.S_IMODE(path.stat().st_mode) for path in inbox.data.iterdir()}
        assert (stat.S_IMODE(inbox.data.stat().st_mode), modes) == (0o700, {0o600})
        inbox.page().open(inbox.job().ask())
        assert inbox.stop() == ""
        assert inbox.start().lines == first
        inbox.page().open(inbox.job().ask())
        inbox.process.send_signal(signal.SIGINT)
        assert inbox.process.communicate(timeout=30)[0] == inbox.log.read_text() == ""
        assert inbox.process.returncode in (0, 130)  # 0 where the tests run with SIGINT ignored


@pytest.mark.parametrize("name", ["Ana", "山田 太郎", "Robert'); DROP TABLE tokens;--", "<b>&%s"])
def test_invite_and_revoke_work_while_the_server_runs(inbox, run, name):
    status, link, _ = run("invite", name, "--data", inbox.data)
    assert status == 0 and re.fullmatch(rf"{inbox.url}\?token=\w+\n", link)
    (page := inbox.page(link.strip())).expect("welcome", name=name)
    assert run("--data", inbox.data, "revoke", name)[:2] == (0, "")
    page.expect("error", code="revoked")


def test_revoke_names_the_asks_that_it_leaves_with_nobody(inbox, run):
    job = inbox.job()
    inbox.invite("Leaver"), inbox.invite("Stayer")
    for to in (None, ["Stranger"], ["Leaver", "Stayer"], ["leaver", "Stranger"]):
        job.ask(title=f"For {to}", to=to)
    assert run("revoke", "LEAVER", "--data", inbox.data)[2].splitlines()[1:] == [
        "askforms: \"For ['leaver', 'Stranger']\" waits, and nobody can answer it until you "
        "invite leaver or Stranger."
    ]


def test_invite_works_before_the_first_start_in_the_usual_folder(run, tmp_path):
    _, link, note = run("invite", "Ana")
    assert link.startswith("http://127.0.0.1:8470/?token=")
    assert f"No inbox has run on {tmp_path}/.askforms/inbox" in note
    assert 'Did you mean "Ana"?' in run("revoke", "Anna")[2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        *((["--url", url], "--url must") for url in ["", "example.org", "ftp://a", "http://a:x"]),
        *((["--url", f"https://{end}"], "--url must") for end in ["a/?b", "u@a", "a b", "a/../b"]),
        (["--host", "a" * 70], "--host must name this machine"),
        (["--data", __file__], "It is a file"),
        (["--data", f"{__file__}/below"], "Give a folder that you can write to"),
        *((["invite", name], "A name must be") for name in [" ", "a\nb", "a\u202eb", "a" * 201]),
        (["revoke", "Ana"], "There is no inbox in"),
    ],
)
def test_a_wrong_call_is_told_the_fix(run, arguments, words):
    status, printed, error = run(*arguments)
    assert (status, printed) == (2, "") and words in error


def test_a_taken_port_or_folder_is_an_error(inbox, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in run("--port", port)[2]
    assert "Another inbox is running" in run("--port", 0, "--data", inbox.data)[2]
    assert inbox.invite("Ana") and fetch(inbox.url).status_code == 200


def test_a_missing_extra_names_the_command_that_installs_it(run, monkeypatch):
    monkeypatch.delitem(sys.modules, "askforms.inbox.serving")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install "askforms[inbox]"' in run()[2]


@pytest.mark.parametrize(("url", "warns"), [([], True), (["--url", "https://a.test"], False)])
def test_listening_beyond_loopback_without_https_is_warned_of(run, monkeypatch, url, warns):
    monkeypatch.setattr(serving.Server, "run", lambda *_: None)
    status, _, error = run("--host", "0.0.0.0", "--port", 0, *url)
    assert status == 0 and ("without https" in error) == warns


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("HTTPS://Example.org:443//team/inbox", "https://example.org/team/inbox/"),
        ("http://[::1]:80/a b/%C3%A9;/", "http://[::1]/a%20b/%C3%A9%3B/"),
        ("https://bücher.test:8443", "https://xn--bcher-kva.test:8443/"),
    ],
)
def test_an_address_is_written_as_a_browser_writes_it(given, url):
    assert Address.parse(given).url == url


@pytest.mark.parametrize("prefix", ["/team/inbox", "/ws"])
def test_behind_tls_and_a_prefix_whether_or_not_the_proxy_strips_it(run, prefix):
    public = f"https://example.test{prefix}/"
    with running_inbox(None, "--url", public) as inbox:
        assert inbox.url == public
        assert run("invite", "Ana", "--data", inbox.data)[1].startswith(f"{public}?token=")
        with database.reading(inbox.data / "inbox.sqlite") as db:
            direct = f"http://127.0.0.1:{database.setting(db, 'port')}"
        for base in (f"{direct}/", f"{direct}{prefix}/"):
            token, host = token_in(inbox.link), {"host": "example.test"}
            response = fetch(f"{base}history?token={token}", headers=host)
            assert response.headers["location"] == f"{prefix}/history"
            assert {"Secure", f"Path={prefix}"} <= {*response.headers["set-cookie"].split("; ")}
            assert f'"{prefix}/static/' in fetch(base.rstrip("/")).text
            assert fetch(base, headers=host | {"origin": "http://example.test"}).status_code == 403
            inbox.clients.append(job := BareJob(base, inbox.key))
            inbox.clients.append(page := BarePage(base, inbox.link, origin="https://example.test"))
            job.expect("welcome", url=public)
            assert page.open(job.ask())["snapshot"]
            with pytest.raises(InvalidStatus, match="403"):
                BarePage(base, inbox.link, origin="https://example.test:8443")

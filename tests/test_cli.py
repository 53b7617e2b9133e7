import json
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from askforms.cli import main
from support.plain_forms import SENSORS, VERDICT, form_of, item, review_form
from support.terminals import running

FILES = {
    "ship.json": {**VERDICT, "example": {"note": "From the example"}},
    "note.json": {"note": "From the file \x1b[2J\u202e"},
    "sensors.json": SENSORS,
    "set.json": {"forms": {"ship": VERDICT, "review": review_form()}},
    "broken.json": {**VERDICT, "layout": [{"widget": "slidr\x9b"}]},
    "name.json": form_of(item("text", "name")),
    "web.json": {**VERDICT, "surface": "web"},
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_text(json.dumps(content))


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_check_reports_on_every_file(run):
    status, out, _ = run("check", "broken.json", "gone.json", "set.json")
    assert status == 1
    assert "broken.json: layout#1" in out
    assert "\x9b" not in out
    assert "gone.json: There is no such file" in out
    assert "set.json: ok, 2 forms" in out
    assert run("check", "ship.json") == (0, "ship.json: ok\n", "")


def test_check_notes_a_missing_automatic_answer(run):
    status, out, _ = run("check", "name.json")
    assert status == 0
    assert "note: answer.name" in out


def test_show_prints_the_projection_of_the_example_or_the_data(run):
    assert run("show", "ship.json")[1].startswith("Ship it?\n\nFrom the example\n\n1. Verdict")
    assert r"From the file \x1b[2J\u202e" in run("show", "ship.json", "--data", "note.json")[1]


def test_answer_line_prints_only_the_payload(run):
    status, out, err = run("ask", "ship.json", "--answer", "verdict=reject | why=café \u202e\x9b.")
    values = {"verdict": "reject", "why": "café \u202e\x9b.", "budget": 0}
    assert (status, err) == (0, "")
    assert json.loads(out) == {"form": "ship", "version": 1, "values": values}
    assert out.rstrip().isprintable()


def test_yes_takes_the_automatic_answer_of_one_of_a_set(run):
    status, out, err = run("ask", "set.json", "--form", "review", "--data", "sensors.json", "--yes")
    assert status == 0
    assert [call["verdict"] for call in json.loads(out)["values"]["calls"]] == ["keep"] * 3
    assert "automatic answer" in err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ask", "ship.json"], 1, "--answer"),
        (["ask", "ship.json", "--answer", "verdict=1 | budget=900"], 1, "500 or less"),
        (["ask", "ship.json", "--answer", ""], 1, "Select an option"),
        (["ask", "name.json", "--yes"], 1, "default"),
        (["ask", "web.json", "--answer", "verdict=1"], 1, "graphical view"),
        (["ask", "ship.json", "--data", "sensors.json", "--yes"], 1, "sensors.json"),
        (["show", "."], 1, "cannot be read"),
        (["show", "set.json"], 2, "--form"),
        (["show", "set.json", "--form", "shp"], 2, 'Did you mean "ship"'),
        (["ask", "ship.json", "--yes", "--answer", "x"], 2, "not allowed"),
        ([], 2, "usage"),
    ],
)
def test_failure_has_a_status_and_a_message(run, arguments, status, message):
    result = run(*arguments)
    assert result[:2] == (status, "")
    assert message in result[2]


def test_unknown_unattended_mode_is_a_wrong_call(run, monkeypatch):
    monkeypatch.setenv("ASKFORMS_UNATTENDED", "yes")
    status, _, err = run("ask", "ship.json")
    assert (status, err.count("ASKFORMS_UNATTENDED")) == (2, 1)


def test_module_does_not_take_a_pipe_for_a_person():
    command = [sys.executable, "-m", "askforms", "ask", "ship.json"]
    done = subprocess.run(command, input="1\n\n", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Nobody can answer")


@pytest.mark.parametrize("redirect", ["", "2>log"])
def test_dialogue_stays_on_the_terminal_while_the_payload_is_redirected(redirect):
    command = f'"$0" ask ship.json >out {redirect}'
    with running("-c", command, str(Path(sys.executable).with_name("askforms")), program="sh") as p:
        p.type("approve", "7")
        p.child.expect(pexpect.EOF)
        assert p.child.wait() == 0
    assert json.loads(Path("out").read_text())["values"] == {"verdict": "approve", "budget": 7}


@pytest.mark.parametrize(("keys", "status"), [(":decline\r", 1), ("\x04", 1), ("\x03", 130)])
def test_dialogue_without_an_answer_leaves_no_traceback(keys, status):
    with running("-m", "askforms", "ask", "ship.json") as person:
        person.press(keys)
        person.child.expect(pexpect.EOF)
        assert person.child.wait() == status
        assert "Traceback" not in person.raw


def test_a_typed_review_says_what_the_rows_left_out_get(run):
    call = ("ask", "set.json", "--form", "review", "--data", "sensors.json", "--answer")
    status, out, err = run(*call, "CELLAR:drop")
    assert status == 0 and out.count('"keep"') == 2
    assert err == 'The 2 rows left out of "calls" will get "keep": "roof" and "porch".\n'
    assert run(*call, "roof:keep, cellar:drop, porch:keep")[2] == ""

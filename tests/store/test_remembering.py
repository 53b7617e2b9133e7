import contextlib
import json
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from askforms import AskTimeout, Declined, NobodyThere, ask, choose, forget
from askforms.opening import open_ask
from askforms.store import remember_answer
from askforms.testing import answering
from support.plain_forms import LOGIN, TEXT, VERDICT, form_of, item

APPROVED = {"verdict": "approve", "budget": 0}
WITH_FILE = form_of(
    {"widget": "code", "bind": "data.log"},
    item("number", "size", {"type": "number"}),
    item("text", "why"),
    title="Read the log",
    data={"log": {"type": "file"}, "run": {"type": "object"}},
)


def opened(form=VERDICT, data=None, key="k", **options):
    pending = open_ask(form, data, **options)
    remember_answer(pending, key)
    return pending


def everything_on_disk():
    return b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())


def test_answer_comes_back_without_asking(store):
    with answering("verdict=approve"):
        first, second = ask(VERDICT, remember="k"), ask(VERDICT, remember="k", agent="other")
    assert first == second == APPROVED
    assert (first.source, second.source) == ("script", "remembered")
    [line] = map(json.loads, store.read_text().splitlines())
    assert (line["askforms"], line["key"], line["values"]) == (2, "k", APPROVED)
    assert opened().recalled.given_at == datetime.fromisoformat(line["at"])


@pytest.mark.parametrize(
    "change",
    [
        {"key": "other"},
        {"title": "Really?"},
        {"data": {"note": "new"}},
        {"form": {**VERDICT, "version": 2}},
        {"form": {**VERDICT, "layout": VERDICT["layout"][1:]}},
        {"form": {**VERDICT, "answer": {**VERDICT["answer"], "required": ["verdict"]}}},
    ],
)
def test_any_change_asks_again(change):
    opened().submit(APPROVED)
    assert opened(**change).status == "open"
    assert opened().status == "answered"


def test_files_count_by_content_and_keys_in_any_order():
    Path("run.log").write_text("one")
    opened(WITH_FILE, {"log": "run.log", "run": {"a": 1, "b": 2}}).submit({"size": 1, "why": "x"})
    data = {"run": {"b": 2.0, "a": 1}, "log": "run.log"}
    assert opened(WITH_FILE, data).status == "answered"
    Path("run.log").write_text("two")
    assert opened(WITH_FILE, data).status == "open"


@pytest.mark.parametrize("size", [3, 3.0, 0.1, 1e-7, 1e20, 2**53 + 1, -0.0])
def test_values_come_back_exactly(size):
    values = {"size": size, "why": "é\u2028\x85\r\n\ud83d 😀"}
    opened(WITH_FILE).submit(values)
    assert repr(opened(WITH_FILE).result()) == repr(values)


def test_huge_integer_comes_back():
    opened(WITH_FILE).submit({"size": 10**5000, "why": "x"})
    assert opened(WITH_FILE).result()["size"] == 10**5000


def test_one_key_in_a_loop_keeps_each_answer():
    def loop():
        return [ask(VERDICT, {"note": note}, remember="k")["budget"] for note in "abc"]

    with answering(*(f"verdict=approve | budget={n}" for n in range(3))):
        assert loop() == loop() == [0, 1, 2]


def test_answer_that_check_now_refuses_becomes_the_draft():
    opened().submit(APPROVED)
    pending = opened(check=lambda values: None if values["budget"] else "Give it a budget")
    assert (pending.status, pending.recalled, pending.draft) == ("open", None, APPROVED)
    pending.submit({**APPROVED, "budget": 5})
    assert opened().result()["budget"] == 5


def test_edited_answer_passes_gate_3_again(store):
    opened().submit(APPROVED)
    store.write_text(store.read_text().replace('"budget":0', '"budget":900'))
    assert opened().status == "open"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [('"choice":"b"', '"choice":"z"', "do not fit"), ('"choice":"b"', '"choice":"a"', "Not a")],
)
def test_stored_answer_that_is_refused_says_why_even_where_nobody_is_there(store, old, new, why):
    def question():
        return choose(
            "Which?", ["a", "b"], remember="k", check=lambda c: "Not a" if c == "a" else None
        )

    with answering("b"):
        question()
    store.write_text(store.read_text().replace(old, new))
    with answering(NobodyThere()), pytest.raises(NobodyThere, match=why):
        question()


def test_forget_drops_one_key_with_its_drafts():
    forget("k")
    assert not list(Path().iterdir())
    for key in ("k", "kept"):
        opened(key=key).submit(APPROVED)
        opened(data={"note": "next"}, key=key).keep_draft({"why": key})
    forget("k")
    assert (opened().status, opened(data={"note": "next"}).draft) == ("open", {})
    assert opened(key="kept").status == "answered"
    assert opened(data={"note": "next"}, key="kept").draft == {"why": "kept"}


def test_automatic_answers_and_declines_are_not_stored():
    with answering(NobodyThere(), Declined()), contextlib.suppress(Declined):
        assert ask(VERDICT, remember="k", unattended="auto").source == "auto"
        ask(VERDICT, remember="k")
    assert not list(Path().iterdir())


def test_secret_is_asked_again_with_the_rest_filled_in():
    first = opened(LOGIN)
    first.keep_draft({"host": "d", "token": "zq-secret"})
    assert b"zq" not in everything_on_disk()
    first.submit({"host": "db", "token": "zq-secret"})
    assert b"zq" not in everything_on_disk()
    second = opened(LOGIN)
    assert (second.status, second.draft) == ("open", {"host": "db"})


def test_optional_secret_is_not_silently_left_out():
    form = {**LOGIN, "answer": {**LOGIN["answer"], "required": []}}
    opened(form).submit({"host": "db", "token": "zq"})
    assert opened(form).status == "open"


def test_fingerprint_does_not_depend_on_a_secret(store):
    for secret in ("one", "two"):
        for source in ({"default": secret}, {"defaultFrom": "data.token"}):
            token = item("text", "token", {**TEXT, **source}, secret=True)
            opened(form_of(token, data={"token": TEXT}), {"token": secret}).submit({"token": "x"})
    lines = store.read_text().splitlines()
    assert (len(lines), len({json.loads(line)["fingerprint"] for line in lines})) == (4, 1)


@pytest.mark.parametrize(
    ("end", "kept"),
    [
        (lambda pending: pending.close(KeyboardInterrupt()), True),
        (lambda pending: pending.give_up(AskTimeout()), True),
        (lambda pending: pending.submit(APPROVED, source="auto"), True),
        (lambda pending: pending.decline(), False),
        (lambda pending: pending.submit(APPROVED), False),
    ],
)
def test_draft_lasts_until_the_person_has_decided(end, kept):
    pending = opened()
    pending.keep_draft({"why": "half a thought"})
    end(pending)
    assert (b"half a thought" in everything_on_disk()) == kept
    assert opened().draft == ({"why": "half a thought"} if kept else {})


def test_damaged_draft_is_no_draft():
    opened().keep_draft({"why": "x"})
    next(Path(".askforms").glob("draft-*")).write_bytes(b'{"why": \xff')
    assert opened().draft == {}


def test_git_sees_only_the_store():
    subprocess.run(["git", "init", "-q"], check=True)
    opened().submit(APPROVED)
    opened(key="open").keep_draft({"why": "x"})
    status = subprocess.check_output(["git", "status", "--porcelain", "-uall"], text=True)
    assert status == "?? askforms-answers.jsonl\n"


def test_store_is_where_the_environment_says(monkeypatch, tmp_path):
    monkeypatch.setenv("ASKFORMS_ANSWERS", "new/folder/a.jsonl")
    pending = opened()
    monkeypatch.chdir("..")
    pending.submit(APPROVED)
    assert "approve" in (tmp_path / "new/folder/a.jsonl").read_text()


@pytest.mark.parametrize("key", [True, 3, " "])
def test_key_must_be_text(key):
    with pytest.raises((TypeError, ValueError), match="key to remember by"):
        ask(VERDICT, remember=key)


def test_store_of_format_1_still_opens(store):
    # Both files are frozen. If this fails, so will the stores that users have committed.
    frozen = Path(__file__).with_name("format-1")
    shutil.copy(frozen / "answers.jsonl", store)
    Path("run.log").write_bytes(b"loss 0.25\n")
    data = {"log": "run.log", "run": {"name": "café 😀", "rate": 1e-7, "seed": 2**64, "n": 3.0}}
    pending = opened(frozen / "form.json", data, "log")
    assert pending.result() == {"size": 0.5, "why": "naïve\nsplit"}
    assert pending.recalled.given_at == datetime(2026, 12, 25, 7, 0, tzinfo=UTC)
    assert opened(frozen / "form.json", data, "with-secret").draft == {"size": 2, "why": "x"}

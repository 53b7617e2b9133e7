import threading

import pytest

from askforms import AnswerError, Declined, NobodyThere, ask, choose, confirm, examples, ui
from askforms.asking import wait_for
from askforms.errors import Dismissed
from askforms.opening import open_ask
from support.plain_forms import LOGIN, ROWS, SENSORS, TEXT, VERDICT, form_of, item, review_form
from support.terminals import in_thread

STRINGS = {"type": "array", "items": TEXT}


def verdicts(answer):
    return [call["verdict"] for call in answer["calls"]]


def test_wrong_entries_are_explained_and_asked_again(person):
    answer = in_thread(ask, VERDICT, {"note": "Two tests fail."}, agent="builder")
    opening = person.prompt()
    assert all(text in opening for text in ("Ship it? — builder", "Two tests fail.", "2) reject"))
    assert "What is wrong?" not in opening
    person.type("")
    assert "Select an option" in person.prompt()
    person.type("rejcet")
    assert "Did you mean “reject”?" in person.prompt()
    person.type("2", "too slow", "900")
    assert "Budget must be 500 or less" in person.prompt()
    person.type("")
    assert answer.result() == {"verdict": "reject", "why": "too slow", "budget": 0}
    assert answer.result().source == "person"


def test_back_offers_the_earlier_value_and_drops_hidden_fields(person):
    answer = in_thread(ask, VERDICT)
    person.type("reject", "too slow", ":back")
    assert "Enter keeps “too slow”" in person.prompt()
    person.type(":back", "approve", "3")
    assert answer.result() == {"verdict": "approve", "budget": 3}


def test_field_whose_condition_comes_later_is_still_asked(person):
    form = form_of(
        item("text", "email", when={"notify": True}, help="Used once."),
        item("toggle", "notify", {"type": "boolean"}),
    )
    answer = in_thread(ask, form)
    person.type("y")
    assert "Used once." in person.prompt()
    person.type("ops")
    assert answer.result() == {"notify": True, "email": "ops"}


def test_display_that_the_last_answer_brings_up_is_seen_before_submitting(person):
    warning = {"widget": "callout", "text": "This cannot be undone.", "when": {"wipe": True}}
    answer = in_thread(ask, form_of(warning, item("toggle", "wipe", {"type": "boolean"})))
    assert "undone" not in person.prompt()
    person.type("yes")
    assert "This cannot be undone." in person.prompt()
    person.type("no", ":back", "no")
    assert answer.result() == {"wipe": False}


def test_optional_fields_can_stay_unanswered(person):
    tag = item("text", "tag", {**TEXT, "default": "v1"})
    answer = in_thread(ask, form_of(item("text", "note"), tag, optional=["note", "tag"]))
    person.type("", ":skip")
    assert answer.result() == {}


def test_text_can_hold_lines_and_a_leading_colon(person):
    answer = in_thread(ask, form_of(item("textarea", "a"), item("text", "b"), item("text", "c")))
    person.type("one\x1b\rtwo\x0fthree", ":declin")
    assert 'Did you mean ":decline"?' in person.prompt()
    person.type("\\:decline", ":-)")
    assert answer.result() == {"a": "one\ntwo\nthree", "b": ":decline", "c": ":-)"}


@pytest.mark.parametrize(
    ("schema", "labels", "shown", "typed", "value"),
    [
        ({"type": "string", "enum": ["0", "1", "2"]}, "abc", "1) a", "1", "0"),
        ({"type": "string", "enum": ["0", "1", "2"]}, "abc", "2) b", "2", "1"),
        ({"type": "integer", "enum": [0, 1, 2]}, "abc", "1) b", "1", 1),
        ({"type": "integer", "enum": [2, 3, 10]}, "", "• 2", "2", 2),
        ({"type": "number", "enum": [0.001, 0.5]}, "", "1) 0.001", "1e-3", 0.001),
        ({"type": "string", "enum": ["north", "south"]}, "", "2) south", "so\t", "south"),
    ],
)
def test_what_is_shown_beside_an_option_selects_it(person, schema, labels, shown, typed, value):
    labels = dict(zip(map(str, schema["enum"]), labels, strict=False))
    answer = in_thread(ask, form_of(item("select", "pick", schema, labels=labels)))
    assert shown in person.prompt()
    if typed.endswith("\t"):
        person.child.send(typed)
        person.child.expect_exact("uth")
        typed = ""
    person.type(typed)
    assert repr(answer.result()["pick"]) == repr(value)


@pytest.mark.parametrize(("typed", "value"), [("y", True), ("N", False), ("yes", True)])
def test_confirm_takes_an_initial(person, typed, value):
    answer = in_thread(confirm, "Delete 3 files?")
    person.type("", typed)
    assert answer.result() is value


def test_long_list_is_cut_until_asked_for(person):
    rows = {"rows": [{"id": f"r{n}", "title": f"Dock {n}"} for n in range(1, 101)]}
    form = form_of(item("rank", "order", STRINGS, bind="data.rows"), data={"rows": ROWS})
    answer = in_thread(ask, form, rows)
    assert "70 more" in person.prompt()
    person.type(":all")
    assert "100) Dock 100" in person.prompt()
    person.type("100, dock 7")
    assert answer.result()["order"][:3] == ["r100", "r7", "r1"]


def test_review_row_without_a_declared_default_must_be_decided(person):
    answer = in_thread(ask, review_form(note=True), SENSORS)
    person.type("")
    assert "Select a verdict" in person.prompt()
    person.type("drop", "why: late, again", ":row 3", "keep", "")
    assert "2/3 Cellar" in person.prompt()
    person.type(":rest drop")
    assert answer.result()["calls"] == [
        {"id": "roof", "verdict": "drop", "note": "why: late, again"},
        {"id": "cellar", "verdict": "drop"},
        {"id": "porch", "verdict": "keep"},
    ]


def test_review_takes_a_declared_default(person):
    answer = in_thread(ask, review_form(default="drop"), SENSORS)
    person.type("", "1", "")
    assert verdicts(answer.result()) == ["drop", "keep", "drop"]


def test_review_default_decides_only_the_rows_that_it_names(person):
    form = review_form()
    form["answer"]["properties"]["calls"]["default"] = [{"id": "roof", "verdict": "drop"}]
    answer = in_thread(ask, form, SENSORS)
    person.type("", "")
    assert "Select a verdict" in person.prompt()
    person.type(":rest drop")
    assert verdicts(answer.result()) == ["drop"] * 3


def test_half_done_review_carries_on_in_the_next_run(person, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = in_thread(ask, review_form(), SENSORS, remember="sensors")
    person.type("drop", "keep")
    person.press("\x04")
    assert isinstance(first.exception(), NobodyThere)
    second = in_thread(ask, review_form(), SENSORS, remember="sensors")
    assert "3/3 Porch" in person.prompt()
    person.type("drop")
    assert verdicts(second.result()) == ["drop", "keep", "drop"]
    assert ask(review_form(), SENSORS, remember="sensors").source == "remembered"
    person.sees('to be asked again: import askforms; askforms.forget("sensors")')


def test_stored_answer_that_cannot_be_trusted_is_offered_with_the_reason(
    person, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    options = {"first": threading.Lock(), "second": threading.Lock()}
    first = in_thread(choose, "Which lock?", options, remember="lock")
    person.type("2")
    assert first.result() == "second"
    again = in_thread(choose, "Which lock?", options, remember="lock")
    prompt = person.prompt()
    assert "Asked again." in prompt and "cannot tell whether" in " ".join(prompt.split())
    person.type("")
    assert again.result() == "second"


def test_third_failed_collection_ends_the_dialogue(person):
    answer = in_thread(ask, review_form(note=True), SENSORS)
    person.type("keep", "far too long for this note's limit", ":rest keep", ":rest")
    assert "The note for “Roof”" in person.prompt()
    person.type(":rest")
    assert isinstance(answer.exception(), AnswerError)


def test_check_keeps_the_form_open_and_resumes_at_its_field(person):
    def check(values):
        return {"why": "Say more"} if len(values["why"]) < 5 else None

    answer = in_thread(ask, VERDICT, check=check)
    person.type("reject", "no", "12")
    for _ in range(3):
        assert "Say more" in person.prompt()
        person.type("meh", "")
    person.type("too slow", "")
    assert answer.result() == {"verdict": "reject", "why": "too slow", "budget": 12}


@pytest.mark.parametrize(
    "refusal", ["Think again", {"tag": "Think again"}, {"name": "Think again"}]
)
def test_enter_after_a_refusal_keeps_a_skipped_field_out_and_a_typed_one_as_typed(person, refusal):
    items = [ui.text("name", default="raw"), ui.text("tag", default="v1", required=False)]
    refusals = [None, refusal]
    answer = in_thread(ask, items, check=lambda _: refusals.pop())
    person.type("clean", ":skip")
    if refusal != {"tag": "Think again"}:
        person.type("")
    assert "Enter leaves it out" in person.prompt()
    person.type("")
    assert answer.result() == {"name": "clean"}


def test_enter_does_not_bring_back_the_defaults_of_a_skipped_review(person):
    refusals = [None, "Think again"]
    calls = ui.review_list("calls", ["a"], default="approve", required=False)
    answer = in_thread(ask, [calls], check=lambda _: refusals.pop())
    person.type(":skip", "")
    assert "Select a verdict" in person.prompt()
    person.type(":skip")
    assert answer.result() == {}


@pytest.mark.parametrize("text", [r"\\store\runs\march", r"a\,b\|c\=d\:e", "  two  ", "C:\\"])
def test_text_comes_back_as_typed(person, text):
    answer = in_thread(ask, [ui.text("path"), ui.textarea("why"), ui.review_list("calls", ["a"])])
    person.type(text, text, "approve", text)
    calls = [{"id": "a", "verdict": "approve", "note": text}]
    assert answer.result() == {"path": text, "why": text, "calls": calls}


def test_backslashes_in_choices_are_as_typed_and_protect_only_a_lists_commas(person):
    shares = [r"\store", r"\\store", "a,b"]
    items = [
        ui.select("one", shares),
        ui.select("own", suggest=shares),
        ui.multiselect("some", shares),
    ]
    answer = in_thread(ask, items)
    person.type(r"\\store", r"\\other\:x", r"\\store, a\,b")
    assert answer.result() == {"one": r"\\store", "own": r"\\other\:x", "some": [r"\\store", "a,b"]}


def test_options_that_only_case_tells_apart_are_never_guessed(person):
    answer = in_thread(ask, [ui.select("unit", ["MWh", "MW", "mW"])])
    person.type("mw")
    assert 'could mean "MW" or "mW"' in person.prompt()
    person.type("mW")
    assert answer.result() == {"unit": "mW"}


def test_keys_pressed_before_an_ask_do_not_answer_it(person):
    person.child.send("y\r")
    person.sees("y")  # its echo
    answer = in_thread(confirm, "Delete everything?")
    person.type("n")
    assert answer.result() is False


def test_a_line_typed_twice_answers_one_question(person):
    answer = in_thread(lambda: (confirm("Copy?"), confirm("Delete?")))
    person.type("y\ry")
    assert "Delete?" in person.prompt()
    person.type("n")
    assert answer.result() == (True, False)


def test_a_second_enter_does_not_take_the_next_fields_default(person):
    answer = in_thread(ask, [ui.text("name"), ui.select("then", ["keep", "drop"], default="drop")])
    person.type("raw\r", "keep")
    assert answer.result() == {"name": "raw", "then": "keep"}


def test_keys_pressed_while_check_runs_do_not_answer_again(person):
    checking, go_on = threading.Event(), threading.Event()

    def check(values):
        checking.set()
        go_on.wait()
        return "Too short" if values["name"] == "a" else None

    answer = in_thread(ask, [ui.text("name")], check=check)
    person.type("a")
    checking.wait()
    person.child.send("unseen\r")
    person.sees("unseen")
    go_on.set()
    person.type("seen")
    assert answer.result() == {"name": "seen"}


def test_exception_in_check_reaches_the_caller(person):
    answer = in_thread(ask, VERDICT, check=lambda values: 1 / values["budget"])
    person.type("approve", "")
    assert answer.exception().values == {"verdict": "approve", "budget": 0}


def test_secret_is_exact_and_never_on_the_screen_or_in_history(person):
    secret = " zq\\\\9|zq "
    token = item("text", "token", {**TEXT, "default": "zq-default"}, secret=True)
    answer = in_thread(ask, form_of(item("text", "host"), token, item("text", "again")))
    person.type("db", secret, "\x1b[A")
    person.sees("Answered")
    assert answer.result() == {"host": "db", "token": secret, "again": "db"}
    assert "zq" not in person.raw


def test_secret_typed_ahead_is_not_echoed(person):
    answer = in_thread(ask, LOGIN)
    person.type("db")
    person.child.send("zq-early\r")
    person.sees("Answered")
    assert answer.result()["token"] == "zq-early"
    assert "zq" not in person.raw


@pytest.mark.parametrize(("typed", "reason"), [(":decline", None), (":decline Not now", "Not now")])
def test_decline(person, typed, reason):
    answer = in_thread(ask, VERDICT)
    person.type(":cancel", typed)
    assert isinstance(answer.exception(), Declined)
    assert answer.exception().reason == reason


def test_cancel_where_it_is_offered(person):
    pending = open_ask(VERDICT)
    pending.dismissable = True
    answer = in_thread(wait_for, pending)
    person.type(":cancel")
    assert isinstance(answer.exception(), Dismissed)


def test_web_form_is_shown_but_not_asked(person):
    with pytest.raises(NobodyThere, match="graphical view"):
        ask({**VERDICT, "surface": "web"})
    person.sees("1) approve")


def test_control_characters_are_printed_as_text(person, tmp_path):
    odd = "a\x1b]0;x\x07\x9b\u202e\x08\rb"
    (tmp_path / f"{odd}.txt").write_text("in file \x9b\u202e\rb", encoding="utf-8")
    form = form_of(
        {"widget": "markdown", "bind": "data.note", "label": odd},
        {"widget": "code", "bind": "data.file"},
        item("select", "pick", {**TEXT, "enum": [odd], "default": odd}, label=odd, help=odd),
        data={"note": TEXT, "file": {"type": "file"}},
    )
    data = {"note": odd, "file": tmp_path / f"{odd}.txt"}
    refusals = [None, odd]
    options = {"title": odd, "agent": odd, "check": lambda _: refusals.pop()}
    answer = in_thread(ask, form, data, **options)
    assert r"a\x1b]0;x\x07\x9b\u202e\x08\rb" in person.prompt()
    assert r"in file \x9b\u202e\rb" in person.prompt()
    person.type("wrong", "1", "")
    person.sees("Answered")
    assert answer.result() == {"pick": odd}
    assert not any(order in person.raw for order in ("\x1b]", "\x07", "\x9b", "\u202e", "\rb"))


@pytest.fixture(scope="module")
def example_files(tmp_path_factory):
    examples.make_files(folder := tmp_path_factory.mktemp("examples"))
    return folder


@pytest.mark.parametrize("widget", examples.names())
def test_every_widget_reaches_its_first_question(person, example_files, widget):
    form = examples.definition(widget)
    answer = in_thread(ask, form, form["example"], root=example_files)
    assert form["title"] in person.prompt()
    person.type(":decline")
    assert isinstance(answer.exception(), Declined)

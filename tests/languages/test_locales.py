"""The locale belongs to the ask, and changes nothing but what the person reads and types."""

import pickle
import re
import threading
from decimal import Decimal

import pydantic
import pytest

import askforms
from askforms import AskWidget, ask, confirm, review, ui
from askforms.core import Ask
from askforms.core.messages.locales import find_locale
from askforms.core.values.widths import width_of
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.session import PageSession
from askforms.page.view import build_view
from askforms.testing import answering
from support.person import person
from support.terminals import attending, in_thread


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))


def refusals(pending, answer):
    [(reply, _)] = PageSession(pending).responses_to({"kind": "submit", "id": 1, "answer": answer})
    return [problem["message"] for problem in reply["problems"]]


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        *[("de-DE", "de-DE"), ("DE", "de"), ("pt_BR", "pt-BR"), ("de_DE.UTF-8", "de-DE")],
        *[("fr_FR@euro", "fr-FR"), ("es-419", "es-419"), ("zh-CN", "zh"), ("zh-Hant-TW", "zh")],
        *[("en_GB", "en"), ("C.UTF-8", "en"), ("ar-EG-u-nu-latn", "ar-EG")],
    ],
)
def test_the_usual_spellings_are_understood(name, tag):
    assert find_locale(name).tag == tag
    assert find_locale(tag) == find_locale(name)


def test_an_unknown_locale_is_an_error_that_lists_the_known(monkeypatch):
    for name in ("it", "german", "", "de DE"):
        with pytest.raises(ValueError, match=r'locale must be one of "en" \(English\), "de"'):
            confirm("Go on?", locale=name)
    with pytest.raises(TypeError, match="locale must be text"):
        AskWidget([ui.text("name")], locale=5)
    monkeypatch.setenv("ASKFORMS_LOCALE", "xx")
    with pytest.raises(ValueError, match="ASKFORMS_LOCALE must be"):
        confirm("Go on?")


def test_the_argument_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("ASKFORMS_LOCALE", "fr")
    assert open_ask([ui.text("name")]).ask.title == "Votre réponse est attendue"
    assert open_ask([ui.text("name")], locale="en").ask.title == "Your answer is needed"


def test_asks_that_are_judged_at_once_keep_their_own_languages():
    both = threading.Barrier(2, timeout=60)

    class Model(pydantic.BaseModel):
        n: Decimal = pydantic.Field(gt=1)

        @pydantic.model_validator(mode="before")
        @classmethod
        def meet(cls, values):
            both.wait()
            return values

    asks = [open_ask(Model, locale=tag) for tag in ("de", "ja")]
    replies = [in_thread(refusals, pending, {"n": "0"}) for pending in asks]
    assert [reply.result(60) for reply in replies] == [
        ["„N“ muss größer als 1 sein"],
        ["「N」は1より大きくしてください"],
    ]


def test_the_locale_travels_with_the_ask():
    asked = open_ask([ui.number("n")], locale="de-CH").ask
    assert Ask.from_dict(asked.to_dict()).locale == asked.locale
    assert pickle.loads(pickle.dumps(asked)).inputs["n"].locale == asked.locale
    assert "locale" not in open_ask([ui.number("n")]).ask.to_dict()


def test_labels_are_translated_and_values_are_not():
    def approve(pending):
        verdicts = build_view(pending.ask)["items"][0]["verdicts"]
        assert [verdict["label"] for verdict in verdicts] == ["Approuver", "Rejeter"]
        pending.submit(pending.fields_in("a:approve").values)

    with person(approve):
        assert review("Bon ?", {"a": "A"}, locale="fr")[0]["verdict"] == "approve"
    with answering("yes", "no", {"answer": True}):
        assert [confirm("はい？", locale="ja") for _ in range(3)] == [True, False, True]


def test_a_choice_of_nothing_is_named_in_the_language_of_the_ask():
    def pick(pending):
        shown = [[one.label for one in entry.options()] for entry in pending.ask.inputs.values()]
        assert shown == [["Keine", "(leer)", "5"], ["Alle", "5"]]
        pending.submit(pending.fields_in("depth=Keine | own=5").values)

    items = [ui.select("depth", [None, "", 5]), ui.multiselect("own", {None: "Alle", 5: "5"})]
    with person(pick):
        assert ask(items, locale="de") == {"depth": None, "own": [5]}


class Payment(pydantic.BaseModel):
    amount: Decimal
    urgent: bool | None
    parts: list[float]


@pytest.mark.parametrize(
    ("call", "values"),
    [
        (lambda **more: confirm("Go on?", **more), {"answer": True}),
        (lambda **more: ask([ui.diff("a", "a"), ui.number("n")], **more), {"n": 1.234}),
        (
            lambda **more: ask([ui.live(lambda _: [ui.diff("a", "a"), ui.number("n")])], **more),
            {"n": 1},
        ),
        (lambda **more: ask(Payment, **more), {"amount": "1.234", "urgent": True, "parts": [1.5]}),
        (
            lambda **more: askforms.annotate("Spam?", ["a"], ["spam", "fine"], by="me", **more),
            {"label": "spam"},
        ),
    ],
)
def test_an_answer_is_remembered_in_every_language(call, values):
    with answering(values):
        first = call(remember="key", locale="de")
    with person():
        assert [call(remember="key", locale=tag) for tag in ("en", "ja")] == [first, first]


def test_why_it_is_asked_again_is_in_the_language_of_the_ask():
    with answering({"n": 1}):
        ask([ui.number("n")], remember="key")
    with person({"n": 2}) as asked:
        ask([ui.number("n")], remember="key", locale="es", check=lambda v: "No" * (v["n"] == 1))
    note = asked.seen[0].ask.layout[0]
    assert note["title"] == "Se pregunta de nuevo."
    assert note["text"] == "La respuesta recordada ya no se acepta: No"


def test_a_receipt_names_its_language_and_isolates_what_was_typed():
    pending = open_ask([ui.text("path"), ui.number("n")], agent="bot (1)", locale="ar")
    pending.submit({"path": "a/b (c)!", "n": -5})
    page = receipt(pending)["text/html"]
    assert "lang='ar' dir='rtl'" in page
    assert all(f"<bdi>{text}</bdi>" in page for text in ("a/b (c)!", "-5", "bot (1)"))
    declined = open_ask([ui.text("path")], locale="ar")
    declined.decline("Not <now>!")
    assert "السبب: <bdi>Not &lt;now&gt;!</bdi>" in receipt(declined)["text/html"]
    assert "السبب: Not <now>!\n" in receipt(declined)["text/plain"]


def test_wide_characters_line_up_in_a_receipt():
    pending = open_ask([ui.text("名前"), ui.text("address")], locale="ja")
    pending.submit({"名前": "=", "address": "="})
    lines = receipt(pending)["text/plain"].splitlines()[1:]
    assert len({width_of(line) for line in lines}) == 1 < len(set(map(len, lines)))


def test_a_terminal_speaks_and_reads_german():
    items = [
        ui.number("n", default=0.125),
        ui.toggle("go"),
        ui.toggle("stop"),
        ui.multiselect("rates", [1, 5, 1.5, 2.5]),
        ui.multiselect("names", ["a", "b", "c"]),
        ui.table_edit("rows", [{"kg": 0.5}]),
    ]
    with attending() as typist:
        answer = in_thread(ask, items, locale="de")
        assert "Eine Zahl. Enter behält „0,125“." in typist.prompt()
        typist.type("1.234")
        assert "Schreiben Sie 1234 oder 1,234" in typist.prompt()
        typist.type("1.234,5", "ja", "yes")
        assert "mit Semikolons" in typist.prompt()
        typist.type("1,5; 2,5", "1,3")
        assert re.search(r"1 +0,5", typist.prompt())
        typist.type("1 kg=1,234", "")
        assert answer.result(60) == {
            "n": 1234.5,
            "go": True,
            "stop": True,
            "rates": [1.5, 2.5],
            "names": ["a", "c"],
            "rows": [{"kg": 1.234}],
        }


def test_a_terminal_takes_yes_in_either_language_and_lines_up_its_help():
    with attending() as typist:
        for typed in ("はい", "yes", "y"):
            answer = in_thread(confirm, "続けますか？", locale="ja")
            typist.type(":help")
            lines = [line for line in typist.prompt().splitlines() if line.startswith("  :")]
            assert any("[理由]" in line for line in lines)
            assert {width_of(re.match(r".*   ?", line)[0]) for line in lines} == {21}
            typist.type(typed)
            assert answer.result(60) is True

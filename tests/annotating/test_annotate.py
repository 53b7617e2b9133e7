"""A run of `annotate`, with a scripted person."""

import itertools
import json
import wave
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from PIL import Image

from askforms import (
    AnswerError,
    Declined,
    FormError,
    NobodyThere,
    annotate,
    load_answers,
    ui,
)
from askforms.annotating import people
from askforms.annotating.digests import content_id, fingerprint
from askforms.core import project_form, walk
from askforms.testing import answering

STORE = Path("askforms-answers.jsonl")
MAILS = {"a": "Win a prize", "b": "Lunch?", "c": "Cheap pills"}
SPAM, FINE = {"label": "spam"}, {"label": "fine"}


def label(items, *answers, form=("spam", "fine"), question="Spam?", by="first", **options):
    """The result, and what each ask showed."""
    with answering(*answers) as asked:
        done = annotate(question, items, form, remember="spam", by=by, **options)
    return done, [project_form(ask) for ask in asked]


def widgets_for(item):
    with answering(Declined()) as asked:
        annotate("Q", {"only": item}, ["a"], remember="shown")
    return [placed.item["widget"] for placed in walk(asked[0].layout)][:-1]


def test_a_rerun_resumes_after_a_reordering_new_items_and_a_reworded_question():
    first, _ = label(["x", "y", "z"], SPAM, "label=fine", Declined())
    assert [row["label"] for row in first] == ["spam", "fine"]
    again, shown = label(["new", "z", "y", "x"], FINE, SPAM, question="Junk?")
    assert ["new" in shown[0], "z" in shown[1]] == [True, True]
    assert again[2:] == first[::-1]
    assert [row["label"] for row in again] == ["fine", "spam", "fine", "spam"]


def test_stop_returns_the_work_so_far():
    assert label(MAILS, SPAM, KeyboardInterrupt())[0] == [{"id": "a", **SPAM}]


def test_each_answer_is_on_the_disk_before_on_answer_hears_of_it():
    heard = []
    label(
        MAILS,
        SPAM,
        FINE,
        SPAM,
        on_answer=lambda *given: heard.append((*given, load_answers("spam"))),
    )
    assert [(item, values, len(rows)) for item, values, rows in heard] == [
        ("Win a prize", SPAM, 1),
        ("Lunch?", FINE, 2),
        ("Cheap pills", SPAM, 3),
    ]
    assert json.loads(STORE.read_text().splitlines()[1])["positions"] == {"label": 1}
    label(MAILS, on_answer=pytest.fail)


def test_digests_never_change():
    assert fingerprint(np.str_("x")) == fingerprint("x") != fingerprint(["x"])
    assert [content_id("é"), content_id({"b": 2.0, "a": [None, "x"]})] == [
        "1b04ef14d629ea38",
        "d344f8b79c811e18",
    ]


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_comes_back_as_a_copy_with_exact_columns(library):
    frame = library.DataFrame({"text": ["x", "y", "x", "z"], "n": [2**60 + 1, 2, 2**60 + 1, 4]})
    rows = []

    def form(row):
        rows.append(row)
        return [ui.select("stars", [1, 2]), ui.toggle("sure"), ui.multiselect("tags", ["p", "q"])]

    answers = {"stars": 2, "tags": ["q"]}, {"stars": 1, "sure": True, "tags": ["p", "q"]}
    done, _ = label(frame, *answers, Declined(), form=form)
    assert rows[0] == {"text": "x", "n": 2**60 + 1}
    assert list(frame.columns) == ["text", "n"]
    cells = {n: [None if c is pd.NA else c for c in done[n].to_list()] for n in done.columns}
    assert repr([cells[name] for name in ("stars", "sure", "tags")]) == repr(
        [[2, 1, 2, None], [False, True, False, None], [["q"], ["p", "q"], ["q"], None]]
    )


def test_a_row_is_the_same_item_in_either_library_and_whatever_its_neighbours():
    label(pd.DataFrame({"t": ["x"], "n": [1]}, index=[7]), SPAM)
    gaps = pd.DataFrame({"n": [None, 1], "t": ["y", "x"]}, index=[0, 0])
    assert label(gaps, FINE)[0]["label"].tolist() == ["fine", "spam"]
    other = pl.DataFrame({"t": ["x", "y"], "n": [1, None]})
    assert label(other)[0]["label"].to_list() == ["spam", "fine"]


def test_ids_come_from_a_column_an_index_a_key_or_a_function():
    frame = pd.DataFrame({"text": ["x"]}, index=pd.Index([np.int64(7)], name="no"))
    label(frame, SPAM, id="no")
    label(frame, SPAM, id="text")
    assert label([{"no": 8}], SPAM, id="no")[0] == [{"id": 8, **SPAM}]
    assert label({("run", 1): "x"}, SPAM)[0] == [{"id": ("run", 1), **SPAM}]
    label(np.array(["k"]), SPAM, id=str.upper)
    assert [row["id"] for row in load_answers("spam")] == [7, "x", 8, "run / 1", "K"]


@pytest.mark.parametrize(
    ("items", "options", "error", "message"),
    [
        ("text", {}, TypeError, "items must be a frame"),
        (["x"], {"form": "spam"}, TypeError, "form must be a list of choices"),
        (["x"], {"form": lambda _: None}, FormError, "returned a NoneType"),
        (["x"], {"form": lambda x: [ui.markdown(x)]}, FormError, "asks for nothing"),
        (["x"], {"form": lambda _: [ui.text("pin", secret=True)]}, FormError, "is secret"),
        (["x"], {"form": lambda _: [ui.number("seconds")]}, FormError, 'its own "seconds"'),
        ([], {"into": "id"}, FormError, 'its own "id"'),
        (pd.DataFrame({"label": [1]}), {}, FormError, 'column "label" already.*into='),
        (pd.DataFrame({"text": [1]}), {"id": "txt"}, ValueError, 'Did you mean "text"'),
        (pd.DataFrame({"n": [1, None]}), {"id": "n"}, ValueError, r"id of items\[1\] is nan"),
        (
            ["ab", "c", "ax"],
            {"id": lambda t: t[0]},
            ValueError,
            r"items\[0\] and items\[2\] differ",
        ),
        ([(n for n in "x")], {}, TypeError, "Give id="),
        (["x"], {"by": " "}, ValueError, "by must not be blank"),
        (["x"], {"suggest": "spam"}, TypeError, "suggest must be a function"),
    ],
)
def test_a_mistake_is_an_error_before_anything_is_shown(items, options, error, message):
    with pytest.raises(error, match=message):
        label(items, **options)
    assert not STORE.exists()


def test_an_item_that_is_given_twice_is_asked_once():
    done, shown = label(["x", "y", "x"], SPAM, FINE)
    assert [row["label"] for row in done] == ["spam", "fine", "spam"]
    assert len(shown) == len(load_answers("spam")) == 2


def test_items_are_shown_by_their_type():
    image = Image.new("L", (4, 4))
    image.save("cat.png")
    with wave.open("take.wav", "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(80))
    chat = [{"role": "user", "content": "Hello"}]
    row = {"text": "x", "photo": "cat.png", "talk": chat, "more": [1], "gap": None}
    assert widgets_for(row) == ["callout", "image", "chat", "json", "callout"]
    items = [image, Path("cat.png").read_bytes(), Path("take.wav"), chat, "lost.png", "", 3]
    assert [widgets_for(item)[0] for item in items] == (
        ["image", "image", "media", "chat", "callout", "callout", "callout"]
    )
    assert "*a* <b>" in label(["*a* <b>"], SPAM)[1][0]


def test_an_item_whose_content_changed_under_its_id_is_asked_again():
    Image.new("L", (4, 4), 0).save("cat.png")
    label({"a": "x", "b": Path("cat.png"), "c": "z"}, SPAM, SPAM, SPAM)
    Image.new("L", (4, 4), 255).save("cat.png")
    done, shown = label({"a": "edited", "b": Path("cat.png"), "c": "z"}, FINE, Declined())
    assert ["has changed since you labelled it" in text for text in shown] == [True, True]
    assert done == [{"id": "a", **FINE}, {"id": "c", **SPAM}]
    assert len(STORE.read_text().splitlines()) == 4


@pytest.mark.parametrize("form", [["junk", "fine"], lambda _: ui.select("label", ["junk", "fine"])])
def test_a_label_that_the_form_no_longer_allows_is_reported_and_asked_again(form):
    label(MAILS, SPAM, FINE, SPAM)
    with pytest.warns(RuntimeWarning, match="2 items, such as 'a', 'c', the stored label is not"):
        done, shown = label(MAILS, {"label": "junk"}, Declined(), form=form)
    assert "Your earlier label is not accepted now" in shown[0]
    assert done == [{"id": "a", "label": "junk"}, {"id": "b", **FINE}]
    assert load_answers("spam")[2]["label"] == "spam"


def test_a_field_that_the_form_has_lost_is_reported():
    label(["x"], {**SPAM, "why": "rude"}, form=[ui.select("label", ["spam"]), ui.text("why")])
    with pytest.warns(RuntimeWarning, match="no longer takes a stored field.*'why'"):
        assert "why" not in label(["x"])[0][0]


def test_people_are_blind_to_each_other(monkeypatch):
    label(MAILS, SPAM, SPAM, SPAM)
    monkeypatch.setattr(people.getpass, "getuser", lambda: "jovyan")
    done, shown = label(MAILS, FINE, Declined(), by=None)
    assert done == [{"id": "a", **FINE}]
    assert shown[0] == label(MAILS, Declined(), by="third")[1][0]
    assert [row["by"] for row in load_answers("spam")] == ["first"] * 3 + ["jovyan"]


def test_a_shared_login_is_asked_for_a_name_once(monkeypatch):
    monkeypatch.setattr(people, "_given", [])
    monkeypatch.setattr(people.getpass, "getuser", lambda: "root")
    with answering({"name": " second "}):
        assert [people.who(may_ask=True), people.who(may_ask=True)] == ["second"] * 2


def test_a_suggestion_counts_once_confirmed_and_the_record_says_whether_it_was_changed():
    def suggest(text):
        return None if "pills" in text else {"label": np.True_}

    form = [True, False]
    done, _ = label(MAILS, {}, {"label": False}, {"label": True}, form=form, suggest=suggest)
    assert repr([row["label"] for row in done]) == "[True, False, True]"
    assert [row.get("changed") for row in load_answers("spam")] == [False, True, None]
    assert label(["new"], Declined(), suggest=lambda _: "spam")[0] == []


def test_a_suggestion_that_does_not_fit_is_reported_and_cannot_be_confirmed():
    with pytest.warns(RuntimeWarning, match="does not fit"), pytest.raises(AnswerError):
        label(["x"], {}, suggest=lambda _: "maybe")


def test_spans_can_be_suggested_and_resume():
    options = {
        "form": lambda text: [ui.spans("names", text, labels=["person"])],
        "suggest": lambda _: {"names": [{"text": "Ada", "label": "person", "score": 0.9}]},
    }
    done, _ = label({1: "Hi Ada", 2: "Ada"}, {}, {"names": []}, **options)
    assert done[0]["names"] == [{"start": 3, "end": 6, "label": "person", "text": "Ada"}]
    assert [row["changed"] for row in load_answers("spam")] == [False, True]
    assert label({1: "Hi Ada", 2: "Ada"}, **options)[0] == done
    frame = pl.DataFrame({"id": [2, 1], "text": ["Ada", "Hi Ada"]})
    form = options["form"]
    answers = {"names": []}, {"names": done[0]["names"]}
    marked, _ = label(frame, *answers, form=lambda row: form(row["text"]), id="id")
    assert marked["names"].to_list() == [[], done[0]["names"]]


def test_an_uploaded_file_is_kept_beside_the_store():
    Path("scan.txt").write_text("receipt")
    done, _ = label(["x"], {"scan": "scan.txt"}, form=[ui.upload("scan")])
    assert not Path(load_answers("spam")[0]["scan"]["path"]).is_absolute()
    assert label(["x"], form=[ui.upload("scan")])[0] == done
    assert Path(done[0]["scan"]["path"]).read_text() == "receipt"


def test_check_refuses_an_answer_and_one_that_it_raises_on_is_stored():
    with pytest.raises(AnswerError, match="Look again"):
        label(MAILS, SPAM, check=lambda _: "Look again")
    with pytest.raises(ZeroDivisionError):
        label(MAILS, FINE, check=lambda _: 1 / 0)
    assert label(MAILS, Declined())[0] == [{"id": "a", **FINE}]


def test_on_answer_steers_an_endless_iterator_which_also_resumes():
    def search(*answers):
        bounds = [0, 64]

        def guesses():
            while True:
                yield sum(bounds) // 2

        def narrow(guess, values):
            bounds[values["label"] == "less"] = guess

        answers = [f"label={word}" for word in answers]
        options = {"form": ["more", "less"], "id": int, "on_answer": narrow}
        return [row["id"] for row in label(guesses(), *answers, Declined(), **options)[0]]

    assert search("less", "more") == [32, 16]
    assert search("more") == [32, 16, 24]


def test_an_iterator_that_only_repeats_itself_ends():
    with pytest.warns(RuntimeWarning, match="taken to have ended"):
        assert len(label(itertools.cycle("xy"), SPAM, FINE)[0]) == 2


def test_with_nobody_there_nothing_is_labelled_automatically(monkeypatch):
    monkeypatch.setenv("ASKFORMS_UNATTENDED", "auto")
    label(MAILS, SPAM, Declined())

    def unattended(by):
        return annotate(
            "Spam?", MAILS, ["spam", "fine"], remember="spam", by=by, suggest=lambda _: FINE
        )

    with pytest.raises(NobodyThere, match="2 of 3 items are not labelled by 'first'"):
        unattended("first")
    with pytest.raises(NobodyThere, match="has labels by 'first'"):
        unattended("second")
    assert label(MAILS, FINE, SPAM)[0] == unattended("first")


def test_a_store_that_cannot_be_written_raises_with_the_work(monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", "taken/answers.jsonl")
    Path("taken").write_text("a file, where a folder is needed")
    with pytest.raises(OSError, match="could not be written") as raised:
        label(MAILS, SPAM, on_answer=pytest.fail)
    assert raised.value.values == [{"id": "a", **SPAM}]


def test_a_data_set_needs_only_a_length_and_indexing():
    class Photos:
        def __len__(self):
            return 3

        def __getitem__(self, position):
            return f"photo {position}"

    assert len(label(Photos(), SPAM, Declined())[0]) == 1

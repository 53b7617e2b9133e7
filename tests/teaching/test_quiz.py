import json
import time
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from askforms import AnswerError, AskTimeout, Declined, FormError, load_answers, quiz, ui
from askforms.page.view import build_view
from askforms.teaching.quizzes import asking
from askforms.testing import answering
from support.showing import png
from support.terminals import attending, in_thread

HALF = Fraction(1, 2)
WEEK = """\
- id: area
  question: What is $\\int_0^1 2x\\,dx$?
  options: [0, 1, 2]
  correct: 1
  feedback: {2: That is the height.}
- question: Which are prime?
  options: [2, 4, 5, 9]
  correct: [2, 5]
  points: 2
- {id: 3, question: Capital of Peru?, correct: Lima, tries: 1}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week.yaml").write_text(WEEK)
    return tmp_path


def take(*answers, question="Q?", **options):
    scripted = (one if isinstance(one, Exception) else {"answer": one} for one in answers)
    with answering(*scripted):
        return quiz(question, **options)


@pytest.mark.parametrize(
    ("options", "wrong", "right"),
    [
        ({"options": [2, 0, 1], "correct": 1}, 0, 1),
        ({"options": [0, "none", 1.5, True], "correct": True}, 0, True),
        ({"options": np.arange(3), "correct": np.int64(0)}, 2, 0),
        ({"options": {"a": "Alpha", "b": "Beta"}, "correct": "b"}, "a", "b"),
        ({"options": [(0, 1), (1, 0)], "correct": (1, 0)}, (0, 1), (1, 0)),
        ({"options": [HALF, HALF / 3], "correct": HALF}, HALF / 3, HALF),
        ({"options": [int, str], "correct": str}, int, str),
        ({"correct": False}, True, False),
        ({"options": [1, 2, 3], "correct": [1, 3]}, [2], [3, 1]),
        ({"options": [1, 2, 3], "correct": [3, 1, 2], "ordered": True}, [1, 2, 3], [3, 1, 2]),
        ({"correct": ["x" * 300, "y"], "ordered": True}, ["y", "x" * 300], ["x" * 300, "y"]),
        ({"correct": 0}, 1e-9, 0),
        ({"correct": 0.1 + 0.2}, 0.31, 0.3),
        ({"correct": 1, "tolerance": 0.1}, 1.1001, 1.1),
        ({"correct": 10**20 + 1}, 10**20, 10**20 + 1),
        ({"correct": ["Straße", "road"]}, "street", "  STRASSE "),
        ({"correct": "São Paulo"}, "Sao Paulo", "sa\u0303o   paulo"),
        ({"correct": "Ohm's 1st law"}, "Ohms 1st law", "Ohm’s １st law"),
        ({"correct": lambda text: text[::-1] == text}, "ab", "aba"),
        ({"options": [1, 2], "correct": lambda n: n % 2 == 0}, 1, 2),
    ],
)
def test_each_kind_is_marked_and_a_rerun_gives_the_same_result(options, wrong, right):
    expected = [
        {"question": "Q?", "answer": wrong, "correct": False},
        {"question": "Q?", "answer": right, "correct": True},
    ]
    result = take(wrong, right, remember="k", **options)
    assert (result.score, result.total, result.correct) == (1, 1, True)
    assert result.attempts == expected
    again = take(remember="k", **options)
    assert again.correct and len(again.attempts) == 2
    assert again.attempts[0] == expected[0]


def test_marking_function_gets_a_number_where_it_says_so():
    def is_even(number: int):
        return number % 2 == 0

    assert take(3, 4, correct=is_even).correct


@pytest.mark.parametrize(
    ("ticks", "score"), [("ab", 4), ("abd", 2), ("abcde", 2), ("ad", 0), ("de", 0), ("abc", 6)]
)
def test_each_wrong_tick_cancels_a_right_one(ticks, score):
    result = take([*ticks], options=[*"abcde"], correct=[*"abc"], points=6, tries=1)
    assert (result.score, result.correct) == (score, score == 6)


def test_marking_function_that_returns_a_remark_does_not_mark_everything_right():
    with pytest.raises(TypeError, match="True or False"):
        take("9", correct=lambda text: text == "1" or "Too high")


def test_numbers_in_a_file_are_shown_as_they_are_written(folder):
    (path := folder / "week.yaml").write_text(
        "- {id: 2.1, question: Version?, options: [3.1, 3.10, +4], correct: 3.10}\n"
        "- {id: 2.10, question: Price?, options: [0.50, 2], correct: 0.5, points: 0.50}\n"
        "- {id: 007, question: Tag?, correct: [1.10, latest]}\n"
        '- {id: 4, question: "$$\\nu = 1\\n$$", correct: 1.50}\n'
    )
    given = [3.1, "3.10", 0.5, "1.1", "1.10", 1.5]
    with answering(*({"answer": one} for one in given)) as asked:
        assert quiz(path, remember="k").score == 3.5
    assert all(f'"{text}"' in json.dumps(build_view(asked[0])) for text in ("3.1", "3.10", "+4"))
    assert [(row["id"], row["answer"], row["wrong"]) for row in load_answers("k")] == [
        ("2.1", "3.10", [3.1]),
        ("2.10", "0.50", []),
        ("007", "1.10", ["1.1"]),
        (4, 1.5, []),
    ]
    assert take(question=path, remember="k").score == 3.5


def test_starting_order_says_nothing_of_the_right_one():
    def start(correct):
        with answering({}):
            return quiz("Sort", correct=[*correct], ordered=True, tries=1).attempts[0]["answer"]

    assert start("abcdef") == start("fcadbe")


def test_answer_shown_by_lowering_the_tries_stays_shown():
    take(2, 3, AskTimeout(), correct=1, tries=3, remember="k")
    take(correct=1, tries=2, remember="k")
    assert len(take(correct=1, tries=3, remember="k").attempts) == 2


def test_keywords_that_cannot_apply_to_one_question_are_refused():
    with pytest.raises(FormError, match="tolerance needs a number"):
        quiz("Pi?", correct="3.14", tolerance=0.01)


def test_true_and_false_and_the_name_prompt_are_in_the_students_language(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "root")
    monkeypatch.setattr("askforms.annotating.people._given", [])
    monkeypatch.setattr("askforms.teaching.quizzes.quizzing.has_page", lambda _: True)
    with answering({"name": "s1"}, {"answer": "Falsch"}) as asked:
        assert quiz("Q?", correct=False, locale="de", remember="k").correct
    assert (asked[0].title, load_answers("k")[0]["by"]) == ("Wer macht das Quiz?", "s1")


def test_each_question_has_its_own_seconds(monkeypatch):
    real, spent = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(spent))
    slow = {"question": "A?", "correct": lambda _: spent.append(1000) is None}
    take("a", 1, question=[slow, {"question": "B?", "correct": 1}], remember="k")
    assert [row["seconds"] >= 1000 for row in load_answers("k")] == [True, False]


def test_one_notice_calls_the_student_to_the_whole_quiz(monkeypatch):
    audiences, real = [], asking.wait_for

    def wait_for(pending, **terms):
        audiences.append(terms["audience"].targets())
        return real(pending, **terms)

    monkeypatch.setattr(asking, "wait_for", wait_for)
    take(1, 1, question=[{"question": text} for text in "AB"], correct=1, notify=print)
    assert audiences == [(print,), ()]


def test_best_try_counts_and_skip_keeps_it():
    result = take(["a"], ["c"], Declined(), options=[*"abc"], correct=[*"ab"])
    assert (result.score, len(result.attempts)) == (0.5, 2)


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("correct", [[1, 2], lambda order: order == [1, 2]])
def test_an_order_never_starts_solved(shuffle, correct):
    for _ in range(10):
        with answering({}):
            result = quiz("Sort", [1, 2], correct=correct, ordered=True, shuffle=shuffle, tries=1)
        assert result.attempts[0]["answer"] == [2, 1]


def test_open_question_holds_nothing_of_its_key():
    secrets = {"feedback": {7: "hush-1"}, "explain": "hush-2"}
    with answering({"answer": 5}, Declined()) as asked:
        quiz("Q?", correct=424242, tolerance=0.125, **secrets)
    for ask in asked:
        held = json.dumps([build_view(ask), ask.data])
        assert not any(part in held for part in ("424242", "0.125", "hush"))


def test_rerun_neither_costs_nor_restores_a_try(folder):
    def run(*answers, tries=2):
        return take(*answers, question=folder / "week.yaml", tries=tries, remember="w", by="s1")

    with pytest.raises(KeyboardInterrupt), answering({"answer": 2}, KeyboardInterrupt()):
        quiz(folder / "week.yaml", tries=2, remember="w", by="s1")
    assert len(run(AskTimeout()).attempts) == 1
    with pytest.raises(AnswerError):
        run("1,2,")
    result = run(0, [2], Declined(), "lima")
    assert (result.score, result.total, result.correct) == (2, 4, False)
    assert [a["question"] for a in result.attempts] == ["area", "area", "Which are prime?", 3]
    assert run(tries=5).attempts == result.attempts  # They have seen the answers.


def test_changed_question_is_asked_afresh_but_a_new_plot_is_no_change(folder):
    def run(*answers, width, correct=1):
        (folder / "plot.png").write_bytes(png(width))
        question = [ui.markdown("Slope?"), ui.image("plot.png")]
        return take(*answers, question=question, correct=correct, remember="k")

    assert run(1, width=10).attempts[0]["question"] == "Slope?"
    assert run(width=20).correct
    assert run(2, width=20, correct=2).correct


def test_gradebook_has_a_row_for_each_student_and_question(folder, monkeypatch):
    answers = {"s1": (2, 1, [2, 5], "Lima"), "s2": (2, 0, [5], [5, 2], Declined())}
    for by, given in answers.items():
        monkeypatch.setenv("ASKFORMS_ANSWERS", str(folder / f"{by}.jsonl"))
        take(*given, question=folder / "week.yaml", tries=2, remember="w", by=by)
    rows = pd.DataFrame(load_answers("w", path=folder))
    assert rows.groupby("by").score.sum().to_dict() == {"s1": 4, "s2": 2}
    assert rows[["answer", "correct", "tries"]].values.tolist()[3:] == [
        [0, False, 2],
        [[2, 5], True, 2],
        [None, False, 0],
    ]
    wrong = rows.explode("wrong").dropna(subset="wrong").astype(str).value_counts(["id", "wrong"])
    assert (wrong.index[0], wrong.iloc[0]) == (("area", "2"), 2)


def test_students_with_one_shared_login_stay_apart_but_a_copied_file_counts_once(
    folder, monkeypatch
):
    for name, answer in (("a", 1), ("b", 2)):
        monkeypatch.setenv("ASKFORMS_ANSWERS", str(folder / f"{name}.jsonl"))
        take(answer, correct=1, tries=1, remember="w", by="jovyan")
    (folder / "c.jsonl").write_bytes((folder / "b.jsonl").read_bytes())
    found = {row["by"]: row["answer"] for row in load_answers("w", path=folder)}
    assert found == {"jovyan (a.jsonl)": 1, "jovyan (b.jsonl)": 2}
    assert load_answers("w", path=[folder / "b.jsonl", folder / "c.jsonl"])[0]["by"] == "jovyan"


def test_store_that_cannot_be_used_warns_and_the_quiz_goes_on(folder, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(folder))
    with pytest.warns(RuntimeWarning, match="goes on without it"):
        assert take(2, 1, correct=1, remember="k").correct


@pytest.mark.parametrize(
    ("entry", "fix"),
    [
        ("options: [a, b], correct: 0", "Give the option itself, and not its position"),
        ("options: [Paris, Rome], correct: Pariss", 'Did you mean "Paris"'),
        ("options: [a, a], correct: a", "2 options read 'a'"),
        ("options: [a, null], correct: a", "option 2 has no text"),
        ("options: a, correct: a", "options must be a list"),
        ("options: [a, b], answer: a", 'Did you mean "correct"'),
        ("options: [a, b]", "correct is missing"),
        ("options: [a, b], correct: []", "at least one"),
        ("options: [a, b, c], correct: [a, b], ordered: true", "correct lacks 'c'"),
        ("options: [a, b], correct: a, ordered: true", "ordered needs"),
        ("options: [a, b], correct: a, feedback: {c: No}", "feedback has 'c'"),
        ("correct: 1, feedback: {one: No}", "is a number"),
        ("correct: a, tolerance: 1", "tolerance needs a number"),
        ("correct: .nan", "a finite number"),
        ("correct: ' '", "a finite number, a text"),
        ("correct: 1, tries: 0", "tries must be"),
        ("correct: 1, points: many", "points must be"),
        ("correct: 1, shuffle: yes", "true or false"),
        ("options: [(1, 2), (3, 4)], correct: '(1, 2)'", "in quotes if it has a comma"),
        ("correct: 1, feedback: {2: No, less}", "in quotes if it has a comma"),
        (r'correct: 1, explain: "$\frac12$"', r"in explain, the backslash of \frac"),
        (r'correct: 1, options: [1, "$2 \times 3$"]', r"the backslash of \times"),
        (r'correct: 1, feedback: {2: "$a \neq b$"}', r"the backslash of \neq"),
        (r'correct: "$\nu$"', r"the backslash of \nu"),
        ("correct: 1, id: area", "same id or text"),
    ],
)
def test_broken_file_names_the_question_and_the_fix(folder, entry, fix):
    path = folder / "week.yaml"
    path.write_text(f"{WEEK}- {{question: Last one, {entry}}}")
    with answering(), pytest.raises(FormError, match=r"week\.yaml, question 4 \(") as raised:
        quiz(path)
    assert fix in str(raised.value)


@pytest.mark.parametrize(
    ("question", "fix"),
    [
        ("week.yaml", "pass Path"),
        ("Q?", "correct is missing"),
        ([], "an empty list"),
        ([ui.markdown("Q?"), ui.text("name")], "holds only displays"),
        ([{"question": "Q?", "correct": 1}, "Next?"], "question 2"),
    ],
)
def test_broken_call_says_what_to_do(question, fix):
    with pytest.raises(FormError, match=fix):
        quiz(question)


def test_with_nobody_there_it_prints_the_blank_questions_and_carries_on(folder, capsys):
    result = quiz(folder / "week.yaml", unattended="auto", explain="hush")
    assert (result.score, result.total, result.correct, result.attempts) == (0, 4, False, [])
    shown = capsys.readouterr().err
    assert all(part in shown for part in ("○ 2", "☐ 9", "Capital of Peru?"))
    assert not any(part in shown for part in ("Lima", "height", "hush"))


@pytest.mark.parametrize("question", [{}, {"question": None}, {"question": ""}])
def test_a_question_with_no_text_is_named(question):
    with pytest.raises(FormError, match=r"question 1 \('area'\): question is missing or empty"):
        quiz([{"id": "area", "correct": 1, **question}])


def test_a_printed_question_has_what_its_files_hold(folder, capsys):
    (folder / "docks.csv").write_text("dock;free\nHarbour;3\nLibrary;\n")
    (folder / "long.csv").write_text("n\n" + "7\n" * 203)
    (folder / "run.json").write_text('{"epochs": 20}')
    tables = [ui.table(folder / name) for name in ("docks.csv", "long.csv")]
    quiz([*tables, ui.json(folder / "run.json"), ui.diff("same\na\n", "same\nb\n")], correct=3)
    shown = capsys.readouterr().err
    parts = ("dock | free", "Harbour | 3", "Library |", "and 3 more", '"epochs": 20', " same")
    assert [part for part in parts if part not in shown] == []


def test_terminal_marks_each_try_and_a_typo_costs_none():
    questions = [
        {"question": "Root?", "correct": 3, "feedback": {9: "That is the square."}},
        {"question": "Sort", "correct": [*"abc"], "ordered": True, "explain": "As in a list."},
        {"question": "Even?", "correct": lambda text: int(text) % 2 == 0},
    ]
    with attending() as person:
        result = in_thread(quiz, questions, tries=2)
        person.type("1,2,", "", "9")
        assert "Not quite\nThat is the square.\nQuestion 1 of 3 · 1 try left" in person.prompt()
        person.type("3")
        assert "Correct: Root?" in person.prompt()
        person.type("1,2,", "1,2", "", "1,2,3,", ":skip")
        assert all(part in person.prompt() for part in ("Skipped: Sort", "1. a", "As in a list."))
        person.type("two")
        assert "could not be marked (ValueError)" in person.prompt()
        person.type("2")
        person.sees("2 of 3 points")
        assert [one["answer"] for one in result.result(60).attempts] == [9, 3, "2"]

import pytest

from askforms import AnswerError, ask, ui
from askforms.core.messages.locales import find_locale, speaking
from askforms.core.messages.message import must_be, say
from askforms.testing import answering


def test_a_problem_is_english_for_its_author_and_translated_for_the_person():
    with answering({"budget": 9}), pytest.raises(AnswerError) as refused:
        ask([ui.number("budget", maximum=5.5)], locale="de")
    [problem] = refused.value.problems
    with speaking(find_locale("de")):
        assert problem.message == "Budget must be 5.5 or less"
        assert problem.text() == "„Budget“ darf höchstens 5,5 sein"


def test_a_list_is_joined_as_its_language_does():
    wanted = must_be("number", "array", "null").about("X")
    assert wanted.text() == "X must be a number, a list or null"
    assert wanted.text(find_locale("ja")) == "Xには数値、リストまたはnullを入力してください"


def test_a_count_takes_its_plural_form():
    def rows(tag, *counts):
        return [say("table.rows", count=count).text(find_locale(tag)) for count in counts]

    assert rows("en", 0, 1, 2) == ["0 rows", "1 row", "2 rows"]
    assert rows("fr", 0, 1, 2) == ["0 ligne", "1 ligne", "2 lignes"]
    assert rows("ar", 1, 2, 3, 11, 100) == ["صف واحد", "صفان", "3 صفوف", "11 صفًا", "100 صف"]


def test_a_parameter_is_never_read_as_a_template():
    assert say("request.option", label="{label} {0}").text() == "Select an option for “{label} {0}”"

import ast
import string
from pathlib import Path
from types import SimpleNamespace

import pytest

import askforms
from askforms import AnswerError, ask, ui
from askforms.core.messages import english
from askforms.core.messages.message import must_be, say
from askforms.testing import answering


def slots(template):
    return [(name, how) for _, name, how, _ in string.Formatter().parse(template) if name]


def test_the_table_uses_only_grammar_that_it_has():
    used = {
        word for text in english.TEXTS.values() for _, how in slots(text) for word in how.split()
    }
    assert used == english.GRAMMAR.keys()


def test_every_message_that_is_said_is_in_the_table_with_its_parameters():
    calls = [
        node
        for path in Path(askforms.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"
        if isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 40
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        wanted = {name for name, _ in slots(english.TEXTS[call.args[0].value])}
        assert None in given or wanted - {"name"} <= given, ast.unparse(call)


def test_another_table_words_the_same_problem_and_english_fills_its_gaps():
    other = SimpleNamespace(
        TEXTS={"max": "{limit} >= {name}", "name.field": "{label:upper}", "kind.number": "#"},
        GRAMMAR={"upper": str.upper},
    )
    with answering({"budget": 9}), pytest.raises(AnswerError) as refused:
        ask([ui.number("budget", maximum=5)])
    [problem] = refused.value.problems
    assert problem.message == "Budget must be 5 or less"
    assert problem.wording.text(other) == "5 >= BUDGET"
    assert must_be("number", "null").about("X").text(other) == "X must be # or null"


def test_a_parameter_is_never_read_as_a_template():
    assert say("request.option", label="{label} {0}").text() == "Select an option for “{label} {0}”"

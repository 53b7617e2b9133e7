import ast
import string
from pathlib import Path

import askforms
from askforms.core.messages.message import say
from askforms.core.messages.templates import table


def slots(template):
    return [(name, how) for _, name, how, _ in string.Formatter().parse(template) if name]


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
        wanted = {name for name, _ in slots(str(table("en")[call.args[0].value]))}
        assert None in given or wanted - {"name"} <= given, ast.unparse(call)


def test_a_parameter_is_never_read_as_a_template():
    assert say("request.option", label="{label} {0}").text() == "Select an option for “{label} {0}”"

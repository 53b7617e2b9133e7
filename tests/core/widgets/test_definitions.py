"""Each widget has one home, and a new kind of answer works everywhere from the start."""

import ast
from pathlib import Path

import pytest

import askforms
from askforms import AnswerError, ui
from askforms.core import CATALOG, PromptField
from askforms.core.widgets.kinds.base import Input

PACKAGE = Path(askforms.__file__).parent
COMPONENTS = Path(__file__).parents[3] / "js/src/widgets"
NAMES_A_WIDGET = ("['widget']", ".get('widget')", ".widget", "widget", "widget.name")


def compared_names(source):
    """The names of widgets that `source` compares with something that holds such a name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
        elif isinstance(node, ast.Match):
            sides = [node.subject, *(case.pattern for case in node.cases)]
        else:
            continue
        texts = [n.value for s in sides for n in ast.walk(s) if isinstance(n, ast.Constant)]
        holds_a_name = any(ast.unparse(side).endswith(NAMES_A_WIDGET) for side in sides)
        # A name with a hyphen is no other word, whatever it is compared with.
        yield from (text for text in texts if text in CATALOG and (holds_a_name or "-" in text))


@pytest.mark.parametrize(
    "source",
    ['item["widget"] == "rank"', 'field.widget in ("rank", 1)', 'kind == "table-select"'],
)
def test_a_compared_name_is_noticed(source):
    assert list(compared_names(source))


def test_no_code_compares_a_widgets_name():
    found = {
        str(file.relative_to(PACKAGE)): names
        for file in PACKAGE.rglob("*.py")
        if (names := list(compared_names(file.read_text(encoding="utf-8"))))
    }
    assert found == {}


@pytest.mark.parametrize("name", CATALOG)
def test_a_widget_has_its_function_and_its_component(name):
    assert name.replace("-", "_") in ui.__all__
    assert callable(getattr(ui, name.replace("-", "_")))
    assert (COMPONENTS / name / f"{name}.tsx").is_file()


def test_a_kind_with_no_way_of_its_own_is_typed_as_json():
    field = PromptField(field="at", label="Point", widget="pin", type="object", schema={})
    assert Input.parse(field, '{"x": 1.5}') == {"x": 1.5}
    with pytest.raises(AnswerError, match="Point must be JSON"):
        Input.parse(field, "{x: 1.5}")

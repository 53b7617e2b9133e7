"""A field names its widget in `Annotated`, in every kind of source."""

import dataclasses
import enum
from typing import Annotated, Literal

import pytest
from pydantic import Field, SecretStr, TypeAdapter, create_model
from typing_extensions import TypedDict

from askforms import FormError, ui
from askforms.core.widgets.layout import all_items
from askforms.opening import open_ask
from support.authored import answered, refusals


class Size(enum.IntEnum):
    SMALL = 1
    LARGE = 2


def function_of(hint):
    def function(it): ...

    function.__annotations__["it"] = hint
    return function


SOURCES = [
    lambda hint: create_model("Model", it=(hint, ...)),
    lambda hint: dataclasses.make_dataclass("Model", [("it", hint)]),
    lambda hint: TypedDict("Model", {"it": hint}),
    function_of,
]
model_of = SOURCES[0]


def value_of(result):
    return result["it"] if isinstance(result, dict) else result.it


def items_of(source, start=None):
    return list(all_items(open_ask(source, start).ask.layout))


@pytest.mark.parametrize("source_of", SOURCES)
@pytest.mark.parametrize(
    ("hint", "widget", "given", "value"),
    [
        (Annotated[int, ui.slider], "slider", 7, 7),
        (Annotated[float | None, ui.using(ui.slider, maximum=1)], "slider", 0.5, 0.5),
        (Annotated[str, ui.using(ui.textarea, rows=9)], "textarea", "a\nb", "a\nb"),
        (Annotated[str, ui.using(ui.code_edit, lang="sql")], "code-edit", "a\r\n", "a\r\n"),
        (Annotated[Size, ui.using(ui.select, style="cards")], "select", 2, Size.LARGE),
        (Annotated[bool, ui.select], "select", False, False),
        (Annotated[int, ui.using(ui.select, choices=[8, 16])], "select", 16, 16),
        (Annotated[str, ui.using(ui.select, suggest=["a"])], "select", "b", "b"),
        (Annotated[list[Size], ui.multiselect], "multiselect", [2], [Size.LARGE]),
        (Annotated[list[Literal["a", "b"]], ui.rank], "rank", ["b", "a"], ["b", "a"]),
        (Annotated[list[str], ui.repeat], "repeat", ["a"], ["a"]),
        (
            Annotated[str, ui.using(ui.table_select, rows=[{"id": "a", "n": 1}])],
            "table-select",
            "a",
            "a",
        ),
        (list[Annotated[int, ui.slider]], "slider", [1, 2], [1, 2]),
        (
            dict[str, tuple[Annotated[int, ui.slider], str]],
            "slider",
            {"k": [1, "a"]},
            {"k": (1, "a")},
        ),
        (Annotated[int, ui.slider] | list[int], "slider", 3, 3),
    ],
)
def test_widget_fills_its_field(source_of, hint, widget, given, value):
    source = source_of(hint)
    assert widget in [item["widget"] for item in items_of(source)]
    result = answered(source, {"it": given})
    assert repr(value_of(result)) == repr(value)
    assert widget in [item["widget"] for item in items_of(source, result)]
    assert answered(source, {}, result) == result


def test_field_gives_its_limits_and_a_track_reaches_the_start():
    def track(hint, start=None):
        schema = open_ask(model_of(hint), start and {"it": start}).ask.inputs["it"].schema
        return schema["type"], schema["minimum"], schema["maximum"]

    assert track(Annotated[int, Field(gt=0, le=8), ui.slider]) == ("integer", 1, 8)
    assert track(Annotated[int, ui.slider], 500) == ("integer", 0, 500)
    share = Annotated[float, ui.slider, Field(gt=0, lt=1)]
    assert track(share) == ("number", 0, 1)
    assert refusals(model_of(share), {"it": 0}) == {"it": "It must be more than 0"}


def test_instance_that_the_widget_cannot_hold_is_still_a_valid_start():
    Model = model_of(Annotated[int, ui.using(ui.select, choices=[8, 16])])
    assert answered(Model, {}, Model(it=12)).it == 12


def test_label_help_and_secret_are_options():
    hint = Annotated[str, ui.using(ui.text, label="Token", help="From the portal", secret=True)]
    [item] = items_of(model_of(hint), {"it": "hunter2"})
    assert (item["label"], item["help"][:15], item["secret"]) == ("Token", "From the portal", True)
    assert "hunter2" not in str(open_ask(model_of(hint), {"it": "hunter2"}).ask.to_dict())


@pytest.mark.parametrize("source_of", SOURCES[:2])
@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (Annotated[str, ui.slider], r"it: ui.slider answers with a number, .* Use ui.text or"),
        (list[Annotated[int, ui.text]], r"it.value: ui.text answers with text"),
        (Annotated[str, ui.select], r"needs choices.*ui.using\(ui.select, choices=…\)"),
        (Annotated[int, ui.using(ui.select, choices=["a"])], "answers with its choices"),
        (Annotated[str, ui.markdown], "only shows something"),
        (Annotated[str, ui.repeat], "needs a list or a dict"),
        (Annotated[SecretStr, ui.textarea], "cannot hide a secret"),
        (Annotated[int, ui.slider("it")], "is an item"),
        (Annotated[int, ui.using(ui.slider, minimum=5, maximum=1)], "it: ui.slider: minimum is 5"),
    ],
)
def test_widget_that_cannot_fill_the_field_is_named(source_of, hint, message):
    with pytest.raises(FormError, match=message):
        open_ask(source_of(hint))


def test_using_checks_its_arguments_at_once():
    with pytest.raises(TypeError, match='Did you mean "maximum"'):
        ui.using(ui.slider, maxmum=1)
    with pytest.raises(TypeError, match="Give the field itself a default"):
        ui.using(ui.slider, default=1)
    with pytest.raises(TypeError, match="has not been called"):
        ui.using(ui.slider("it"))


def test_models_own_schema_is_as_it_was():
    hint = list[Annotated[str, ui.using(ui.textarea, rows=3)]]
    assert TypeAdapter(hint).json_schema() == TypeAdapter(list[str]).json_schema()


@dataclasses.dataclass
class Span:
    start: int
    end: int
    label: str
    text: str


@pytest.mark.parametrize("source_of", SOURCES[:2])
def test_widgets_that_answer_with_records_fill_models_and_dicts(source_of):
    spans = source_of(Annotated[list[Span], ui.using(ui.spans, text="In Oslo", labels=["city"])])
    oslo = {"start": 3, "end": 7, "label": "city", "text": "Oslo"}
    result = answered(spans, {"it": [oslo]})
    assert result.it == [Span(**oslo)]
    assert [item["widget"] for item in items_of(spans, result)] == ["spans"]
    assert answered(spans, {}, result) == result
    review = ui.using(ui.diff_review, before="a\n", after="b\n", name="x")
    given = {"hunks": [{"file": "x", "index": 0, "verdict": "accept"}]}
    assert "+b" in answered(source_of(Annotated[dict, review]), {"it": given}).it["patch"]


def test_upload_fills_a_dict(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(b"1,2")
    result = answered(model_of(Annotated[dict, ui.upload]), {"it": file})
    assert (result.it["name"], result.it["size"]) == ("a.csv", 3)

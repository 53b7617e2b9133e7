"""Each limit, from both sides. The scenarios run in a process with little memory and time."""

import subprocess
import sys
from pathlib import Path

import pytest

from askforms import core
from support.definitions import FILE, INTEGER, OPAQUE, PNG, TEXT, array, ask_one, form, pairs

MIB = 2**20
RAW = form(data={"raw": OPAQUE})
FILES = form(data={"many": array(FILE)})
SCENARIOS = {}


def scenario(function):
    SCENARIOS[function.__name__] = function
    return function


def refusal(problems, path, words, code="too-big"):
    assert pairs(problems) == [(path, code)]
    assert words in problems[0].message


def file_problems(many, root):
    try:
        core.prepare(FILES, {"many": many}, roots=[root]).discard()
    except core.DataError as error:
        return error.problems
    return []


def sparse(path, size):
    with path.open("wb") as file:
        file.write(PNG)
        file.truncate(size)
    return path.name


def nested(levels):
    value = []
    for _ in range(levels - 1):
        value = [value]
    return value


@scenario
def size_of_data(_):
    room = 32 * MIB - len('{"raw":{"a":""}}')
    assert core.check_data(RAW, {"raw": {"a": "x" * room}}) == []
    for text in ("x" * (room + 1), "é" * (room // 2 + 1), "\n" * (room // 2 + 1)):
        refusal(core.check_data(RAW, {"raw": {"a": text}}), "data", "32 MiB")


@scenario
def size_of_an_answer_and_a_form(_):
    ask, room = ask_one("textarea", TEXT), 8 * MIB - len('{"x":""}')
    assert core.collect_answer(ask, {"x": "x" * room}).problems == []
    refusal(core.collect_answer(ask, {"x": "x" * (room + 1)}).problems, "", "8 MiB")
    refusal(core.parse_answer_line("x" * (8 * MIB + 1), ask).problems, "", "8 MiB")
    text = "x" * (4 * MIB - 1000)
    assert core.check_form(form(layout=[{"widget": "callout", "text": text}])) == []
    refusal(
        core.check_form(form(layout=[{"widget": "callout", "text": text + "x" * 999}])), "", "4 MiB"
    )


@scenario
def nesting(_):
    shown = form(layout=[{"widget": "json", "bind": "data.raw"}], data={"raw": OPAQUE})
    assert "[" * 255 in core.project_form(core.prepare(shown, {"raw": {"a": nested(255)}}))
    ask = ask_one("text", TEXT, required=False)
    assert core.collect_answer(ask, {"other": nested(256)}).problems == []
    for levels in (256, 100_000):
        refusal(core.check_data(RAW, {"raw": {"a": nested(levels)}}), "data", "257")
        refusal(core.collect_answer(ask, {"x": nested(levels + 1)}).problems, "", "257")
    shared = nested(200)
    deeper = shared
    for _ in range(56):
        deeper = [deeper]
    refusal(core.check_data(RAW, {"raw": {"a": shared, "b": deeper}}), "data", "257")
    layout = []
    for _ in range(126):
        layout = [{"widget": "group", "children": layout}]
    assert core.check_form(form(layout=layout)) == []
    refusal(core.check_form(form(layout=[{"widget": "group", "children": layout}])), "", "254")


@scenario
def values_that_contain_themselves_or_multiply(_):
    loop, laughs = {}, ["ha"]
    loop.update(widget="group", children=[loop, loop], type="array", items=loop)
    for _ in range(60):
        laughs = [laughs] * 10
    wide = [dict.fromkeys(map(str, range(100_000)))] * 100_000
    for value, words in [(loop, "contains itself"), (laughs, "MiB"), (wide, "MiB")]:
        refusal(core.check_data(RAW, {"raw": {"a": value}}), "data", words)
        refusal(core.collect_answer(ask_one("text", TEXT), {"x": value}).problems, "", words)
        refusal(core.check_form(form(layout=[value])), "", words)
        refusal(core.check_form(form(example={"a": value})), "example", words, "bad-example")
        refusal(core.validate(OPAQUE, value), "", words)
        refusal(core.check_dialect(value, side="data"), "", words, "dialect")
        assert core.resolve_answer_schema(value, value) == {}
    loop["a"] = [loop] * 1000
    assert core.resolve_path("data" + ".a[]" * 40, loop) is None


@scenario
def integers_too_long_for_str(_):
    huge = 10**50_000
    ask = ask_one("number", {**INTEGER, "maximum": huge, "default": huge, "multipleOf": 0.5})
    assert core.collect_answer(ask, core.auto_answer(ask)).values["x"] - huge == 0
    assert core.parse_answer_line("1" + "0" * 50_000, ask).values["x"] - huge == 0
    assert "default 1" + "0" * 50_000 in core.project_form(ask)
    refusal(core.collect_answer(ask, {"x": huge + 1}).problems, "x", "very long number", "max")
    refusal(core.collect_answer(ask, {"x": [huge] * 200}).problems, "", "8 MiB")
    refusal(core.collect_answer(ask, {"x": [huge] * 100}).problems, "x", "number", "type")


@scenario
def countless_problems(_):
    problems = core.check_data(form(data={"a": array(TEXT)}), {"a": [0] * 2_000_000})
    assert len(problems) == 100_000 and "99,800 more" in str(core.DataError(problems))
    assert len(core.check_form(form(layout=[{"widget": "slidr"}] * 5000))) == 1000
    ask = ask_one("table-select", TEXT, bind="data.rows")
    assert len(core.parse_answer_line("x=oak|" * 100_000, ask).problems) == 50


@scenario
def size_of_files(root):
    assert file_problems([sparse(root / "a", 200 * MIB)], root) == []
    refusal(file_problems([sparse(root / "b", 200 * MIB + 1)], root), "data.many[0]", "200 MiB")
    (root / "text").write_bytes(b"x" * 16 * MIB)
    assert file_problems(["text"], root) == []
    refusal(file_problems([b"x" * (16 * MIB + 1)], root), "data.many[0]", "16 MiB")
    full = ["a"] * 5 + [sparse(root / "rest", 24 * MIB)]
    refusal(file_problems([*full, b"x"], root), "data.many[6]", "1 GiB")


@scenario
def a_full_gibibyte_of_files(root):
    full = [sparse(root / "a", 200 * MIB)] * 5 + [sparse(root / "rest", 24 * MIB)]
    assert file_problems(full, root) == []


@scenario
def number_of_files(root):
    assert file_problems([PNG] * 5000, root) == []
    for name in (PNG, "a.png"):
        refusal(file_problems([name] * 5001, root), "data", "5,000", "too-many")


@pytest.mark.parametrize("name", SCENARIOS)
def test_within_a_cap_on_memory_and_time(name, tmp_path):
    # Less than the largest file, for the scenarios with files: they must be streamed.
    memory = (160 if name.endswith("files") else 400) * MIB
    script = f"""
import pathlib, resource, runpy, sys, tempfile
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
tempfile.tempdir = {str(tmp_path)!r}
scenarios = runpy.run_path({__file__!r})["SCENARIOS"]
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, ({memory}, {memory}))
scenarios[{name!r}](pathlib.Path(tempfile.tempdir))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]

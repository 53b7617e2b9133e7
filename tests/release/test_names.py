"""Every public name of a release is still there, and takes the calls that it took."""

import importlib
import json
from importlib.metadata import entry_points
from importlib.resources import files

import pytest
from release import names
from release.recorded import entries, ids

import askforms
from askforms.testing import answering


def each(file_name):
    cases = entries(file_name)
    return pytest.mark.parametrize(("release", "name", "recorded"), cases, ids=ids(cases))


def broken(recorded, describe):
    found = {name: names.breaks(was, describe(name)) for name, was in recorded.items()}
    return {name: breaks for name, breaks in found.items() if breaks}


@each("modules.json")
def test_a_module_keeps_its_names_and_their_signatures(release, name, recorded):
    module = importlib.import_module(name)
    assert recorded.keys() - set(module.__all__) == set()
    assert broken(recorded, lambda member: names.describe(getattr(module, member))) == {}


@each("members.json")
def test_a_class_keeps_its_members_and_their_signatures(release, name, recorded):
    with names.instance_of(name) as instance:
        assert broken(recorded, lambda member: names.describe_member(instance, member)) == {}


@each("flags.json")
def test_a_command_keeps_its_flags(release, name, recorded):
    assert set(recorded) <= set(names.flags_of(name))


@each("command-lines.json")
def test_a_command_line_ends_as_it_did(release, name, recorded):
    status, output = names.run_command(name.split())
    assert status == recorded["status"]
    if "prints" in recorded:
        assert json.loads(output) == recorded["prints"]


def test_the_command_is_installed():
    [command] = entry_points(group="console_scripts", name="askforms")
    assert callable(command.load())


def test_the_schema_of_form_files_is_where_editors_are_told_to_find_it():
    assert "$schema" in json.loads((files("askforms") / "form.schema.json").read_bytes())


@pytest.mark.parametrize("name", ["AnswerError", "AskError", "DataError", "FormError", "Problem"])
def test_the_core_shares_its_classes_with_the_package(name):
    assert getattr(importlib.import_module("askforms.core"), name) is getattr(askforms, name)


@pytest.mark.parametrize(
    ("name", "arguments", "line"),
    [
        ("confirm", [], "yes"),
        ("choose", [["a"]], "a"),
        ("rank", [["a"]], "a"),
        ("review", [["a"]], "a:approve"),
    ],
)
def test_a_shortcut_takes_the_options_of_ask(name, arguments, line):
    options = {"title": "Title", "agent": "Agent", "check": lambda _: None, "timeout": 60}
    options |= {"unattended": "raise", "remember": "key", "root": "."}
    with answering(line) as asked:
        getattr(askforms, name)("Question?", *arguments, **options)
    assert (asked[0].title, asked[0].agent) == ("Title", "Agent")


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda a, b=1, *, c=2: None, True),
        (lambda a, b=1, new=0, *, newer=0, c=2: None, True),
        (lambda a=0, b=1, c=2: None, True),
        (lambda a, b=1: None, False),
        (lambda renamed, b=1, *, c=2: None, False),
        (lambda a, new=0, b=1, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, /, b=1, *, c=2: None, False),
        (lambda a, b=True, *, c=2: None, False),
        (lambda a, b=1, *, c: None, False),
        (lambda a, b=1, *, c=2, new: None, False),
    ],
)
def test_only_additions_to_a_signature_pass(later, is_compatible):
    recorded = names.describe(lambda a, b=1, *, c=2: None)
    assert (not names.breaks(recorded, names.describe(later))) is is_compatible

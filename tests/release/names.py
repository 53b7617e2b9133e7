"""Describe the public names, and tell whether a signature still takes the calls that it took."""

import contextlib
import dataclasses
import importlib
import inspect
import io
import re
import runpy
import sys
from unittest import mock

import askforms
from askforms import core, ui

MODULES = [
    "askforms",
    "askforms.agents",
    "askforms.agents.dask",
    "askforms.agents.langgraph",
    "askforms.agents.mcp",
    "askforms.agents.openai_agents",
    "askforms.agents.pydantic_ai",
    "askforms.agents.smolagents",
    "askforms.core",
    "askforms.examples",  # The gallery notebook imports it.
    "askforms.testing",
    "askforms.ui",
]

_BY_POSITION = ("positional_only", "positional_or_keyword")
_BY_NAME = ("keyword_only", "positional_or_keyword")
_GATHERING = ("var_positional", "var_keyword")


def _form():
    return ui.form([ui.text("name")])[0]


def _ask():
    return core.prepare(_form().to_dict(), {})


#: An instance of each class that callers hold. One that has no public name goes by its maker.
INSTANCES = {
    "askforms.Answer": lambda: askforms.Answer({}, form="form", version=1, source="script"),
    "askforms.AnswerError": lambda: askforms.AnswerError([]),
    "askforms.AskWidget": lambda: askforms.AskWidget(_form()),
    "askforms.DataError": lambda: askforms.DataError([]),
    "askforms.Declined": askforms.Declined,
    "askforms.Form": _form,
    "askforms.FormError": lambda: askforms.FormError([]),
    "askforms.Problem": lambda: askforms.Problem("name", "required", "Enter a name"),
    "askforms.agents.Toolbox": lambda: askforms.agents.Toolbox(),
    "askforms.core.Ask": _ask,
    "askforms.core.collect_answer()": lambda: core.collect_answer(_ask(), {}),
    "askforms.core.parse_answer_line()": lambda: core.parse_answer_line("name=a", _ask()),
    "askforms.core.prompt_fields()[0]": lambda: core.prompt_fields(_ask())[0],
    "askforms.playground()": lambda: askforms.playground(),
}

# The other traits of a widget are between it and its page.
_DOCUMENTED = {"askforms.AskWidget": ["__await__", "answer", "close", "layout", "status", "wait"]}
_DOCUMENTED["askforms.playground()"] = ["close", "form", "text"]


@contextlib.contextmanager
def instance_of(name):
    instance = INSTANCES[name]()
    try:
        yield instance
    finally:
        if hasattr(instance, "close"):
            instance.close()


def describe_module(name):
    module = importlib.import_module(name)
    return {member: describe(getattr(module, member)) for member in module.__all__}


def describe_members(name):
    with instance_of(name) as instance:
        foreign = [base for base in type(instance).__mro__ if base.__module__ == "builtins"]
        own = set(dir(instance)).difference(*map(dir, foreign))
        members = _DOCUMENTED.get(name) or sorted(m for m in own if not m.startswith("_"))
        return {member: describe_member(instance, member) for member in members}


def describe_member(instance, name):
    if hasattr(instance, "has_trait") and instance.has_trait(name):
        return {"kind": "trait"}
    value = getattr(instance, name)
    if not inspect.ismethod(value):
        return {"kind": "attribute"}
    return describe(value) | ({"kind": "classmethod"} if inspect.isclass(value.__self__) else {})


def describe(value):
    if inspect.ismodule(value):
        return {"kind": "module"}
    if not inspect.isclass(value):
        kind = "async function" if inspect.iscoroutinefunction(value) else "function"
        return {"kind": kind, "parameters": parameters(value)}
    described = {"kind": "class", "bases": sorted(filter(None, map(_public, value.__mro__[1:])))}
    # Only the functions of `ui` make an item, so its constructor is no promise.
    if value is not ui.Item and inspect.isfunction(value.__init__):
        described["parameters"] = parameters(value.__init__)[1:]
    return described


def _public(base):
    if base.__module__ == "builtins":
        return None if base is object else base.__name__
    if getattr(askforms, base.__name__, None) is base:
        return f"askforms.{base.__name__}"
    library = base.__module__.partition(".")[0]
    return f"{library}.{base.__name__}" if base.__name__ in ("AnyWidget", "DOMWidget") else None


def parameters(function):
    """`[name, kind]` for each parameter, with the `repr` of its default if it has one."""
    return [
        [p.name, p.kind.name.lower(), *([] if p.default is p.empty else [repr(p.default)])]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


@dataclasses.dataclass(frozen=True)
class _Parameter:
    name: str
    kind: str
    default: str | None = None


def breaks(recorded, current):
    """Each way in which `current` fails a caller of `recorded`. Additions are none."""
    found = [f"lost the base {b}" for b in recorded.get("bases", ()) if b not in current["bases"]]
    if current["kind"] != recorded["kind"]:
        found.append(f"was a {recorded['kind']}, and is a {current['kind']}")
    if "parameters" in recorded:
        old, new = ([_Parameter(*p) for p in d.get("parameters", ())] for d in (recorded, current))
        found += _parameter_breaks(old, new)
    return found


def _parameter_breaks(old, new):
    kept = []
    for position, was in enumerate(old):
        now = _successor(was, position, new)
        if now is None:
            yield f"{was.name} was removed, renamed or moved"
        elif was.default not in (None, now.default):
            yield f"the default of {was.name} was {was.default}, and is {now.default}"
        kept.append(now)
    for now in new:
        if now not in kept and now.default is None and now.kind not in _GATHERING:
            yield f"{now.name} is new and required"


def _successor(was, position, new):
    if was.kind == "var_keyword":
        return next((now for now in new if now.kind == was.kind), None)
    if was.kind == "keyword_only":
        return next((now for now in new if now.name == was.name and now.kind in _BY_NAME), None)
    if position >= len(new):
        return None
    now = new[position]
    if was.kind == "positional_only":
        return now if now.kind in _BY_POSITION else None
    named_alike = was.kind == "var_positional" or now.name == was.name
    return now if now.kind == was.kind and named_alike else None


def run_command(arguments):
    """The exit status and the output of `python -m askforms`."""
    output, status = io.StringIO(), 0
    with (
        mock.patch.object(sys, "argv", ["askforms", *arguments]),
        contextlib.redirect_stdout(output),
    ):
        try:
            runpy.run_module("askforms", run_name="__main__")
        except SystemExit as ended:
            status = ended.code or 0
    return status, output.getvalue()


def flags_of(command):
    """The flags that the help of a command lists."""
    status, text = run_command([*command.split()[1:], "--help"])
    assert status == 0, f"{command} is not a command"
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text.partition("\n\n")[0])))

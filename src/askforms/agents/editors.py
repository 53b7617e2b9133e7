"""The widget in which an argument is edited: the one that the tool names, or one for code."""

import dataclasses
import re
import typing
from collections import abc
from collections.abc import Iterator, Mapping
from typing import Any

from askforms import ui
from askforms.authoring.schemas.building import Slot
from askforms.authoring.schemas.dumping import input_key
from askforms.authoring.schemas.hints.declarations import declared_in
from askforms.authoring.schemas.nodes import Node
from askforms.authoring.using import Using, widget_in
from askforms.authoring.values.foreign import is_model_class, is_model_source
from askforms.core import FormError

#: By the names that lead to a value, and by whether that is a list.
Widgets = Mapping[tuple[tuple[str, ...], bool], Using]

_SQL = re.compile(
    r"\s*(?:(?:--.*\n|/\*.*?\*/)\s*){0,50}("
    r"select\s[\s\S]{0,4000}?\bfrom\s|with\s+(?:recursive\s+)?\w+\s+as\s*\(|insert\s+into\s|"
    r"update\s+\S+\s+set\s|delete\s+from\s|merge\s+into\s|truncate\s+table\s|"
    r"(?:create|alter|drop)\s+(?:\w+\s+){0,3}(?:table|view|index|schema|database)\s)",
    re.IGNORECASE,
)
#: By a word in an argument's name, its `format` or its `contentMediaType`.
_LANGUAGES = {
    **{name: name for name in ("sql", "python", "javascript", "typescript", "html", "css")},
    **{name: name for name in ("json", "yaml", "xml", "markdown")},
    **dict.fromkeys(("bash", "sh", "shell", "shellscript"), "bash"),
}
_CODE = {"code", "script", "snippet", "program", "source"}
_COMMANDS = {"command", "commands", "cmd"}
_CONTENT = {"content", "contents", "text", "body", "str", "string"}
# What a postcode or a source's name does not have.
_SYNTAX = re.compile(r"[\n;=]|\w\(|^\s*import\s")


@dataclasses.dataclass(frozen=True)
class Code:
    lang: str | None = None
    #: Of the file that it is for, whose ending tells the language.
    name: str | None = None


def code_in(name: str, text: str, arguments: Mapping[str, Any], declared: str = "") -> Code | None:
    """What kind of code the argument `name` holds, if it holds any."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
    stated = re.findall(r"[a-z]+", declared.lower())
    if lang := next((_LANGUAGES[word] for word in stated if word in _LANGUAGES), None):
        return Code(lang)
    last = words[-1] if words else ""
    is_about_sql = bool({"sql", "query", "queries", "statement", "statements"} & set(words))
    statement = _SQL.match(text[:8000])
    if last == "sql" or (statement and (is_about_sql or statement[1][:4].isupper())):
        return Code("sql")
    named = next((_LANGUAGES[word] for word in words if word in _LANGUAGES), None)
    if (last in _CODE or last in _LANGUAGES) and _SYNTAX.search(text):
        given = _text_among(arguments, "language", "lang")
        return Code(
            named or (given and given.lower()) or ("bash" if text[:2] == "#!" else "python")
        )
    if last in _COMMANDS and " " in text.strip():
        return Code("bash")
    file = _text_among(arguments, "path", "file_path", "filename", "file_name", "file")
    if last in _CONTENT and "\n" in text and file and re.search(r"\.\w{1,8}$", file):
        return Code(name=re.split(r"[/\\]", file)[-1][-100:])
    return None


def _text_among(arguments: Mapping[str, Any], *names: str) -> str | None:
    found = (arguments.get(name) for name in names)
    return next((one for one in found if isinstance(one, str) and one.isprintable()), None)


def editor_for(
    arguments: Mapping[str, Any], named: Widgets, node: Node, slot: Slot
) -> Using | None:
    """For a place in the approval form, whose first step is `arguments`."""
    first, *steps = (*slot.outer, *slot.path) or ("",)
    if first != "arguments" or not steps:
        return None
    # A form has steps of its own, for a list's entry and for a union's member.
    known = {name for path, _ in named for name in path}
    path = tuple(step for step in steps if step in known)
    is_own = steps[-1] in known or steps[-1] == "value"
    if is_own and (using := named.get((path, node.kind == "array"))) is not None:
        return using
    if node.kind != "string" or node.keys.keys() & {"enum", "const"}:
        return None
    name = next(step for step in [*reversed(steps), ""] if step != "value")
    declared = node.text("contentMediaType") or node.text("format") or ""
    texts = [one.json for one in slot.starts if isinstance(one.json, str)] or [""]
    code = next(filter(None, (code_in(name, text, arguments, declared) for text in texts)), None)
    return None if code is None else Using(ui.code_edit, dataclasses.asdict(code))


def widgets_named_in(source: Any) -> Widgets:
    """Those in the hints of a tool's function, or of its model of the arguments."""
    return dict(_in_fields(source, (), ()))


def _in_fields(source: Any, path: tuple[str, ...], seen: tuple[Any, ...]) -> Iterator[Any]:
    if is_model_class(source):
        hints = {input_key(n, f): f.rebuild_annotation() for n, f in source.model_fields.items()}
    else:
        try:
            hints = {name: one.hint for name, one in declared_in(source).items()}
        except FormError:  # The framework has its own way to read them.
            return
    for name, hint in hints.items():
        yield from _in_hint(hint, (*path, name), (*seen, source))


def _in_hint(hint: Any, path: tuple[str, ...], seen: tuple[Any, ...]) -> Iterator[Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        members = [arguments[0], *typing.get_args(arguments[0])[:1]]
        is_list = any(typing.get_origin(one) in (list, set, abc.Sequence) for one in members)
        yield from (((path, is_list), one) for one in map(widget_in, arguments[1:]) if one)
        arguments = arguments[:1]
    elif isinstance(hint, type) and is_model_source(hint) and hint not in seen:
        yield from _in_fields(hint, path, seen)
    for argument in arguments:
        yield from _in_hint(argument, path, seen)

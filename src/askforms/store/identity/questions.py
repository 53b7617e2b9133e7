"""Each way to put a question, as a digest: `ui` items, a shortcut, a model, a definition."""

import dataclasses
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any

from askforms.authoring.definition import Definition
from askforms.authoring.invocations import Invocation
from askforms.authoring.items import Item
from askforms.authoring.schemas.forms import Origin
from askforms.authoring.schemas.sources import model_of
from askforms.authoring.source import Labels, Source, repeated
from askforms.core import Ask
from askforms.core.schema.paths import resolve_path
from askforms.core.widgets.embedded import Embedded
from askforms.store.identity import secrets
from askforms.store.identity.classes import class_token
from askforms.store.identity.libraries import PRIVATE
from askforms.store.identity.values import Hasher, Token


@dataclasses.dataclass(frozen=True)
class Identity:
    fingerprint: str
    #: What the fingerprint cannot tell from another of its kind. If any, it proves no match.
    unproven: tuple[str, ...]
    #: What the caller passed that no compiled form holds, and so no line of version 1 covers.
    beyond_v1: tuple[str, ...]


def identify(source: Source, ask: Ask) -> Identity:
    """The identity of the question that `ask` was opened for. No secret goes into it."""
    hasher = _QuestionHasher(ask, source.compiled.data)
    definition = source.compiled.definition
    try:
        if isinstance(origin := definition.origin, Origin):
            question = hasher.model(origin, source.data)
        elif definition.invocation is not None:
            question = hasher.call(definition.invocation, source)
        else:
            question = hasher.definition(definition, source.data)
    except RecursionError:
        question = hasher.unknown("a value that is nested too deeply")
    title = (source.title or "").strip()
    token = hasher.sealed("question", [question, definition.id, title, hasher.named_files])
    return Identity(token[1][:32], tuple(hasher.unproven), tuple(hasher.beyond_v1))


def identify_parts(
    parts: Iterable[tuple[str, tuple[Item, ...], Ask, Any]], around: Identity | None
) -> Identity:
    """The identity of what live functions gave: each slot's key, items, ask and data."""
    tokens: list[Token] = [around and around.fingerprint]
    unproven = list(around.unproven if around else ())
    for key, items, ask, data in parts:
        hasher = _QuestionHasher(ask, data)
        try:
            tokens.append([key, hasher.token(items), hasher.named_files])
        except RecursionError:
            tokens.append(hasher.unknown("a value that is nested too deeply"))
        unproven += hasher.unproven
    return Identity(Hasher().sealed("parts", tokens)[1][:32], tuple(unproven), ())


class _QuestionHasher(Hasher):
    def __init__(self, ask: Ask, data: Any) -> None:
        super().__init__()
        self._ask = ask
        given = _names_in(data) if ask.files else set()
        self._files = {name for name in given if isinstance(name, PurePath)}
        #: The content of the files that the caller named by a string.
        self.named_files = sorted({(f.rel, f.sha256) for f in ask.files if f.rel in given})
        self._copied = {file.sha256 for file in ask.files}

    def model(self, origin: Origin, start: object) -> Token:
        self.offers_objects = False
        if isinstance(origin.source, dict):
            schema = origin.source
            form = self.token(secrets.without_defaults(schema))
        else:
            schema, form = model_of(origin.source).schema(), class_token(self, origin.source)
            start = secrets.masked_by_type([origin.source], start)
        # Starting values are looked up by name, so their order says nothing.
        start = secrets.masked(schema, schema, {} if start is None else start)
        if type(start) is dict:
            start = dict(sorted(start.items(), key=lambda entry: str(entry[0])))
        token = ["model", form, origin.title, self.token(start)]
        # Version 1 showed each starting field whole, or refused it.
        self.beyond_v1 = {what: None for what in self.beyond_v1 if what == PRIVATE}
        displays = origin.above, origin.below
        return [*token, self.token(displays)] if any(displays) else token

    def call(self, invocation: Invocation, source: Source) -> Token:
        token = self.token(invocation)
        return token if source.has_own_data else [token, self._data(source.data)]

    def definition(self, definition: Definition, data: object) -> Token:
        content = dict(definition.content)
        fields, example = dict(content["answer"]["properties"]), set[str]()
        within: set[str] = set()  # The rest of a starting entry is a part of the question.
        for name in self._ask.secret_fields:
            entry, node = self._ask.inputs[name], dict(fields[name])
            example.update(
                entry.secrets_in(resolve_path(node.get("defaultFrom"), content["example"]))
            )
            if entry.secret:
                fields[name] = {
                    k: v for k, v in node.items() if k not in ("default", "defaultFrom")
                }
            else:
                within.update(entry.secret_defaults())
        content["answer"] = {**content["answer"], "properties": fields}
        sample = Hasher(as_json=True, secrets=example).token(content.pop("example"))
        return [
            "definition",
            Hasher(as_json=True, secrets=within).token(content),
            sample,
            self._data(data),
        ]

    def _data(self, data: object) -> Token:
        # A secret's default may have come from the data, and a digest lets one check guesses.
        inputs = [self._ask.inputs[name] for name in self._ask.secret_fields]
        self.read_as_json({secret for entry in inputs for secret in entry.secret_defaults()})
        return self.token({} if data is None else data)

    def other(self, value: Any) -> Token:
        if isinstance(value, Item):
            return self._item(value)
        if isinstance(value, Invocation):
            arguments = value.arguments()
            tokens = [self._argument(name, given) for name, given in arguments.items()]
            return self.sealed("call", [value.function.__name__, list(arguments), tokens])
        if isinstance(value, Embedded):
            if (content := value.content()) is None:
                return self.unknown(f"an embedded {value.text}")
            return ["embedded", self.token(content)]
        if isinstance(value, Labels):
            return self.token(value.texts())
        if isinstance(value, os.PathLike) and Path(os.fsdecode(value)) in self._files:
            return self._file(value, self._copied)
        return class_token(self, value) if isinstance(value, type) else super().other(value)

    def _argument(self, name: str, value: Any) -> Token:
        # A function that compares or edits texts reads their files, so they are not the ask's.
        if isinstance(value, os.PathLike) and (
            name in ("before", "after")
            or (name in ("text", "patch") and Path(os.fsdecode(value)) not in self._files)
        ):
            return self._file(value, None)
        return self.token(value)

    def _item(self, item: Item) -> Token:
        if item.live is not None:  # It counts by the items that it gives, and not by its code.
            return ["live", self.token(item.keys)]
        if (invocation := item.invocation) is None:
            return self._as_shown(item)
        token = self.token(invocation)
        if invocation.may_change and not _shows_the_same(item, invocation):
            # A figure was redrawn since the call, say. The person answers what the item shows.
            return [token, self._as_shown(item)]
        return token

    def _as_shown(self, item: Item) -> Token:
        return self.token([*_shown(item), item.required, item.stands_for, item.sections])

    def _file(self, given: Any, copied: set[str] | None) -> Token:
        path = Path(os.fsdecode(given))
        try:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            digest = None
        if copied is not None and digest not in copied:
            return self.unknown(f"the file {path.name}, which has just changed")
        # A full path differs between checkouts of one project.
        return ["file", path.name if path.is_absolute() else path.as_posix(), digest]


def _shown(item: Item) -> list[Any]:
    return [item.keys, item.schema, {key: bound.value for key, bound in item.bound.items()}]


def _shows_the_same(item: Item, invocation: Invocation) -> bool:
    try:
        return _shown(item) == _shown(repeated(invocation))
    except Exception:  # The arguments have changed into something that cannot be shown.
        return False


def _names_in(data: Any) -> set[str | PurePath]:
    found, waiting = set(), [data]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str | PurePath):
            found.add(value)
        elif isinstance(value, list | dict):
            waiting += value.values() if isinstance(value, dict) else value
    return found

"""Read form and data files. Every problem names its file."""

import contextlib
import os
import re
import unicodedata
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from askforms.authoring.definition import Definition
from askforms.core import DataError, FormError, Problem
from askforms.core.files.decoding import LAST_RESORT, decode
from askforms.core.gates.versions import too_new
from askforms.core.limits import MAX_DATA_BYTES, MAX_FORM_BYTES, MAX_FORMS, limit_text
from askforms.core.messages.wording import either, hint, kind_of, show
from askforms.core.values.syntax import ParseError
from askforms.loading.parsing import Syntax, parse_data, parse_form

FilePath = str | os.PathLike[str]

SYNTAXES: dict[str, Syntax] = {".json": "json", ".yaml": "yaml", ".yml": "yaml"}


def load_definition(path: FilePath) -> Definition:
    """The form in a file. Its id comes from the file's name. Raises `FormError`.

    >>> from askforms import examples
    >>> load_definition(examples.path("slider")).id
    'slider'
    """
    forms = load_definitions(path)
    if len(forms) > 1:
        reason = f"This is a set of {len(forms)} forms. Take {either(forms)} from load_forms(path)"
        raise FormError([_problem(path, "dialect", reason)])
    return next(iter(forms.values()))


def load_definitions(path: FilePath) -> dict[str, Definition]:
    """The forms of a `{"forms": {id: form}}` file, by id. A file of one form gives just that.

    If any is broken, a `FormError` lists the problems of them all.

    >>> from askforms import examples
    >>> list(load_definitions(examples.path("slider")))
    ['slider']
    """
    document = _read(path, parse_form, MAX_FORM_BYTES, FormError)
    if later := too_new(document):
        raise FormError([_placed(later, path, None)])
    is_set = is_form_set(document)
    definitions = form_members(document["forms"], path) if is_set else {form_id(path): document}
    forms, problems = {}, []
    for name, definition in definitions.items():
        try:
            forms[name] = Definition.checked(definition, name)
        except FormError as error:
            problems += [_placed(p, path, name if is_set else None) for p in error.problems]
    if problems:
        raise FormError(problems)
    return forms


def load_data(path: FilePath) -> dict[str, Any]:
    """The object in a data file. Raises `DataError`.

    >>> from askforms import examples
    >>> load_data(examples.path("slider"))["version"]
    1
    """
    return _read(path, parse_data, MAX_DATA_BYTES, DataError)


def read_file(path: FilePath, limit: int, refusal: type[FormError | DataError]) -> str:
    """The text of a file of at most `limit` bytes. Raises `refusal`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise refusal([_problem(path, "unreadable", _why_unreadable(Path(path), error))]) from None
    if len(raw) > limit:
        reason = f"The file is larger than the limit of {limit_text(limit)}"
        raise refusal([_problem(path, "too-big", reason)])
    decoded = decode(raw)
    if decoded.is_binary or decoded.legacy_encoding == LAST_RESORT:
        reason = "The file is not text in a known encoding. Save it as JSON or YAML, in UTF-8"
        raise refusal([_problem(path, "parse", reason)])
    if decoded.notice:
        warnings.warn(f"{os.fspath(path)}: {decoded.notice}", UnicodeWarning, stacklevel=1)
    return decoded.text


def is_form_set(document: object) -> bool:
    """Whether a parsed file is a set of forms, and not one form."""
    return isinstance(document, dict) and "forms" in document and "layout" not in document


def read_document(
    path: FilePath, parse: Callable[..., Any], limit: int, refusal: type[FormError | DataError]
) -> Any:
    """The values in a JSON or YAML file that is not empty. Raises `refusal`."""
    text = read_file(path, limit, refusal)
    try:
        document = parse(text, syntax=syntax_of(path, text)) if text.strip() else None
    except ParseError as error:
        raise refusal([_unparsed(path, error)]) from None
    if document is None:
        raise refusal([_problem(path, "parse", "The file is empty")])
    return document


def _read(
    path: FilePath, parse: Callable[..., Any], limit: int, refusal: type[FormError | DataError]
) -> dict[str, Any]:
    if not isinstance(document := read_document(path, parse, limit, refusal), dict):
        reason = f"The file must hold an object with keys, not {kind_of(document)}"
        raise refusal([_problem(path, "type", reason)])
    return document


def syntax_of(path: FilePath, text: str) -> Syntax:
    """The syntax that a file's suffix names, or else the one that its text starts like."""
    by_content: Syntax = "json" if text.lstrip().startswith(("{", "[")) else "yaml"
    return SYNTAXES.get(Path(path).suffix.lower(), by_content)


def _why_unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, PermissionError) and os.path.isdir(path):  # noqa: PTH112
        return "The file cannot be read: Is a directory"  # for which Windows denies access
    if not isinstance(error, FileNotFoundError):
        return f"The file cannot be read: {getattr(error, 'strerror', None) or error}"
    neighbours = []
    with contextlib.suppress(OSError):
        neighbours = [entry.name for entry in path.parent.iterdir()]
    return f"There is no such file.{hint(path.name, neighbours)}"


def form_members(forms: object, path: FilePath = "forms") -> dict[str, Any]:
    """The definitions under a set's "forms", by id. Raises `FormError`, naming `path`."""
    if not isinstance(forms, dict) or not forms:
        reason = '"forms" must be an object that gives at least one form by its id'
        raise FormError([_problem(path, "dialect", reason)])
    if len(forms) > MAX_FORMS:
        reason = f"The set has {len(forms):,} forms, and the limit is {MAX_FORMS}"
        raise FormError([_problem(path, "too-many", reason)])
    return forms


def form_id(path: FilePath) -> str:
    """The id of the form in a file of that name."""
    plain = unicodedata.normalize("NFKD", Path(path).stem).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain.lower())
    if not words or words[0][0].isdigit():
        words.insert(0, "form")
    return "-".join(words)[:48]


def _problem(path: FilePath, code: str, reason: str) -> Problem:
    return Problem("", code, f"{os.fspath(path)}: {reason}")


def _unparsed(path: FilePath, error: ParseError) -> Problem:
    return Problem("", "parse", f"{os.fspath(path)}, {error}")


class _InFile(Problem):
    """What release 0.1.0 made of a problem in a file. Its pickles name this class."""

    def __str__(self) -> str:
        return self.message


def _placed(problem: Problem, path: FilePath, member: str | None) -> Problem:
    if member is None:
        return problem.changed(prefix=f"{os.fspath(path)}: ")
    prefix = f"{os.fspath(path)}, form {show(member)}: "
    return problem.changed(location=("forms", member, *problem.location), prefix=prefix)

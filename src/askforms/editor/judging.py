"""Take the editor's text through the parser and gates 1 and 2, and place what they find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from askforms.core import Ask, DataError, FormError, Problem, check_form, prepare
from askforms.core.files.copying import snapshot_files
from askforms.core.files.roots import Roots
from askforms.core.gates.data_check import accept_data
from askforms.core.limits import MAX_FORM_BYTES, limit_text
from askforms.editor.locating import Locator
from askforms.editor.outline import Span, line_end, line_start, outline
from askforms.editor.remarks import Remark
from askforms.loading import ParseError, parse_form
from askforms.loading.files import form_members, is_form_set
from askforms.loading.parsing import Syntax

Severity = Literal["error", "warning"]

_UNATTENDED = " (This only stops a run with nobody there.)"
_PLACEHOLDER = " (The preview shows a placeholder.)"


@dataclass(frozen=True)
class Mark:
    """A problem and the characters that it is about. A warning leaves the form usable."""

    start: int
    end: int
    severity: Severity
    message: str


@dataclass
class Judgement:
    """What a text comes to. In a set, `member` is the form in view and `ask` is that form's."""

    marks: list[Mark] = field(default_factory=list)
    members: list[str] = field(default_factory=list)
    member: str | None = None
    definition: Any = None
    ask: Ask | None = None


def parse(text: str, syntax: Syntax) -> Any:
    """The values in the editor's text. Raises `ParseError`."""
    if len(text.encode(errors="replace")) > MAX_FORM_BYTES:
        raise ParseError(f"The text is larger than the limit of {limit_text(MAX_FORM_BYTES)}", 1, 1)
    if not text.strip():
        raise ParseError("There is no form yet. Write one, or choose a starter", 1, 1)
    return parse_form(text, syntax=syntax)


def judge(
    text: str,
    syntax: Syntax,
    *,
    root: Path,
    member: str | None = None,
    remarks: Sequence[Remark] = (),
) -> Judgement:
    """Check every form in `text`. The files of the one in view are looked for in `root`."""
    try:
        document = parse(text, syntax)
    except ParseError as error:
        return Judgement([_syntax_mark(text, error)], member=member)
    whole = outline(text, syntax)
    if not is_form_set(document):
        forms: dict[Any, tuple[Any, Span]] = {None: (document, whole)}
    else:
        try:
            members = form_members(document["forms"])
        except FormError as error:
            return Judgement([_mark(text, whole.at("forms"), "error", error.problems[0].message)])
        forms = {name: (form, whole.at("forms", name)) for name, form in members.items()}
    member = member if member in forms else next(iter(forms))
    judgement = Judgement([], [name for name in forms if name is not None], member)
    for name, (form, span) in forms.items():
        trial = _Trial(form, Locator(form, span), name, root if name == member else None)
        judgement.marks += [_mark(text, *finding) for finding in trial.findings()]
        if name == member:
            judgement.definition, judgement.ask = form, trial.ask
    held = (remark for remark in remarks if remark.holds(document))
    judgement.marks += [_mark(text, whole.at(*one.path), "warning", one.message) for one in held]
    judgement.marks.sort(key=lambda mark: (mark.severity, mark.start))
    return judgement


@dataclass
class _Trial:
    form: Any
    locator: Locator
    id: str | None
    root: Path | None
    ask: Ask | None = None

    def findings(self) -> Iterator[tuple[Span, Severity, str]]:
        """What the gates find. Once that has all been read, `ask` is set if the form works."""
        problems = check_form(self.form, id=self.id)
        if errors := [problem for problem in problems if problem.code != "bad-auto"]:
            causes = [problem for problem in errors if "follows" not in problem.params] or errors
            yield from ((self.locator.in_form(p), "error", str(p)) for p in causes)
            return
        try:
            ask = prepare(self.form, self.form["example"], id=self.id or "form", snapshot=False)
        except DataError as error:
            yield from ((self.locator.in_example(p), "error", str(p)) for p in error.problems)
            return
        yield from ((self.locator.in_form(p), "warning", f"{p}{_UNATTENDED}") for p in problems)
        self.ask, unshown = _with_files(ask, self.form, self.root) if self.root else (ask, [])
        yield from ((self.locator.in_example(p), "warning", f"{p}{_PLACEHOLDER}") for p in unshown)


def _with_files(ask: Ask, form: Any, root: Path) -> tuple[Ask, list[Problem]]:
    """The ask with those files that can be shown, and why the others cannot."""
    wanted = dict(enumerate(accept_data(form["data"], ask.data)[1])) if ask.file_refs else {}
    problems: list[Problem] = []
    while wanted:
        try:
            files, copies = snapshot_files(wanted, Roots([root]))
        except DataError as error:
            problems += error.problems
            refused = {problem.path for problem in error.problems}
            rest = {index: ref for index, ref in wanted.items() if ref.path not in refused}
            wanted = rest if len(rest) < len(wanted) else {}
        else:
            return replace(ask, files=files, _snapshot=copies), problems
    return ask, problems


def _mark(text: str, span: Span, severity: Severity, message: str) -> Mark:
    return Mark(span.lead, min(span.end, line_end(text, span.lead)), severity, message)


def _syntax_mark(text: str, error: ParseError) -> Mark:
    at = sum(len(line) + 1 for line in text.split("\n")[: error.line - 1]) + error.column - 1
    if not text[at:].strip():  # The text ended too early: mark its last line, which can be seen.
        last = len(text.rstrip())
        return Mark(line_start(text, last), last, "error", error.reason)
    return Mark(at, line_end(text, at), "error", error.reason)

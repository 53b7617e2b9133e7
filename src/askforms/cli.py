"""The `askforms` command."""

import argparse
import errno
import glob
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn, TextIO

from askforms.asking import wait_for
from askforms.core import (
    AskError,
    DataError,
    FormError,
    check_form,
    json_text,
    project_form,
)
from askforms.core.messages.wording import count, either, hint, show
from askforms.core.render.escape import escape_controls, escape_json, one_line
from askforms.core.text.typed_line import assumptions
from askforms.errors import NobodyThere
from askforms.form import Form, load_forms
from askforms.inbox import arguments as inbox_arguments
from askforms.inbox.errors import InboxError
from askforms.loading import load_data
from askforms.opening import open_ask
from askforms.pending import Pending
from askforms.surfaces.script import submit_line

__all__ = ["main"]

_DONE, _PROBLEMS, _WRONG_CALL, _INTERRUPTED = 0, 1, 2, 130
_EXPORT = "print everybody's latest answers under a key, as a table"
_DOCTOR = "print what a bug report needs: versions, the host, and whether a cell can wait"


class _WrongCall(Exception):
    """The arguments do not say what to do."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    call = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # JSON is UTF-8 everywhere, whatever a pipe's own encoding may be.
        encoding = "utf-8" if call.run in (_ask, _export) else None
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status: int = call.run(call)
        sys.stdout.flush()
    except AskError as error:
        _report(error, sys.stderr)
        return _PROBLEMS
    except _WrongCall as error:
        print(f"askforms: {one_line(str(error))}", file=sys.stderr)
        return _WRONG_CALL
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else None):
            raise
        # The pipe has closed, as with `| head`. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PROBLEMS
    return status


def _check(call: argparse.Namespace) -> int:
    status = _DONE
    for path in _expanded(call.files):
        try:
            forms = _forms(path, call.form)
        except FormError as error:
            _report(error, sys.stdout)
            status = _PROBLEMS
            continue
        print(one_line(f"{path}: ok" + (f", {count(len(forms), 'form')}" if forms[1:] else "")))
        for form in forms:
            # All that is left is the automatic answer, which only an unattended run needs.
            for problem in check_form(form.to_dict()):
                place = f"{path}, form {show(form.id)}" if forms[1:] else path
                print(one_line(f"{place}: note: {problem}"))
    return status


def _expanded(paths: list[str]) -> list[str]:
    """The shells of Windows leave `*` and `?` to the program."""
    if sys.platform != "win32":
        return paths
    patterns = {path: path.replace("[", "[[]") for path in paths}
    return [one for path in paths for one in sorted(glob.glob(patterns[path])) or [path]]  # noqa: PTH207


def _doctor(_call: argparse.Namespace) -> int:
    from askforms.doctor import report

    for name, text in report():
        lines = ("\n" + " " * 21).join(escape_controls(text).splitlines())
        print(f"{name:<20} {lines}", flush=True)
    return _DONE


def _export(call: argparse.Namespace) -> int:
    from askforms.annotating.answers import row_of
    from askforms.annotating.export import write_csv, write_jsonl
    from askforms.store.series import find_stores, latest_records

    try:
        with warnings.catch_warnings(record=True, action="always") as skipped:
            records, keys = latest_records(call.key, find_stores(_expanded(call.paths) or None))
    except OSError as error:
        raise _WrongCall(error) from None
    for warning in skipped or []:
        print(one_line(str(warning.message)), file=sys.stderr)
    if not (rows := [row_of(record) for record in records if record.done]):
        advice = hint(call.key, sorted(keys - {call.key}), "There are answers under")
        raise AskError(f"No answers are stored under {show(call.key)}.{advice}")
    (write_csv if call.format == "csv" else write_jsonl)(rows, sys.stdout)
    return _DONE


def _inbox(call: argparse.Namespace) -> int:
    try:
        inbox_arguments.run(call)
    except InboxError as error:
        raise _WrongCall(error) from None
    return _DONE


def _show(call: argparse.Namespace) -> int:
    form = _one_form(call)
    if call.html:
        from askforms.handover.html.preview import to_html

        data = None if call.data is None else load_data(call.data)
        beside = Path(call.data or call.file).parent
        sys.stdout.write(to_html(form._definition, data, [".", str(beside)]))
        return _DONE
    ask = form._example() if call.data is None else _open(form, call.data).ask
    print(escape_controls(project_form(ask)))
    ask.discard()
    return _DONE


def _ask(call: argparse.Namespace) -> int:
    pending = _open(_one_form(call), call.data)
    if call.answer is not None:
        if pending.ask.surface == "web":
            raise NobodyThere("This form must be answered in the graphical view.")
        for note in assumptions(call.answer, pending.ask):
            print(one_line(note), file=sys.stderr)
        submit_line(pending, call.answer)
    elif call.yes:
        pending.auto = True
        pending.give_up(NobodyThere("--yes was given."))
    try:
        answer = wait_for(pending)
    except NobodyThere as error:
        if pending.ask.surface == "web":
            raise
        ways_out = "Run it in a terminal, or pass --answer 'field=value' or --yes."
        raise NobodyThere(f"{error.summary or error} {ways_out}") from None
    except ValueError as error:
        if isinstance(error, AskError):
            raise
        raise _WrongCall(error) from None  # ASKFORMS_UNATTENDED
    print(escape_json(json_text(answer.payload())))
    return _DONE


def _open(form: Form, data_path: str | None) -> Pending:
    data: dict[str, Any] = {} if data_path is None else load_data(data_path)
    try:
        return open_ask(form, data)
    except DataError as error:
        advice = "Give the data with --data FILE."
        error.add_note(advice if data_path is None else f"The data is in {data_path}.")
        raise


def _forms(path: str, wanted: str | None) -> list[Form]:
    forms = load_forms(path)
    if wanted is None:
        return list(forms.values())
    if wanted not in forms:
        raise _WrongCall(f"{path} has no form {show(wanted)}.{hint(wanted, forms, 'Use')}")
    return [forms[wanted]]


def _one_form(call: argparse.Namespace) -> Form:
    forms = _forms(call.file, call.form)
    if len(forms) > 1:
        ids = either([form.id for form in forms], limit=20)
        raise _WrongCall(f"{call.file} has {len(forms)} forms. Pick {ids} with --form.")
    return forms[0]


def _report(error: AskError, stream: TextIO) -> None:
    for line in [*getattr(error, "problems", [error]), *getattr(error, "__notes__", [])]:
        print(one_line(str(line)), file=stream)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(one_line(message))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="askforms",
        description="Check, show and ask forms that are written in JSON or YAML.",
        epilog="Exit status: 0 done, 1 problems found or no answer, 2 wrong call.",
    )
    parser.add_argument("--version", action="version", version=f"askforms {version('askforms')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(run=run)
        added.add_argument("--form", metavar="ID", help="the form to take from a set")
        return added

    check = command("check", _check, "list the problems of form files")
    check.add_argument("files", nargs="+", metavar="FILE")
    shown = command("show", _show, "print a form as text")
    shown.add_argument("file", metavar="FILE")
    shown.add_argument("--data", metavar="FILE", help="its data (default: the form's example)")
    shown.add_argument("--html", action="store_true", help="print a page that works by itself")
    ask = command("ask", _ask, "ask a form, and print the answer on standard output")
    ask.add_argument("file", metavar="FILE")
    ask.add_argument("--data", metavar="FILE", help="its data (default: none)")
    how = ask.add_mutually_exclusive_group()
    how.add_argument("--answer", metavar="LINE", help="answer with 'field=value | other=a,b'")
    how.add_argument("--yes", action="store_true", help="take the automatic answer")
    export = commands.add_parser("export", help=_EXPORT, description=f"{_EXPORT.capitalize()}.")
    export.set_defaults(run=_export)
    export.add_argument("key", metavar="KEY", help="what was passed as remember=")
    export.add_argument("paths", nargs="*", metavar="PATH", help="stores, or folders of them")
    export.add_argument("--format", choices=["csv", "jsonl"], default="csv")
    summary = inbox_arguments.SUMMARY
    inbox = commands.add_parser("inbox", help=summary, description=f"{summary.capitalize()}.")
    inbox.set_defaults(run=_inbox)
    inbox_arguments.add_arguments(inbox)
    doctor = commands.add_parser("doctor", help=_DOCTOR, description=f"{_DOCTOR.capitalize()}.")
    doctor.set_defaults(run=_doctor)
    return parser

"""The playground as an anywidget. js/src/editor/protocol.ts has the same shapes."""

import itertools
import threading
import uuid
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from askforms.core import CATALOG, FormError, Problem, project_form
from askforms.editor import outcomes
from askforms.editor.calling import call_for
from askforms.editor.converting.opening import open_form
from askforms.editor.exporting import SOURCES, save_page, source_of
from askforms.editor.inserting import insert_widget
from askforms.editor.judging import Judgement, judge, parse
from askforms.editor.previewing import Preview
from askforms.editor.saving import CannotSave, WouldOverwrite, with_plain_newlines
from askforms.editor.splicing import CannotInsert
from askforms.editor.starters import STARTERS, starter
from askforms.editor.tables import names_in, tables
from askforms.editor.unsaved import Unsaved
from askforms.editor.writing import write
from askforms.form import Form
from askforms.loading import ParseError
from askforms.loading.files import form_id, form_members, is_form_set
from askforms.page.bundle import module_source, read_module
from askforms.page.session import respond
from askforms.page.view import sendable
from askforms.pending import Pending
from askforms.surfaces.notebook.traits import Live

MOST_MARKS = 200
PROJECTION_CHARS = 50_000
EDITOR = "code-editor"

_opened_so_far = itertools.count()


class Playground(AnyWidget):
    """The editor that `playground()` returns. Python judges the text, and the page draws."""

    # That of ipywidgets 7 would be used in place of anywidget's bundle, which Colab needs.
    _ipython_display_ = None
    _esm = Unicode((files("askforms") / "static/playground.js").read_text("utf-8")).tag(sync=True)
    _editor = Live(lambda self: module_source(EDITOR, packed=self._is_first))
    _id_in_page = Live(lambda self: self._model_id)
    _tables = Live(lambda _: tables())
    # Each is one value, so that the page never sees the marks of one text on another.
    _report = Live(lambda self: sendable(self._describe_text()))
    _shown = Live(lambda self: sendable(self._describe_preview()))
    _earlier = Live(lambda self: sendable([offer._asdict() for offer in self._unsaved.offers()]))
    _file = Live(lambda self: sendable(self._describe_file()))

    def __init__(self, form: object, data: object = None) -> None:
        self._disk, text, self._remarks, self._id = open_form(form, data)
        self._unsaved = Unsaved(self._disk.opened or text, text)
        # JupyterLab may deliver the page's messages in another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._preview = Preview(self._hear_answer)
        self._judgement = Judgement()
        self._answer: outcomes.Outcome | None = None
        self._answers = 0
        #: By page and kind, the id of the latest request, so that a late one undoes nothing.
        self._latest: dict[tuple[int, str], int] = {}
        # No page has the editor yet, and a request for it would wait for the cells that follow.
        self._is_first = next(_opened_so_far) == 0
        self._drawn = ""
        self._drawn_member: str | None = None
        self._names: dict[str, list[str]] = {"fields": [], "paths": []}
        self._take(text, None, None)
        super().__init__(model_id=uuid.uuid4().hex)
        self._is_first = False
        self._own_layout = self.layout

    @property
    def text(self) -> str:
        """What the editor holds. Setting it is an edit that can be undone there."""
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, and not a {type(text).__name__}.")
        self._edit(with_plain_newlines(text), None, self._judgement.member)

    @property
    def form(self) -> Form:
        """The form in the editor, saved or not. Raises `FormError` while it is broken."""
        with self._lock:
            text, member = self._text, self._judgement.member
        return self._form_of(text, member)

    def _form_of(self, text: str, member: str | None) -> Form:
        try:
            document = parse(text, self._disk.syntax)
        except ParseError as error:
            raise FormError([Problem("", "parse", str(error))]) from None
        if is_form_set(document):
            return Form(form_members(document["forms"])[str(member)], id=str(member))
        return Form(document, id=self._id or form_id(self._disk.name))

    def close(self) -> None:
        """Take the editor off the page. Its `text` and `form` can still be read."""
        if hasattr(self, "_own_layout"):  # Not if the constructor raised.
            self._preview.close()
            self._own_layout.close()
            super().close()

    def __repr__(self) -> str:
        return f"<playground for {self._disk.name}>"

    def _take(self, text: str, edit: object, member: str | None) -> bool:
        """Judge a new text. Returns whether the preview changed."""
        self._text, self._edit_id = text, edit
        self._judgement = now = judge(
            text, self._disk.syntax, root=self._disk.folder, member=member, remarks=self._remarks
        )
        if now.ask is None:
            return False
        drawn = repr((now.member, now.definition, now.ask.files))
        if drawn == self._drawn:
            now.ask.discard()
            return False
        self._preview.show(now.ask)
        self._drawn, self._drawn_member, self._answer = drawn, now.member, None
        self._names = names_in(now.ask, now.definition["data"])
        return True

    def _edit(self, text: str, edit: object, member: str | None) -> None:
        with self._lock:
            redrawn = self._take(text, edit, member)
            offered = self._unsaved.offers()
            self._unsaved.edited(text)
            changed = {"_shown": redrawn, "_earlier": offered != self._unsaved.offers()}
            self.send_state(["_report", *filter(changed.get, changed)])

    def _hear_answer(self, pending: Pending) -> None:
        with self._lock:
            self._answer = outcomes.outcome_of(pending)
            self._answers += 1
            self._redraw(afresh=False)

    def _redraw(self, *, afresh: bool) -> None:
        if self._preview.ask is not None:
            self._preview.show(self._preview.ask, afresh=afresh)
            self.send_state("_shown")

    def _describe_text(self) -> dict[str, Any]:
        text, judgement = self._text, self._judgement
        marks = [
            {"from": _units(text[: mark.start]), "to": _units(text[: mark.end])}
            | {"line": text.count("\n", 0, mark.start) + 1}
            | {"severity": mark.severity, "message": mark.message}
            for mark in judgement.marks[:MOST_MARKS]
        ]
        return {
            "edit": self._edit_id,
            "text": text,
            "marks": marks,
            "unlisted": len(judgement.marks) - len(marks),
            "works": judgement.ask is not None,
            "members": judgement.members,
            "member": judgement.member,
        }

    def _describe_preview(self) -> dict[str, Any] | None:
        ask, widget = self._preview.ask, self._preview.widget
        if ask is None or widget is None:
            return None
        return {
            "widget": f"anywidget:{widget.model_id}",
            "projection": project_form(ask, max_chars=PROJECTION_CHARS),
            "call": call_for(self._disk.name, self._drawn_member, ask.data),
            "automatic": outcomes.automatic(ask),
            "answer": self._answer,
            "answers": self._answers,
            **self._names,
        }

    def _describe_file(self) -> dict[str, Any]:
        disk = self._disk
        return {"name": disk.name, "syntax": disk.syntax, "saved": disk.saved}

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Ignore an update from the page, which speaks only in messages."""

    def _handle_custom_msg(self, content: Any, buffers: object) -> None:
        match content:
            case {"id": int(number), "kind": "module", "hash": str(digest)}:
                self.send(*respond(number, lambda: read_module(digest, among=[EDITOR])))
            case {"id": int(number)}:
                with self._lock:
                    try:
                        response = {} if self._is_outdated(content) else self._respond(content)
                    except WouldOverwrite as question:
                        response = {"question": str(question), "digest": question.digest}
                    except (CannotInsert, CannotSave) as error:
                        response = {"error": str(error)}
                self.send(sendable({"kind": "response", "id": number, **response}))

    def _is_outdated(self, request: dict[str, Any]) -> bool:
        match request:
            case {
                "kind": "edit" | "save" | "save-page" as kind,
                "page": int(page),
                "id": int(number),
            }:
                self._latest[page, kind] = max(number, self._latest.get((page, kind), 0))
                return number < self._latest[page, kind]
        return False

    def _respond(self, request: dict[str, Any]) -> dict[str, Any]:
        syntax = self._disk.syntax
        match request:
            case {"kind": "edit", "text": str(text), "member": str() | None as member}:
                self._edit(text, request.get("edit"), member)
            case {"kind": "reset"}:
                self._redraw(afresh=True)
            case {"kind": "line", "line": str(line)} if self._preview.ask is not None:
                return outcomes.typed(self._preview.ask, line)
            case {"kind": "starter", "name": str(name)} if name in STARTERS:
                return {"text": write(starter(name), syntax), "from": 0, "to": 0}
            case {"kind": "insert", "name": str(name), "text": str(text), "cursor": int(at)} if (
                name in CATALOG
            ):
                member = self._judgement.member
                text, item = insert_widget(
                    text, syntax, name, cursor=at, member=member, root=self._disk.folder
                )
                end = len(text[: item.end].rstrip())
                return {"text": text, "from": _units(text[: item.start]), "to": _units(text[:end])}
            case {"kind": "save", "name": str(name), "text": str(text)}:
                self._disk.save(name.strip(), text, overwrite=str(request.get("overwrite")))
                self._unsaved.saved(text)
                self.send_state(["_file", "_earlier", "_shown"])
            case {"kind": "save-page", "name": str(name), "text": str(text)}:
                overwrite = str(request.get("overwrite"))
                return save_page(self._disk, name.strip(), text, self._judgement.member, overwrite)
            case {"kind": "source", "name": str(name), "text": str(text)} if name in SOURCES:
                return source_of(name, lambda: self._form_of(text, request.get("member")))
            case {"kind": "discard", "number": int(number)}:
                self._unsaved.discard(number)
                self.send_state("_earlier")
        return {}


def _units(text: str) -> int:
    """The length of `text` as JavaScript counts it."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2

"""The file behind the editor."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from askforms.core import FormError
from askforms.core.files.roots import real_path
from askforms.core.limits import MAX_FORM_BYTES
from askforms.loading.files import SYNTAXES, read_file, syntax_of
from askforms.loading.parsing import Syntax
from askforms.store.atomic import replace_file


class CannotSave(Exception):
    """Nothing was written. The message says why."""


class WouldOverwrite(Exception):
    """The file holds something that the editor has not seen. Save again with `digest` to go on."""

    def __init__(self, question: str, digest: str) -> None:
        super().__init__(question)
        self.digest = digest


class FormFile:
    """Knows what each file held when loaded or last saved. Names are relative to `folder`."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.syntax: Syntax = "json"
        #: The text that is in the file of that name, as far as is known.
        self.saved: str | None = None
        self._newline = "\n"
        self.opened: Path | None = None
        self._digests: dict[Path, str] = {}

    def load(self) -> str:
        """The file's text, which is empty if there is no file yet. Raises `FormError`."""
        self.opened = path = self._path(self.name)
        text = ""
        if path.exists():
            # Before reading: should the file change in between, Save asks.
            digest = _digest(path) if path.is_file() and os.access(path, os.R_OK) else ""
            text = read_file(path, MAX_FORM_BYTES, FormError)
            self._digests[path] = digest
            self._newline = "\r\n" if "\r\n" in text else "\n"
            self.saved = text = with_plain_newlines(text)
        self.syntax = syntax_of(self.name, text if text.strip() else "{")
        return text

    def save(self, name: str, text: str, *, overwrite: str | None = None) -> None:
        """Write `text` under `name`. Raises `CannotSave` or `WouldOverwrite`."""
        with _saving(name):
            self._check_name(name, self._path(name))
            self._write(name, text.replace("\n", self._newline).encode(), overwrite)
        self.name, self.saved = name, text

    def save_page(self, name: str, member: str | None, page: str, *, overwrite: str) -> Path:
        """Write `page` beside the form file `name`, and say where. Raises as `save` does."""
        form = Path(name)
        if form.name in ("", ".."):
            raise CannotSave("The page is named after the form's file, so give that a name first.")
        name = str(form.parent / f"{form.stem}{'' if member is None else f'-{member}'}.html")
        with _saving(name):
            if self._path(name) == self.opened:
                raise CannotSave(f"The page was not saved: {name} is the form's own file.")
            return self._write(name, page.encode(), overwrite)

    def _write(self, name: str, content: bytes, overwrite: str | None) -> Path:
        path, written = self._path(name), hashlib.sha256(content).hexdigest()
        if path.exists():
            self._check_existing(name, path, {written, overwrite})
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content, scratch_in=path.parent)
        self._digests[path] = written
        return path

    def _path(self, name: str) -> Path:
        # Resolved, so that a link stays a link and two names for one file are one.
        return real_path(self.folder / Path(name).expanduser())

    def _check_name(self, name: str, path: Path) -> None:
        if path != self.opened and SYNTAXES.get(Path(name).suffix.lower()) != self.syntax:
            holds = f"The editor holds {self.syntax.upper()}"
            raise CannotSave(f"{holds}, so give a file name that ends in .{self.syntax}.")

    def _check_existing(self, name: str, path: Path, allowed: set[str | None]) -> None:
        if not path.is_file():
            raise CannotSave(f"{name} was not saved: it is not an ordinary file.")
        if not os.access(path, os.W_OK):
            raise CannotSave(f"{name} was not saved: it is read-only.")
        if (digest := _digest(path)) not in {*allowed, self._digests.get(path)}:
            known = path in self._digests
            state = "has changed since it was loaded or saved here" if known else "already exists"
            raise WouldOverwrite(f"{name} {state}. Overwrite it?", digest)


def with_plain_newlines(text: str) -> str:
    """The text as the editor holds it."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def _saving(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CannotSave(f"{name} was not saved: {reason}.") from None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

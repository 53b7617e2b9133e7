"""The form in the editor as Python, as a JSON Schema and as a page."""

from collections.abc import Callable
from typing import Any

from askforms.core import DataError, FormError
from askforms.core.render.highlight import highlight_lines
from askforms.editor.judging import judge
from askforms.editor.saving import CannotSave, FormFile
from askforms.editor.writing import write
from askforms.form import Form

#: By the name of its tab, a language and what writes a form in it.
SOURCES: dict[str, tuple[str, Callable[[Form], str]]] = {
    "python": ("python", lambda form: form.to_python()),
    "schema": ("json", lambda form: write(form.to_schema(), "json")),
}


def source_of(name: str, form: Callable[[], Form]) -> dict[str, Any]:
    """The `code`, with its `html` unless it is too long to highlight. Or else the `error`."""
    language, writer = SOURCES[name]
    try:
        code = writer(form())
    except (FormError, DataError) as error:
        return {"error": "\n".join(map(str, error.problems))}
    except Exception as error:  # With no response, the page would send the request for ever.
        return {"error": f"{type(error).__name__}: {error}"}
    lines = highlight_lines(code, language)
    return {"code": code, "html": None if lines is None else "\n".join(lines)}


def save_page(
    disk: FormFile, name: str, text: str, member: str | None, overwrite: str
) -> dict[str, Any]:
    """Write the page beside the form file `name`. Raises `CannotSave` or `WouldOverwrite`."""
    from askforms.handover.html.document import page_of

    judgement = judge(text, disk.syntax, root=disk.folder, member=member)
    if (ask := judgement.ask) is None:
        raise CannotSave("The page was not saved. Mend the form's problems first.")
    try:
        page = page_of(ask)
    except DataError as error:
        raise CannotSave(f"The page was not saved. {error.problems[0]}") from None
    finally:
        ask.discard()
    path = disk.save_page(name, judgement.member, page, overwrite=overwrite)
    return {"path": str(path), "lacking": len(ask.file_refs) - len(ask.files)}

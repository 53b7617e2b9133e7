"""The `pdf` widget."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from askforms.core.messages.message import say
from askforms.core.values.text import scalar_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Widget
from askforms.core.widgets.shared.files import file_block, one_file


def _excerpt(context: Context) -> Excerpt | None:
    block = file_block(context)
    return block and Excerpt(block.lines[0], "PDF")


def _part(_: Context, arguments: Mapping[str, Any]) -> bytes:
    """A compressed file of pdf.js, which the build has copied: code, a font or a decoder."""
    for part in files("askforms").joinpath("static", "pdfjs").iterdir():
        if part.name == f"{arguments.get('name')}.gz":
            return part.read_bytes()
    raise ValueError(say("file.pdf-part").text())


def _parts(context: Context) -> list[tuple[str, dict[str, Any]]]:
    if context.ask.file_for(scalar_text(context.value)) is None:
        return []
    names = (part.name for part in files("askforms").joinpath("static", "pdfjs").iterdir())
    packed = sorted(name for name in names if name.endswith(".gz"))
    return [("part", {"name": name.removesuffix(".gz")}) for name in packed]


WIDGET = Widget(
    name="pdf",
    description="The pages of a PDF.",
    manual="The pages of a PDF, which scroll and zoom. Their text can be selected.",
    binds="file",
    view=lambda context: one_file(context, "pdf"),
    requests={"part": _part},
    foreseen=_parts,
    text=file_block,
    excerpt=_excerpt,
)

"""Stand-ins for the files that a widget's example names, made with no plotting library."""

import contextlib
import math
import zlib
from collections.abc import Callable
from html import escape
from pathlib import Path, PurePosixPath

from askforms.examples.files import DOCKS, PATCH, chime

FOLDER = "sample-files"


def sample_for(name: str, root: Path | None) -> str:
    """The path of a sample in place of `name`. It is written under `root`, unless it is there."""
    path = PurePosixPath(FOLDER, name)
    path = path.with_suffix(".svg") if path.suffix == ".png" else path
    if root is not None:
        # If it cannot be written, the editor's note on the missing file says so.
        with contextlib.suppress(OSError):
            (root / FOLDER).mkdir(exist_ok=True)
            with (root / path).open("xb") as file:
                file.write(_MAKERS[path.suffix](path.stem))
    return str(path)


def _picture(name: str) -> bytes:
    """A curve that differs by name, so that two samples can be compared."""
    seed = zlib.crc32(name.encode())
    waves, hue = 1 + seed % 5, seed % 360
    points = " ".join(
        f"{x},{210 - 90 * math.sin(waves * x / 100 + seed % 7):.0f}" for x in range(40, 601, 5)
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360" viewBox="0 0 640 360">'
        f'<rect width="640" height="360" fill="hsl({hue},45%,93%)"/>'
        f'<polyline points="{points}" fill="none" stroke="hsl({hue},55%,38%)" stroke-width="5"/>'
        '<text x="40" y="64" font-family="sans-serif" font-size="30" fill="#333">'
        f"Sample: {escape(name)}</text></svg>\n"
    ).encode()


def _document(name: str) -> bytes:
    """A PDF of one page."""
    words = f"BT /F 28 Tf 60 330 Td (Sample: {name}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 420]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(words)}>>stream\n{words}\nendstream",
    ]
    text, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{index}trailer<</Size 5/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n".encode()


_MAKERS: dict[str, Callable[[str], bytes]] = {
    ".svg": _picture,
    ".pdf": _document,
    ".wav": lambda _: chime(),
    ".csv": lambda _: DOCKS.encode(),
    ".diff": lambda _: PATCH.encode(),
}

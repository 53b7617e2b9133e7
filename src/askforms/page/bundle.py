"""The built front end: the bundle that every form carries, and the modules that load on demand."""

import base64
import functools
import gzip
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from askforms.core.messages.message import say

STATIC = files("askforms") / "static"


class Script(NamedTuple):
    """Compressed code, which a page evaluates once and then knows by its hash."""

    gzipped: bytes
    hash: str
    #: As text, which every host can carry in a widget's state.
    packed: str


@functools.cache
def script(name: str) -> Script:
    gzipped = gzip.compress(STATIC.joinpath(f"{name}.js").read_bytes(), mtime=0)
    digest = hashlib.sha256(gzipped).hexdigest()[:16]
    return Script(gzipped, digest, base64.b64encode(gzipped).decode())


def loader() -> str:
    return (STATIC / "loader.js").read_text(encoding="utf-8")


@functools.cache
def view_module(widget: str) -> str | None:
    """The module made of js/src/widgets/NAME/view.tsx, unless the bundle draws this widget."""
    name = f"{widget}-view"
    return name if STATIC.joinpath("modules", f"{name}.js").is_file() else None


def module_source(name: str, *, packed: bool) -> dict[str, str]:
    """What a page needs to load a module: the hash to ask for, or the code too."""
    module = script(f"modules/{name}")
    return {"hash": module.hash} | ({"packed": module.packed} if packed else {})


def read_module(digest: str, *, among: Iterable[str]) -> bytes:
    """The code of the named module that has this hash. A `ValueError` says why not."""
    for name in among:
        if (module := script(f"modules/{name}")).hash == digest:
            return module.gzipped
    raise ValueError(say("module.other-version").text())

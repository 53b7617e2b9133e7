"""The front end, as each widget carries it. js/src/loader.ts unpacks it once per page."""

import base64
import functools
import gzip
import hashlib
from importlib.resources import files

STATIC = files("askforms") / "static"


def loader() -> str:
    return (STATIC / "loader.js").read_text(encoding="utf-8")


@functools.cache
def packed_bundle() -> str:
    """Compressed, since it is sent with every form. As text, which every host can carry."""
    return base64.b64encode(gzip.compress((STATIC / "form.js").read_bytes(), mtime=0)).decode()


@functools.cache
def bundle_hash() -> str:
    return hashlib.sha256(packed_bundle().encode()).hexdigest()[:16]

"""The front end, from this installation's own files. No code ever comes from a job."""

import gzip
import hashlib
import html
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from askforms.page.bundle import STATIC

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css"}


class FrontEnd:
    def __init__(self) -> None:
        self._files: dict[str, Traversable] = {}
        self._gzipped: dict[str, bytes] = {}
        for folder in ("", "modules/", "pdfjs/"):
            for file in (STATIC / folder if folder else STATIC).iterdir():
                if file.is_file():
                    self._files[folder + file.name.removesuffix(".gz")] = file
        contents = (self._files[name].read_bytes() for name in sorted(self._files))
        #: Part of each file's address, so that a browser may keep it for good.
        self.build = hashlib.sha256(b"".join(contents)).hexdigest()[:12]

    def shell(self, root: str, name: str = "shell.html") -> str:
        """The page, which is the same for every address and every person."""
        template = files("askforms.inbox").joinpath(name).read_text(encoding="utf-8")
        static = html.escape(f"{root}static/{self.build}/")
        return template.replace("{static}", static).replace("{root}", html.escape(root))

    def serve(self, request: Request) -> Response:
        name = request.path_params["name"]
        if request.path_params["build"] != self.build or name not in self._files:
            return PlainTextResponse("Not Found", 404)
        content = self._compressed(name)
        headers = {"cache-control": "max-age=31536000, immutable", "vary": "accept-encoding"}
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
        else:
            content = gzip.decompress(content)
        media_type = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        return Response(content, headers=headers, media_type=media_type)

    def _compressed(self, name: str) -> bytes:
        if name not in self._gzipped:
            file = self._files[name]
            content, is_gzipped = file.read_bytes(), file.name.endswith(".gz")
            self._gzipped[name] = content if is_gzipped else gzip.compress(content, mtime=0)
        return self._gzipped[name]

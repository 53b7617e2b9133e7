"""What every request passes first: the check of its host, the path prefix, and our headers."""

from urllib.parse import unquote

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.routing import Match, Router
from starlette.types import Message, Receive, Scope, Send

from askforms.inbox.address import Address
from askforms.inbox.errors import log, log_fault

_HEADERS = {
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_OTHER_HOST = "This inbox is not known by that name. Start it with --url and the address you use."
_OTHER_ORIGIN = "Only the inbox's own page is served. Behind a proxy, start it with --url."


class Guard:
    def __init__(self, router: Router, address: Address, listening: str) -> None:
        self._router = router
        self._address = address
        self._listening = listening
        self._has_advised = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._router(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        scope = {**scope, "path": self._own_path(scope)}

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = MutableHeaders(scope=message)
                own["content-security-policy"] = self._policy(scope["path"])
                if self._address.is_secure:  # Over plain http, a browser calls it an error.
                    own["cross-origin-opener-policy"] = "same-origin"
                for name, value in _HEADERS.items():
                    own.setdefault(name, value)
            await send(message)

        if not self._address.is_own_host(host, self._listening):
            await PlainTextResponse(_OTHER_HOST, 400)(scope, receive, send_guarded)
        elif origin is not None and not self._address.is_own_origin(origin, host):
            if not self._has_advised:  # here, since a browser hides it from the page
                log.warning("Refused a request from another origin. %s", _OTHER_ORIGIN)
                self._has_advised = True
            await PlainTextResponse(_OTHER_ORIGIN, 403)(scope, receive, send_guarded)
        else:
            try:
                await self._router(scope, receive, send_guarded)
            except Exception as error:
                log_fault(error)  # and the server answers 500

    def _own_path(self, scope: Scope) -> str:
        """Without the prefix, which a proxy may or may not have taken off."""
        path: str = scope["path"]
        prefix = unquote(self._address.prefix)
        if prefix and f"{path}/".startswith(f"{prefix}/"):
            rest = path.removeprefix(prefix) or "/"
            matches = (route.matches({**scope, "path": rest})[0] for route in self._router.routes)
            if any(match != Match.NONE for match in matches):
                return rest
        return path

    def _policy(self, path: str) -> str:
        # pdf.js decodes some pictures with WebAssembly, in a worker that has its script's policy.
        is_pdfjs = path.startswith("/static/") and "/pdfjs/" in path
        scripts = "'self' 'wasm-unsafe-eval'" if is_pdfjs else "'self'"
        # To older Safaris 'self' does not cover a websocket. A policy cannot name an IPv6 address.
        origin = self._address.origin
        socket = "" if "[" in origin else f" ws{origin.removeprefix('http')}"
        return (
            f"default-src 'none'; script-src {scripts}; worker-src 'self'; style-src 'self'; "
            "style-src-attr 'unsafe-inline'; img-src blob: data:; media-src blob:; "
            f"connect-src 'self'{socket}; base-uri 'none'; form-action 'self'; "
            "frame-ancestors 'none'"
        )

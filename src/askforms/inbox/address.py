"""Where the inbox is reached, and which `Host` and `Origin` headers therefore name it."""

import ipaddress
import re
import socket
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote, urlsplit

from askforms.inbox.errors import InboxError

_HOST = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?")
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Address:
    #: As a browser writes it: `https://example.org`.
    origin: str
    #: Percent-encoded, with no slash at its end: `/inbox`, or nothing.
    prefix: str
    #: Whether `--url` gave it. If not, a job may know a better way here, such as a tunnel.
    is_given: bool = True

    @classmethod
    def parse(cls, url: str) -> "Address":
        """The address that `--url` gives."""
        try:
            parts = urlsplit(url.strip())
            name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            name = ""
        if not name or parts.scheme not in _USUAL_PORTS or not _HOST.fullmatch(_bracketed(name)):
            raise InboxError("--url must be a whole address, such as https://example.org/inbox.")
        if parts.query or parts.fragment or "@" in parts.netloc:
            raise InboxError("--url must have no user name, no ? and no #.")
        steps = [quote(unquote(step), safe="@") for step in parts.path.split("/") if step]
        if port == 0 or {".", ".."} & {*steps}:
            raise InboxError("--url must have a real port, and no . or .. in its path.")
        own_port = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
        prefix = "".join(f"/{step}" for step in steps)
        return cls(f"{parts.scheme}://{_bracketed(name)}{own_port}", prefix)

    @classmethod
    def listening_at(cls, host: str, port: int) -> "Address":
        """The address of a server with nothing in front of it."""
        number = _ip(host)
        name = socket.gethostname() if number is not None and number.is_unspecified else host
        return replace(cls.parse(f"http://{_bracketed(name)}:{port}"), is_given=False)

    @property
    def url(self) -> str:
        return f"{self.origin}{self.prefix}/"

    @property
    def is_secure(self) -> bool:
        return self.origin.startswith("https:")

    def is_own_host(self, host: str, listening: str) -> bool:
        """Whether a `Host` header names this inbox, directly or as a proxy would.

        The check is against names that somebody else has pointed here. Nobody can do that with a
        number or `localhost`, and any port may be a tunnel's.
        """
        name = _name_in(host)
        known = ("localhost", listening.lower(), urlsplit(self.origin).hostname)
        return name in known or _ip(name) is not None

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether an `Origin` header is that of the inbox's own page, given its `Host`."""
        is_by_tls = self.is_secure and _name_in(host) == urlsplit(self.origin).hostname
        return origin == self.origin or (not is_by_tls and origin == f"http://{host.lower()}")


def is_loopback(host: str) -> bool:
    return (number := _ip(host)) is not None and number.is_loopback


def _name_in(host: str) -> str:
    return found[1].strip("[]") if (found := _HOST.fullmatch(host.lower())) else "?"


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name

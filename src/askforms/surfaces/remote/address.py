"""Where the inbox is. No error and no `repr` shows the key."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from askforms.surfaces.remote.protocol import JOB_PATH

VARIABLE = "ASKFORMS_INBOX"
THE_RIGHT_LINE = f"Copy the {VARIABLE}= line that `askforms inbox` prints"

_MALFORMED = (
    f"{VARIABLE} must look like http://127.0.0.1:8470/?key=..., but {{}}. {THE_RIGHT_LINE}."
)
_A_PERSONS = (
    f"{VARIABLE} holds a person's link, with token=, which a job must not have. {THE_RIGHT_LINE}. "
    "It has key=."
)


@dataclass(frozen=True)
class Address:
    #: Ends in a slash, and may be shown.
    base: str
    key: str = field(repr=False)

    @property
    def socket(self) -> str:
        return f"ws{self.base.removeprefix('http')}{JOB_PATH}"

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.base).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def configured_address() -> Address | None:
    """The address in the environment, if there is one. Raises `ValueError` if it is malformed."""
    # Raised from here, where no variable holds the key: IPython can print a traceback's variables.
    found = _read(os.environ.get(VARIABLE, "").strip())
    if isinstance(found, str):
        raise ValueError(found)
    return found


def _read(text: str) -> Address | str | None:
    if not text:
        return None
    try:
        parts = urlsplit(text)
        host, _ = parts.hostname, parts.port
    except ValueError:
        return _MALFORMED.format("its host or port cannot be read")
    if parts.scheme not in ("http", "https"):
        return _MALFORMED.format("it does not start with http:// or https://")
    if not host or re.search(r"[\s\x00-\x1f]", text):
        return _MALFORMED.format("it has a space in it" if host else "it names no host")
    if "@" in parts.netloc:
        return _MALFORMED.format("it has a user name before its host")
    query = parse_qs(parts.query)
    if "token" in query:
        return _A_PERSONS
    if len(keys := query.get("key", [])) != 1:
        return _MALFORMED.format("it has more than one key" if keys else "it has no ?key=")
    if not re.fullmatch(r"[\w.~-]+", keys[0], re.ASCII):
        return _MALFORMED.format("its key has a character that no key has, such as a quote")
    return Address(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/", keys[0])

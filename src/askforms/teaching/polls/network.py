"""Where a poll's own server listens, and under which address phones find it."""

import contextlib
import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from askforms.core.messages.message import Message, say
from askforms.inbox.address import Address, is_loopback
from askforms.inbox.errors import InboxError
from askforms.inbox.serving import listen

#: Those after the inbox's own. The same port each time suits a firewall, and a phone's cache.
_PORTS = range(8471, 8480)
#: The interfaces of containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|tailscale|vpn",
    re.IGNORECASE,
)
LOOPBACK = say("poll.loopback", fix='host="0.0.0.0"')


@dataclass(frozen=True)
class Place:
    listener: socket.socket
    host: str
    #: What the link starts with.
    address: Address

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])

    def obstacle(self) -> Message | None:
        """Why no phone could reach it, if that is certain."""
        if self.address.is_given:
            return say("poll.unreachable") if is_local(self.address.url) else None
        if "google.colab" in sys.modules:
            return say("poll.unreachable")
        if is_loopback(self.listener.getsockname()[0]):
            return LOOPBACK
        return say("poll.unreachable") if is_local(self.address.url) else None


def take_place(host: str | None, given: Address | None, last_port: object) -> Place:
    """Listen on the port in `host`; or else on the last run's, on that of `url=`, or on any."""
    name, port = _split(host or "127.0.0.1")
    wanted = [last_port, given and urlsplit(given.origin).port, *_PORTS, 0]
    for number in wanted if port is None else [port]:
        if isinstance(number, int):
            with contextlib.suppress(InboxError, OverflowError):
                listener = listen(name, number)
                bound, number = listener.getsockname()[:2]
                is_any = ipaddress.ip_address(bound).is_unspecified
                shown = (_lan_address() or "127.0.0.1") if is_any else name
                if listener.family == socket.AF_INET6 and is_any:
                    shown = socket.gethostname()  # It does not listen on IPv4.
                return Place(listener, name, given or Address.listening_at(shown, number))
    port_fault = "" if port is None else ", and its port must be free"
    raise ValueError(
        f'poll: cannot listen on {host!r}. host must be "0.0.0.0" or an address of this '
        f"machine{port_fault}."
    )


def is_local(url: str) -> bool:
    """Whether a link leads each device to itself."""
    name = urlsplit(url).hostname or ""
    return is_loopback(name) or name in ("0.0.0.0", "::") or f".{name}".endswith(".localhost")


def best_address(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of interfaces' names and their IPv4 addresses, the address that phones most likely share."""
    usable = [
        (bool(_VIRTUAL.search(name)), not number.is_private, position, text)
        for position, (name, text) in enumerate(interfaces)
        if not ((number := ipaddress.IPv4Address(text)).is_loopback or number.is_link_local)
    ]
    return min(usable)[-1] if usable else None


def _lan_address() -> str | None:
    return best_address(
        (adapter.nice_name, one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    )


def _split(host: str) -> tuple[str, int | None]:
    if found := re.fullmatch(r"(\[.+\]|[^:]+):([0-9]{1,5})", host.strip()):
        return found[1].strip("[]"), int(found[2]) if int(found[2]) < 2**16 else -1
    return host.strip().strip("[]"), None

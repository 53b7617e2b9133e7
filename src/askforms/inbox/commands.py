"""What `askforms inbox`, and its `invite` and `revoke`, do."""

import contextlib
import socket
import sys
from pathlib import Path

from askforms.core.render.escape import one_line
from askforms.inbox.access import name_key
from askforms.inbox.address import Address, is_loopback
from askforms.inbox.errors import InboxError
from askforms.inbox.storage.asks import Asks
from askforms.inbox.storage.database import keep_settings, setting
from askforms.inbox.storage.folder import DATABASE, open_folder
from askforms.inbox.storage.people import People


def serve(data: Path, host: str, port: int, url: str | None) -> None:
    """Print the link and the line for jobs, and serve until a signal comes."""
    try:
        from askforms.inbox.serving import Server, listen
        from askforms.inbox.web.app import create_app
    except ImportError as error:
        advice = 'Run: pip install "askforms[inbox]"'
        raise InboxError(f"The inbox needs more packages ({error}). {advice}") from None
    given = None if url is None else Address.parse(url)
    with open_folder(data, to_serve=True) as folder:
        listener: socket.socket | None = None
        if port == 0:
            # Any port will do, and the last one keeps the links working.
            with contextlib.suppress(InboxError):
                listener = listen(host, int(setting(folder.db, "port") or 0))
        with listener or listen(host, port) as listener:
            number, port = listener.getsockname()[:2]
            address = given or Address.listening_at(host, port)
            keep_settings(folder.db, url=address.url, port=str(port))
            if not is_loopback(number) and not address.is_secure:
                _note(
                    f"Listening on {host} without https, so others on the network can read tokens "
                    "and answers. Put a proxy with TLS in front, and give its address with --url."
                )

            def announce() -> None:
                print(f"Open: {address.url}?token={folder.keys.owner_token}")
                print(f"ASKFORMS_INBOX={address.url}?key={folder.keys.job_key}", flush=True)

            Server(create_app(folder, address, host), announce).run([listener])


def invite(data: Path, name: str, url: str | None, otherwise: Address) -> None:
    """Print a new link for a person: at `url`, or else where the inbox last ran."""
    given = None if url is None else Address.parse(url)
    with open_folder(data, to_serve=False) as folder:
        token, last = People(folder).invite(name), setting(folder.db, "url")
    if last is None:
        _note(f"No inbox has run on {data} yet. The link works once one does.")
    print(f"{given.url if given else last or otherwise.url}?token={token}")


def revoke(data: Path, name: str) -> None:
    if not (data / DATABASE).exists():
        raise InboxError(f"There is no inbox in {data}. Give its folder with --data.")
    with open_folder(data, to_serve=False) as folder:
        people = People(folder)
        _note(f"The links of {people.revoke(name)} no longer work.")
        invited = people.names().keys()
        for row in Asks(folder.db).waiting():
            if row.audience and name_key(name) in row.audience and invited.isdisjoint(row.audience):
                names = " or ".join(row.recipients or ())
                _note(f'"{row.title}" waits, and nobody can answer it until you invite {names}.')


def _note(text: str) -> None:
    print(one_line(f"askforms: {text}"), file=sys.stderr)

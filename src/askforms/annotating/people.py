"""Who is labelling."""

import getpass
import os
from collections.abc import Callable

from askforms.asking import wait_for
from askforms.authoring.builders.inputs import text
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import Message, say
from askforms.opening import open_ask
from askforms.store.series import SHARED_LOGINS

#: Only in memory: a file would hand the name to the next person with this login or folder.
_given: list[str] = []


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # a user id with no name, or a browser
        return "unknown"


def _for_labelling(login: str) -> tuple[Message, Message]:
    return say("labelling.who"), say("labelling.name.help", login=login)


def who(
    *,
    may_ask: bool,
    wording: Callable[[str], tuple[Message, Message]] = _for_labelling,
    timeout: float | None = None,
) -> str:
    """The login name. For a shared one, the name that the person gives once in each process.

    `wording` gives the prompt's title and hint, from the login.
    """
    login = login_name()
    if login in SHARED_LOGINS and may_ask and not _given:
        title, hint = wording(login)
        name = text(
            "name",
            label=say("labelling.name").text(),
            help=hint.text(),
            default=os.environ.get("JUPYTERHUB_USER") or None,
        )
        pending = open_ask([name], title=title.text(), locale=spoken().tag)
        answer = wait_for(pending, timeout=timeout, unattended="raise", audience=None)
        _given.append(answer["name"].strip())
    return _given[0] if _given and login in SHARED_LOGINS else login

"""Who is labelling."""

import getpass
import os

from askforms.asking import wait_for
from askforms.authoring.builders.inputs import text
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.opening import open_ask
from askforms.store.series import SHARED_LOGINS

#: Only in memory: a file would hand the name to the next person with this login or folder.
_given: list[str] = []


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # a user id with no name, or a browser
        return "unknown"


def who(*, may_ask: bool) -> str:
    """The login name. For a shared one, the name that the person gives once in each process."""
    login = login_name()
    if login in SHARED_LOGINS and may_ask and not _given:
        name = text(
            "name",
            label=say("labelling.name").text(),
            help=say("labelling.name.help", login=login).text(),
            default=os.environ.get("JUPYTERHUB_USER") or None,
        )
        pending = open_ask([name], title=say("labelling.who").text(), locale=spoken().tag)
        _given.append(wait_for(pending, unattended="raise", audience=None)["name"].strip())
    return _given[0] if _given and login in SHARED_LOGINS else login

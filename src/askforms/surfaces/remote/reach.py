"""Whether an ask goes to an inbox too. Only one that does loads the websocket library."""

import sys

from askforms.pending import Pending
from askforms.surfaces import Surface
from askforms.surfaces.remote import stderr
from askforms.surfaces.remote.address import VARIABLE, configured_address
from askforms.surfaces.remote.audience import Audience


def reaching(audience: Audience, here: Surface, pending: Pending) -> Surface:
    """The surface that shows `pending` both `here` and wherever else its audience can be found."""
    if (address := configured_address()) is None:
        if audience.to is not None:
            stderr.warn(
                f"to= names who may answer in the inbox, but {VARIABLE} is not set. Whoever is at "
                "this notebook or terminal can answer."
            )
    elif sys.platform == "emscripten":
        stderr.warn(f"{VARIABLE} is ignored, since Python in a browser cannot reach an inbox.")
    elif pending.ask.needs_kernel:
        stderr.warn("A form with an embedded widget as an input is not sent to the inbox.")
    else:
        from askforms.surfaces.remote.surface import WithInbox

        return WithInbox(here, address, audience)
    if audience.targets():
        from askforms.surfaces.remote.notices import announce

        announce(pending, audience)
    return here

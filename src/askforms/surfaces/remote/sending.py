"""Send one notice, to a function or through Apprise. No warning shows an address."""

import re
import traceback

from askforms.core import Ask
from askforms.core.messages.message import say
from askforms.core.render.escape import one_line
from askforms.surfaces.remote import stderr
from askforms.surfaces.remote.audience import Notice, Target

#: Where a service would begin to read a mention, a tag, a link, an entity or a header's encoding.
_MARKUP = re.compile(r"(?<=[<@&])(?=\S)|(?<=\])(?=\()|(?<==)(?=\?)")
_WORD_JOINER = "\u2060"


def send(target: Target, ask: Ask, link: str | None) -> None:
    """Whatever goes wrong is a warning."""
    try:
        if isinstance(target, str):
            _through_apprise(target, ask, link)
        elif hasattr(result := target(Notice(ask.title, ask.agent, link)), "__await__"):
            import asyncio

            asyncio.run(asyncio.wait_for(result, None))
    except (Exception, SystemExit) as error:
        # Not its message, which may well quote a webhook's address.
        frames = traceback.extract_tb(error.__traceback__)
        where = frames[min(1, len(frames) - 1)]
        stderr.warn(
            f"notify= failed with {type(error).__name__}, in {where.filename}, line "
            f"{where.lineno}. The ask still waits."
        )


def _through_apprise(addresses: str, ask: Ask, link: str | None) -> None:
    try:
        from apprise import Apprise, AppriseAsset
    except ImportError:
        stderr.warn('notify= needs Apprise to send to an address: pip install "askforms[inbox]"')
        return
    # Without its pool of threads, which a timeout needs too. That holds up the process at exit,
    # takes no work once the main thread has ended, and does none in a forked child.
    asset = AppriseAsset(
        async_mode=False, service_timeout=0, app_id="askforms", app_desc="askforms"
    )
    services = Apprise(asset=asset)
    if not services.add(addresses) or not services:
        stderr.warn(
            "notify= or ASKFORMS_NOTIFY has an address that Apprise cannot use. It takes ones "
            "like ntfys://TOPIC or slack://TOKEN/CHANNEL."
        )
    for service in services:
        if not Apprise(service, asset=asset).notify(
            _body(ask, link), as_text(ask.title), body_format="text"
        ):
            stderr.warn(f"The notice to {service.service_name} failed. The ask still waits.")


def _body(ask: Ask, link: str | None) -> str:
    # In a body, Apprise makes a Slack mention even of "!channel>".
    agent = as_text(ask.agent or "").replace("<", "‹").replace(">", "›")
    words = say("notice.from", agent=agent) if agent else say("notice.waiting")
    return "\n".join(filter(None, [words.text(ask.locale), link]))


def as_text(text: str) -> str:
    """One line that looks the same, and in which no service finds a mention or a hidden link."""
    return _MARKUP.sub(_WORD_JOINER, one_line(" ".join(text.split())))

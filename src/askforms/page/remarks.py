"""A tutor's remark, for the page."""

from html import escape
from typing import Any

from askforms.core.messages.locales import speaking
from askforms.page.view import sendable
from askforms.pending import Pending


def remark_view(pending: Pending) -> dict[str, Any]:
    """The key `remark` of a view or a state, for an open ask that has a tutor."""
    if pending.tutor is None or pending.status != "open":
        return {}
    from askforms.core.render.markdown import render_markdown

    with speaking(pending.ask.locale):
        remark = pending.tutor.remark()._asdict()
        text = remark.pop("text")
        return {"remark": sendable({**remark, "html": render_markdown(text) or escape(text)})}

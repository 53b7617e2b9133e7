"""From a form and its data to its page."""

import dataclasses
from collections.abc import Sequence

from askforms.authoring.deferring import with_notes
from askforms.authoring.definition import Definition
from askforms.core import Ask, DataError
from askforms.core.messages.locales import find_locale, speaking
from askforms.handover.html.document import page_of
from askforms.handover.subject import with_data, without_files
from askforms.opening import open_ask


def to_html(definition: Definition, data: object, roots: Sequence[str]) -> str:
    """With the files of the first of `roots` that has them all. An example's may be absent."""
    ask = _ask(definition, data, roots)
    try:
        return page_of(ask)
    finally:
        ask.discard()


def _ask(definition: Definition, data: object, roots: Sequence[str]) -> Ask:
    with speaking(find_locale(None)):
        compiled = with_data(definition, data)
    own = compiled.definition
    if own.live:
        content = {**own.content, "layout": with_notes(own.content["layout"], own.live)}
        still = dataclasses.replace(own, content=content, live={})
        compiled = dataclasses.replace(compiled, definition=still)
    for root in roots:
        try:
            return open_ask(compiled, root=root).ask
        except DataError:
            if data is not None and root == roots[-1]:
                raise
    return without_files(compiled)

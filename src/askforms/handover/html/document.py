"""The one file."""

import base64
import hashlib
import json
import re
from html import escape

from askforms.core import Ask
from askforms.core.render.escape import one_line
from askforms.handover.html.recording import recording_of
from askforms.page.bundle import STATIC


def page_of(ask: Ask) -> str:
    """It is all ASCII, so it can be saved in any encoding."""
    # In a script, only these can end the element or change how its end is found.
    script = re.sub(r"<(?=/script|!--)", r"\\x3c", (STATIC / "static.js").read_text("utf-8"))
    script = re.sub(r"[^\0-\x7f]", lambda found: json.dumps(found[0])[1:-1], script.strip())
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}' blob: 'wasm-unsafe-eval'; "
        "style-src 'unsafe-inline'; img-src blob: data:; media-src blob:; font-src blob: data:; "
        "base-uri 'none'; form-action 'none'"
    )
    recording = json.dumps(recording_of(ask), separators=(",", ":")).replace("<", "\\u003c")
    title = escape(one_line(ask.title)).encode("ascii", "xmlcharrefreplace").decode()
    return f"""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title} (preview)</title>
<noscript>This preview of a form needs JavaScript. Open the file in a browser.</noscript>
<script type="application/json" id="recording">{recording}</script>
<script type="module">{script}</script>
</html>
"""

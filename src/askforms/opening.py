"""Turn what a caller passes into an open ask: gate 1, then gate 2."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from askforms.checking import Check
from askforms.core import prepare
from askforms.form import Form
from askforms.pending import Pending

FormLike = Form | Mapping[str, Any] | str | os.PathLike[str]


def open_ask(
    form: FormLike | type,
    data: object = None,
    *,
    title: str | None = None,
    agent: str | None = None,
    check: Check | None = None,
    root: str | os.PathLike[str] | None = None,
) -> Pending:
    """Check the form and its data, and snapshot its files. Whoever waits discards the snapshot."""
    if isinstance(form, str | os.PathLike):
        form = Form.load(form)
    elif not isinstance(form, Form):
        form = Form(form)
    roots = [Path.cwd() if root is None else Path(root)]
    ask = prepare(form.to_dict(), data, id=form.id, roots=roots, title=title, agent=agent)
    return Pending(ask, check=check)

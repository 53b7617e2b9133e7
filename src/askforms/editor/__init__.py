"""The live form editor."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from askforms.form import Form

if TYPE_CHECKING:
    from askforms.editor.widget import Playground

__all__ = ["playground"]


def playground(
    form: Form | Mapping[str, Any] | str | os.PathLike[str] | None = None,
) -> "Playground":
    """An editor with the working form beside it. Leave it as the value of a notebook cell.

    `form` is a `Form`, a definition as a dict, or the path of a JSON or YAML file. It may be
    broken, and the file need not exist yet. The editor's `text` can be read and set, and its
    `form` is that text as a `Form`, or raises `FormError`.

    >>> editor = playground()
    >>> editor.text = editor.text.replace("Apply this change?", "Merge it?")
    >>> editor.form.to_dict()["title"]
    'Merge it?'
    >>> editor.close()
    """
    from askforms.editor.widget import Playground

    return Playground(form)

"""The live form editor."""

from typing import TYPE_CHECKING

from askforms.opening import FormLike, ModelLike

if TYPE_CHECKING:
    from askforms.editor.widget import Playground

__all__ = ["playground"]


def playground(form: FormLike | ModelLike | None = None, data: object = None) -> "Playground":
    """An editor with the working form beside it. Leave it as the value of a notebook cell.

    `form` and `data` are whatever `ask` takes, and the data becomes the form's example. A dict or
    a file may be broken, and the file need not exist yet. The editor's `text` can be read and set,
    and its `form` is that text as a `Form`, or raises `FormError`.

    >>> editor = playground()
    >>> editor.text = editor.text.replace("Apply this change?", "Merge it?")
    >>> editor.form.to_dict()["title"]
    'Merge it?'
    >>> editor.close()
    """
    from askforms.editor.widget import Playground

    return Playground(form, data)

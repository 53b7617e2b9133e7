"""`confirm`, `choose`, `rank` and `review`: the commonest asks, in one call each."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar, Unpack, overload

from askforms.asking import AskOptions, ask
from askforms.authoring.builders.choices import Tone
from askforms.authoring.definition import Compiled
from askforms.authoring.source import Labels, compiled_by
from askforms.shortcuts import forms

T = TypeVar("T")


def confirm(question: str, *, default: bool = False, **options: Unpack[AskOptions]) -> bool:
    """Ask for a yes or a no. Neither is preselected.

    `default` is only the automatic answer, for `unattended="auto"`.

    >>> from askforms import testing
    >>> with testing.answering("yes"):
    ...     confirm("Delete 3 old checkpoints?")
    True
    """
    return bool(_ask(forms.confirm, options, question, default=default))


@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[False] = False,
    default: T | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> T: ...
@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[True],
    default: Iterable[T] | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]: ...
def choose(
    question: str,
    options: Iterable[Any],
    *,
    many: bool = False,
    default: Any = None,
    label: Callable[[Any], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> Any:
    """Ask for one of `options`, and return that very object. With `many=True`, a list of them.

    Figures and images are shown as a gallery, and rows as a table. Of a mapping the key comes
    back, and of a DataFrame the row, or a frame of rows. `label` says what to call an option.

    >>> from askforms import testing
    >>> with testing.answering("16"):
    ...     choose("Which batch size?", [8, 16, 32])
    16
    """
    return _ask(
        forms.choose,
        keywords,
        question,
        options=options,
        many=many,
        default=default,
        label=_noting(label),
    )


def rank(
    question: str,
    options: Iterable[T],
    *,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]:
    """Ask for `options` to be put in order, and return them so. A DataFrame comes back as one.

    >>> from askforms import testing
    >>> with testing.answering("cost, quality"):
    ...     rank("What matters most?", ["speed", "cost", "quality"])
    ['cost', 'quality', 'speed']
    """
    ranked: list[T] = _ask(forms.rank, keywords, question, options=options, label=_noting(label))
    return ranked


def review(
    question: str,
    rows: Iterable[Any],
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    default: object = None,
    notes: bool = True,
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    tones: Mapping[Any, Tone] | None = None,
    into: tuple[str, str] = ("verdict", "note"),
    **options: Unpack[AskOptions],
) -> Any:
    """Ask for a verdict on each row, and return the verdicts in the order of the rows.

    A DataFrame comes back as a copy with the columns `into` added, whatever its index. Other rows
    give a list of `{"id", "verdict", "note"}`. The rest is as for `ui.review_list`.

    >>> from askforms import testing
    >>> with testing.answering("a:keep, b:drop:a duplicate"):
    ...     review("Keep these?", {"a": "Roof", "b": "Roof"}, verdicts=["keep", "drop"])[1]
    {'id': 'b', 'verdict': 'drop', 'note': 'a duplicate'}
    """
    try:
        return _ask(
            forms.review,
            options,
            question,
            rows=rows,
            verdicts=verdicts,
            default=default,
            notes=notes,
            title_key=title_key,
            body_key=body_key,
            meta_key=meta_key,
            tones=tones,
            into=into,
        )
    except forms.NothingToAsk as nothing:
        return nothing.result


def _ask(
    form: Callable[..., Compiled], keywords: AskOptions, question: str, /, **arguments: Any
) -> Any:
    if strangers := keywords.keys() - AskOptions.__annotations__.keys():
        raise TypeError(f"{form.__name__}() got an unexpected keyword argument {min(strangers)!r}")
    titled = bool(keywords.get("title"))
    return ask(compiled_by(form, question, titled, **arguments), **keywords)


def _noting(label: Callable[[Any], str] | None) -> Labels | None:
    return None if label is None else Labels(label)

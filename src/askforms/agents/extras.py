"""Name the extra to install when an adapter's framework is missing."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wrap the imports of the framework that `askforms[extra]` installs."""
    try:
        yield
    except ImportError as error:
        raise type(error)(
            f'This adapter needs its framework ({error}). Run: pip install "askforms[{extra}]"',
            name=error.name,
        ) from error

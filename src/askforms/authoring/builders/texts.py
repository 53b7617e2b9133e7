"""An argument that is a text, or a file that a `ui` function reads on the spot."""

import os
from collections.abc import Callable
from pathlib import Path

from askforms.authoring.items import Call
from askforms.authoring.values.foreign import type_name
from askforms.core import DataError, Problem
from askforms.core.files.decoding import Decoded, decode
from askforms.core.limits import MAX_TEXT_FILE_BYTES, limit_text


def read_text(
    call: Call, argument: str, value: object, decoder: Callable[[bytes], Decoded] = decode
) -> Decoded:
    if isinstance(value, str):
        return Decoded(value)
    decoded = decoder(read_content(call, argument, value))
    if decoded.is_binary:
        raise bad_data(call, f"{argument} is not text")
    return decoded


def read_content(call: Call, argument: str, value: object) -> bytes:
    if not isinstance(value, os.PathLike | bytes):
        raise not_text(call, argument, value)
    try:
        if isinstance(value, bytes):
            content = value
        elif not Path(value).is_file():
            raise bad_data(call, f"{argument} names {os.fspath(value)!r}, which is not a file")
        else:
            with Path(value).open("rb") as file:
                content = file.read(MAX_TEXT_FILE_BYTES + 1)
    except OSError as error:
        raise bad_data(call, f"{argument} cannot be read: {error}") from None
    if len(content) > MAX_TEXT_FILE_BYTES:
        raise bad_data(call, f"{argument} is over the limit of {limit_text(MAX_TEXT_FILE_BYTES)}")
    return content


def not_text(call: Call, argument: str, value: object) -> DataError:
    return bad_data(call, f"{argument} has the type {type_name(value)}. Give text, a Path or bytes")


def bad_data(call: Call, message: str) -> DataError:
    return DataError([Problem(str(call), "type", f"{call}: {message}")])

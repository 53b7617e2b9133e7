"""What the kinds of answer share that correct a text of the data, or one of its files."""

from dataclasses import replace
from functools import cached_property

from askforms.core.errors import Problem
from askforms.core.files.decoding import Decoded, decode_whole
from askforms.core.limits import MAX_ANSWER_BYTES, limit_text
from askforms.core.schema.paths import resolve_path
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import setting

#: The keys whose paths lead to texts.
TEXT_PATHS = ("bind", "before", "after")


class Correction(Input):
    """An answer that is made from the texts at the item's paths."""

    mono = True
    lines_shown = 12

    @cached_property
    def _files(self) -> dict[str, Decoded | None]:
        """By key. `None` where the ask has no copy of the file."""
        files: dict[str, Decoded | None] = {}
        for key in TEXT_PATHS:
            if self.contents and self.contents.is_file(path := self.item.get(key)):
                content = self.contents.read(resolve_path(path, self.data))
                files[key] = None if content is None else decode_whole(content)
        return files

    def text_at(self, key: str) -> str | None:
        if key in self._files:
            return file.text if (file := self._files[key]) else None
        text = resolve_path(self.item.get(key), self.data)
        return text if isinstance(text, str) else None

    @property
    def help(self) -> str:
        """Its hint, and a word on any file that is not Unicode."""
        own = setting(self.item, "help", setting(self.schema, "description", ""))
        notices = (file.notice for file in self._files.values() if file)
        return " ".join(dict.fromkeys(filter(None, [own, *notices])))

    def prompt_field(self) -> PromptField:
        # The widget shows what it starts from, as it is.
        return replace(super().prompt_field(), default=None, help=self.help)

    def start_problems(self) -> list[Problem]:
        for key, file in self._files.items():
            if file and file.is_binary:
                return self._refusal("type", f'the file that "{key}" leads to is not text')
        if self._files and self.least_size() > MAX_ANSWER_BYTES:
            limit = limit_text(MAX_ANSWER_BYTES)
            return self._refusal("too-big", f"its answer would be over the limit of {limit}")
        return []

    def _refusal(self, code: str, reason: str) -> list[Problem]:
        return [Problem.at(("answer", self.field), code, f": {reason}.")]

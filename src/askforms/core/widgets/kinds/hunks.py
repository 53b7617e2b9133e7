"""The kind of answer that accepts or rejects each hunk of a patch, and comments on its lines."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from askforms.core.errors import Problem
from askforms.core.messages.message import Message, say, some
from askforms.core.patches.changes import tally
from askforms.core.patches.diffing import unified_diff
from askforms.core.patches.naming import hunk_name
from askforms.core.patches.patch import File, Hunk, HunkId, clashes, write_patch
from askforms.core.patches.reading import PatchError, read_patch
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.safe_copy import json_size
from askforms.core.values.text import trim
from askforms.core.widgets.fields import PromptField, RowItem
from askforms.core.widgets.kinds.base import Namer, Parts
from askforms.core.widgets.kinds.correction import TEXT_PATHS, Correction
from askforms.core.widgets.kinds.reviewed import SCHEMA, VERDICTS, Review, Reviewed
from askforms.core.widgets.matching import refusal
from askforms.core.widgets.rows import setting
from askforms.core.widgets.tokens import filled_pieces, token

#: What the file is called in a patch that names none.
UNNAMED = "text"


class Hunks(Correction):
    """`{patch, hunks, comments}`. The patch is always made here, from the verdicts."""

    @cached_property
    def _read(self) -> tuple[File, ...] | PatchError:
        patch, before, after = (self.text_at(key) or "" for key in TEXT_PATHS)
        try:
            text = patch if "bind" in self.item else unified_diff(before, after)
            return read_patch(text, setting(self.item, "name", UNNAMED))
        except PatchError as error:
            return error

    @cached_property
    def reviewed(self) -> Reviewed:
        return Reviewed(() if isinstance(self._read, PatchError) else self._read)

    def start_problems(self) -> list[Problem]:
        if (problems := super().start_problems()) or not isinstance(self._read, PatchError):
            return problems
        return self._refusal("unanswerable", f"the patch {self._read}")

    def default(self) -> Any:
        verdict, hunks = self.item.get("default"), self.reviewed.hunks
        if hunks and verdict is None:
            return None
        return self.cleaned(self.reviewed.value_of(Review(dict.fromkeys(hunks, verdict or ""), {})))

    def untouched(self) -> Any:
        """With no verdict, so that gate 3 names the hunks that need one."""
        return self.default() or ({} if self.required else None)

    def least_size(self) -> int:
        """With every hunk accepted, since a remembered answer passes gate 3 with its patch."""
        everything = Review(dict.fromkeys(self.reviewed.hunks, VERDICTS[0]), {})
        return json_size(self.cleaned(self.reviewed.value_of(everything)))

    def cleaned(self, value: Any) -> Any:
        if type(value) is not dict or find_faults(SCHEMA, value):
            return value
        reviewed = self.reviewed
        hunks = sorted(
            value.get("hunks") or [], key=lambda h: reviewed.places.get((h["file"], h["index"]), -1)
        )
        accepted = {(h["file"], h["index"]) for h in hunks if h["verdict"] == VERDICTS[0]}
        return {
            "patch": write_patch(reviewed.files, accepted),
            "hunks": hunks,
            "comments": [one for one in value.get("comments") or [] if trim(one.get("text") or "")],
        }

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        if earlier:
            return
        if malformed := find_faults(SCHEMA, value):
            yield from (f._replace(location=(self.field, *f.location)) for f in malformed)
            return
        for at, code, wording in self._mismatches(value):
            yield Fault((self.field, *at), code, self.schema, value, wording=wording)

    def _mismatches(self, value: Any) -> Iterator[tuple[tuple[str | int, ...], str, Message]]:
        reviewed = self.reviewed
        verdicts: dict[HunkId, str] = {}
        for n, one in enumerate(value["hunks"]):
            name = (one["file"], one["index"])
            if name not in reviewed.hunks:
                yield ("hunks", n), "enum", say("diff.no-hunk", file=name[0], index=name[1])
            elif name in verdicts:
                yield ("hunks", n), "unique", say("diff.twice", hunk=self._name(name))
            verdicts[name] = one["verdict"]
        if left := [name for name in reviewed.hunks if name not in verdicts]:
            named = some(map(self._name, left), len(left), limit=4)
            yield (), "incomplete", say("diff.undecided", hunks=named)
        else:
            accepted = {name for name, verdict in verdicts.items() if verdict == VERDICTS[0]}
            for file, other in clashes(reviewed.files, accepted):
                yield (), "conflict", say("diff.clash", file=file.name, other=other.old)
        for n, one in enumerate(value["comments"]):
            file, line, side = one["file"], one["line"], one["side"]
            if reviewed.spot(file, side, line) is None:
                yield ("comments", n), "enum", say("diff.no-line", file=file, line=line, side=side)

    def _name(self, name: HunkId) -> Message:
        return hunk_name(*self.reviewed.hunks[name])

    @property
    def request(self) -> str:
        return "hunks"

    def to_page(self, value: Any) -> Any:
        return None if value is None else self.reviewed.held(self.reviewed.review_of(value))

    def from_page(self, sent: Any) -> Any:
        if not (isinstance(sent, dict) and isinstance(held := sent.get("held"), dict)):
            return sent
        return self.reviewed.value_of(self.reviewed.review_held(held))

    def has_part(self, path: tuple[str, ...]) -> bool:
        return not path or (len(path) == 1 and self.reviewed.has_key(path[0]))

    def to_parts(self, held: Any) -> Parts:
        entries = held if isinstance(held, dict) else {}
        return {(): True if entries else None} | {(key,): one for key, one in entries.items()}

    def from_parts(self, parts: Parts) -> Any:
        review = self.reviewed.review_held({path[0]: one for path, one in parts.items() if path})
        return self.reviewed.value_of(review) if any(review) else None

    def prompt_field(self) -> PromptField:
        hunks = tuple(RowItem(str(index), file) for file, index in self.reviewed.hunks)
        return replace(super().prompt_field(), items=hunks, verdicts=VERDICTS)

    @classmethod
    def expected(cls, field: PromptField) -> str:
        return f"accept/reject, once for all or for each of {len(field.items or ())} hunks"

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        if trim(text).startswith("{"):
            return super().parse(field, text)
        hunks = field.items or ()
        typed = [token(piece).lower() for piece in filled_pieces(text, ",")]
        if not set(typed) <= set(VERDICTS) or len(typed) not in (1, len(hunks)):
            raise refusal(field, "enum", say("diff.typed", count=len(hunks)))
        verdicts = zip(hunks, typed * len(hunks), strict=False)
        return {"hunks": [{"file": h.label, "index": int(h.id), "verdict": v} for h, v in verdicts]}

    def describe(self, value: Any, name: Namer) -> list[str]:
        """The counts, the comments, and then each hunk with its changed lines."""
        if not (hunks := self.reviewed.hunks):
            return [say("diff.none").text()]
        verdicts = self.reviewed.review_of(value).verdicts
        taken = [hunks[one][1] for one, verdict in verdicts.items() if verdict == VERDICTS[0]]
        counts = tally([line for hunk in taken for line in hunk.lines])
        lines = [say("diff.accepted", count=len(taken), total=len(hunks), **counts).text()]
        for one in value["comments"]:
            where = {key: one[key] for key in ("file", "line", "text")}
            lines.append(say(f"diff.comment.{one['side']}", **where).text())
        for one, verdict in verdicts.items():
            lines += [say(f"diff.{verdict}", hunk=self._name(one)).text(), *_changes(hunks[one][1])]
        return lines


def _changes(hunk: Hunk) -> list[str]:
    return [f"  {line}" for line in hunk.lines if line[0] in "+-"]

"""Go through a patch hunk by hunk, with the keys of `git add -p`."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from typing import Any

from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.messages.typed_words import own_yes_or_no
from askforms.core.patches.naming import title
from askforms.core.patches.patch import HunkId
from askforms.core.render.escape import one_line
from askforms.core.widgets.kinds.hunks import Hunks
from askforms.core.widgets.kinds.reviewed import VERDICTS
from askforms.surfaces.terminal.commands import SKIP, Back, Command, Reader
from askforms.surfaces.terminal.console import Console

SIGN_STYLES = {"+": "good", "-": "bad", "@": "mark", "\\": "aside"}

_ACCEPT, _REJECT = VERDICTS
_WORDS = dict.fromkeys(("y", "yes", _ACCEPT), _ACCEPT) | dict.fromkeys(
    ("n", "no", _REJECT), _REJECT
)
_COMMENT = re.compile(r"c\s+([-+]?)([0-9]{1,10})(?:\s+(.*))?", re.DOTALL | re.IGNORECASE)


class HunkReview:
    """One patch. `on_progress` gets the review so far, after each step."""

    def __init__(
        self, entry: Hunks, console: Console, reader: Reader, on_progress: Callable[[Any], None]
    ) -> None:
        self._entry, self._console, self._reader = entry, console, reader
        self._on_progress = on_progress
        self._patch = entry.reviewed
        self._ids = list(self._patch.hunks)
        self._review = self._patch.review_of(entry.default())
        #: The hunks that the person has decided, as against those that have a default.
        self._decided: set[HunkId] = set()
        self._offered = {
            ":rest [VERDICT]": say("diff.command.rest"),
            ":hunk NUMBER": say("diff.command.hunk"),
        } | ({} if entry.required else SKIP)

    def ask(self, earlier: Mapping[str, Any]) -> dict[str, Any] | None:
        """The review, or `None` if skipped. A half-done `earlier` one is carried on."""
        if earlier.get(self._entry.field) is not None:
            start, self._review = self._review, self._patch.review_of(earlier[self._entry.field])
            self._decided = {
                name for name, _ in self._review.verdicts.items() - start.verdicts.items()
            }
        self._console.say(("aside", say("diff.advice" if self._ids else "diff.none").text()))
        if not self._ids:
            self._reader.read({}, say("diff.go-on").text())
        position = self._undecided() or 0
        while position < len(self._ids):
            try:
                following = self._ask_hunk(position)
            except Back:
                if position == 0:
                    raise
                following = position - 1
            if following is None:
                return None
            self._on_progress(self._patch.value_of(self._review))
            left = self._undecided() if following == len(self._ids) else None
            position = following if left is None else left
        return self._patch.value_of(self._review)

    def _ask_hunk(self, position: int) -> int | None:
        """Decide a hunk, and say which comes next."""
        self._show(position)
        name, rest = self._ids[position], self._ids[position:]
        current = self._review.verdicts.get(name)
        label = say(f"diff.prompt.{current or 'undecided'}").text()
        while True:
            typed = self._reader.read(self._offered, label)
            match typed if isinstance(typed, Command) else typed.strip().lower():
                case Command(":skip"):
                    return None
                case Command(":rest", word) if not word or word.lower() in _WORDS:
                    self._decide(rest if word else [], _WORDS.get(word.lower(), ""))
                    return len(self._ids)
                case Command(":hunk", number):
                    if number.isdecimal() and 1 <= int(number[:12]) <= len(self._ids):
                        return int(number[:12]) - 1
                    self._console.refuse(say("diff.which", total=len(self._ids)).text())
                case str(word) if (said := own_yes_or_no(word, spoken())) is not None:
                    self._decide([name], _ACCEPT if said else _REJECT)
                    return position + 1
                case str(word) if word in _WORDS or (current and not word):
                    self._decide([name], _WORDS.get(word, current or ""))
                    return position + 1
                case "a" | "d" as key:
                    same = list(takewhile(lambda other: other[0] == name[0], rest))
                    self._decide(same, _ACCEPT if key == "a" else _REJECT)
                    return position + len(same)
                case "q":
                    self._decide(rest, _REJECT)
                    return len(self._ids)
                case "?":
                    self._console.say(say("diff.keys").text())
                case _:
                    if isinstance(typed, str) and (found := _COMMENT.fullmatch(typed.strip())):
                        self._comment(name[0], *found.groups())
                    else:
                        self._console.refuse(say("diff.not-a-key").text())

    def _decide(self, names: Iterable[HunkId], verdict: str) -> None:
        for n, name in enumerate(names):
            if n == 0 or name not in self._decided:  # What is decided further down stands.
                self._review.verdicts[name] = verdict
                self._decided.add(name)

    def _comment(self, file: str, sign: str, number: str, text: str | None) -> None:
        side = "old" if sign == "-" else "new"
        if (spot := self._patch.spot(file, side, int(number))) is None:
            self._console.refuse(say("diff.no-line", file=file, line=int(number), side=side).text())
            return
        if text is None:
            typed = self._reader.read({}, say("diff.prompt.comment").text())
            text = typed if isinstance(typed, str) else ""
        self._review.comments.pop(spot, None)
        if text.strip():
            self._review.comments[spot] = text
        self._on_progress(self._patch.value_of(self._review))

    def _undecided(self) -> int | None:
        left = (n for n, name in enumerate(self._ids) if name not in self._review.verdicts)
        return next(left, None)

    def _show(self, position: int) -> None:
        file, hunk = self._patch.hunks[self._ids[position]]
        console, lines = self._console, list(hunk.numbered())
        console.say()
        console.say(
            ("mark", f"{position + 1}/{len(self._ids)} "), ("strong", one_line(title(file)))
        )
        if not lines:
            return
        console.say(("mark", hunk.header(hunk.new_offset)))
        width = len(str(max(hunk.old_offset, hunk.new_offset) + len(lines)))
        # Or a change of line endings alone would look like no change.
        is_mixed = len({line.text.endswith("\r") for line in lines if line.sign != "\\"}) > 1
        for sign, text, old, new in lines:
            console.say(
                ("aside", f"{old or '':>{width}} {new or '':>{width}} "),
                (SIGN_STYLES.get(sign, ""), sign + (text if is_mixed else text.removesuffix("\r"))),
            )
            spot = (file.name, "new", new) if new else (file.name, "old", old or 0)
            if comment := self._review.comments.get(spot):
                console.say(("warn", f"{'':>{2 * width + 2}}» {comment}"))

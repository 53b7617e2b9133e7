"""The dialogue: show what there is to see, ask field by field, submit, and mend what is refused."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from askforms.core import (
    AnswerError,
    Ask,
    Problem,
    PromptField,
    field_of,
    is_input,
    prompt_fields,
    walk,
    when_holds,
)
from askforms.core.gates.answer_check import location_of
from askforms.core.messages.hints import as_sentences
from askforms.core.messages.message import Message, say
from askforms.core.render.escape import escape_controls, one_line
from askforms.core.widgets.inputs import settle
from askforms.core.widgets.kinds.hunks import Hunks
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.core.widgets.kinds.source import Source
from askforms.core.widgets.kinds.table import TableChanges
from askforms.core.widgets.regions.base import Regions
from askforms.core.widgets.scopes.drafts import DraftedEntries
from askforms.core.widgets.scopes.entries import Inputs
from askforms.errors import AskTimeout, Dismissed, NobodyThere, away_from_kernel, nobody_there
from askforms.live.pending import LivePending
from askforms.page.receipt.endings import where_given
from askforms.pending import Pending
from askforms.surfaces.terminal import turns
from askforms.surfaces.terminal.commands import Back, Command, Reader, Series
from askforms.surfaces.terminal.console import Console, Interrupted, Settled
from askforms.surfaces.terminal.displays import display
from askforms.surfaces.terminal.entries import EntryMenu, with_its_entry
from askforms.surfaces.terminal.following import Following
from askforms.surfaces.terminal.hunks import HunkReview
from askforms.surfaces.terminal.marking import Marking
from askforms.surfaces.terminal.question import ask_field, field_problems
from askforms.surfaces.terminal.review import Review
from askforms.surfaces.terminal.source import ask_source
from askforms.surfaces.terminal.steps import Steps
from askforms.surfaces.terminal.table import TableDialogue
from askforms.tutoring import TRY_AGAIN

_MOST_REFUSALS = 3
_ENDINGS = {AskTimeout: "timeout", Dismissed: "cancelled", NobodyThere: "no-input"}


class Dialogue:
    """One ask, put to the person at a console."""

    def __init__(
        self,
        pending: Pending,
        console: Console,
        scope: Ask | None = None,
        series: Series | None = None,
    ) -> None:
        self._pending, self._ask, self._console = pending, scope or pending.ask, console
        self._reader, self._series = Reader(pending, console, series), series
        self._steps = Steps(console, self._reader)
        is_live = scope is None and isinstance(pending, LivePending)
        self._following = Following(cast(LivePending, pending), console) if is_live else None
        #: By their ids, the displays that have been printed.
        self._shown: dict[int, object] = {}
        self._take(self._ask)
        #: In the order asked. `None` is an optional field that was left unanswered.
        self._values: dict[str, Any] = {}
        #: What Enter keeps when a field is asked again.
        self._earlier = dict(pending.draft)
        #: The draft as this dialogue last saw or left it. A page in the inbox may change it too.
        self._shared = dict(pending.draft)

    def _take(self, ask: Ask) -> None:
        self._ask = ask
        self._fields = [replace(field, locale=ask.locale) for field in prompt_fields(ask)]
        self._unshown = [
            placed
            for placed in walk(ask.layout)
            if not is_input(placed.item) and id(placed.item) not in self._shown
        ]

    def hold(self) -> None:
        """Talk until the ask has settled."""
        try:
            self._console.drop_unread_keys()
            self._introduce()
            self._ask_until_accepted()
        except Settled:
            pass
        except EOFError:
            self._pending.reaches_nobody(nobody_there("input ended"))
        except Interrupted:
            turns.interrupt_all()
        self._conclude()

    def _ask_until_accepted(self) -> None:
        refusals = 0
        while self._pending.status == "open":
            with self._console.keys_unechoed():
                self._ask_fields()
            problems = self._pending.submit(self._values)
            if self._pending.status != "open":
                return
            self._console.drop_unread_keys()  # `check` may have taken a while
            self._console.say()
            if problems[0].code == TRY_AGAIN:
                self._try_again()
                continue
            self._console.say(("strong", say("terminal.problem").text()))
            self._console.refuse(
                *(with_its_entry(self._ask.inputs, location_of(self._ask, p), p) for p in problems)
            )
            # The asker's own check may refuse as often as it likes: that keeps a form open.
            refusals += any(problem.code not in ("check", "live") for problem in problems)
            if refusals == _MOST_REFUSALS:
                self._pending.close(AnswerError(problems))
            self._reopen(problems)

    def _try_again(self) -> None:
        assert self._pending.tutor is not None
        remark = self._pending.tutor.remark()
        self._console.say(("warn", remark.heading))
        if remark.text:
            self._console.say(escape_controls(remark.text))
        self._console.say(("aside", remark.note))
        # Or Enter would spend a try on the same answer.
        self._values, self._earlier = {}, {}

    def _ask_fields(self) -> None:
        answered = False
        while True:
            settle(self._ask.inputs, self._values)  # An answer that was changed may hide others.
            if self._following is not None:
                self._take(self._following.follow(self._values, self._earlier))
            visible = [field for field in self._fields if when_holds(field.when, self._values)]
            field = next((field for field in visible if field.field not in self._values), None)
            news = self._show_displays(field)
            earlier = visible[: visible.index(field)] if field else visible
            try:
                if field is None and self._has_steps():
                    if (name := self._steps.review(self._ask, self._values, self._how())) is None:
                        return
                    del self._values[name]
                elif field is None:
                    # A warning that the last answer brought up is no use once that is sent.
                    if news or not answered:
                        self._confirm()
                    return
                else:
                    self._steps.enter(self._ask, field.item, self._values)
                    number = 1 + len(earlier if self._has_steps() else self._values)
                    self._heading(field, number, len(visible))
                    self._catch_up()
                    self._values[field.field] = value = self._ask_for(field)
                    self._keep(field, value)
                    answered = True
            except Back:
                if earlier and self._has_steps():  # Later answers stand, as on a page.
                    del self._values[earlier[-1].field]
                else:
                    self._go_back()

    def _has_steps(self) -> bool:
        return self._steps.pages(self._ask).are_shown(self._values)

    def _go_back(self) -> None:
        if self._values:
            self._values.popitem()
        else:
            self._reader.leave(Command(":back", ""))

    def _ask_for_entries(self, entries: DraftedEntries, field: PromptField) -> Any:
        def fill(inputs: Inputs, values: dict[str, Any], on_change: Callable[[], None]) -> None:
            scope = self._ask.within(entries.layout, inputs)
            _EntryDialogue(self._pending, self._console, scope, values, on_change)._ask_fields()

        on_progress = partial(self._keep, field)
        return EntryMenu(entries, self._console, self._reader, fill, on_progress).ask(self._earlier)

    def _ask_for(self, field: PromptField) -> Any:
        entry, keep = self._ask.inputs[field.field], partial(self._keep, field)
        if entry.needs_kernel:  # It has come up in a live part.
            self._pending.give_up(away_from_kernel(self._ask))
            raise Settled
        if isinstance(entry, Source):
            judge = partial(field_problems, self._ask, field)
            return ask_source(entry, self._earlier, self._console, self._reader, keep, judge)
        if isinstance(entry, Hunks):
            return HunkReview(entry, self._console, self._reader, keep).ask(self._earlier)
        if isinstance(entry, Regions):
            return Marking(entry, field, self._console, self._reader, keep).ask(self._earlier)
        if isinstance(entry, TableChanges):
            return TableDialogue(entry, self._console, self._reader, keep).ask(self._earlier)
        if isinstance(entry, DraftedEntries):
            return self._ask_for_entries(entry, field)
        if not isinstance(entry, PerRow):
            marked = self._pending.tutor is not None  # where a slip would cost a try
            return ask_field(
                field, self._earlier, self._ask, self._console, self._reader, in_full=marked
            )
        review = Review(entry, field, self._ask, self._console, self._reader, keep)
        return review.ask(self._earlier)

    def _keep(self, field: PromptField, value: Any) -> None:
        self._earlier[field.field] = value
        self._pending.keep_draft(self._pending.draft | {field.field: value})
        self._shared[field.field] = self._pending.draft.get(field.field)

    def _catch_up(self) -> None:
        for name, value in self._pending.draft.items():
            if self._ask is self._pending.ask and self._shared.get(name, ...) != value:
                self._earlier[name] = self._shared[name] = value

    def _reopen(self, problems: Sequence[Problem]) -> None:
        """Take back the values from the first faulty field on, or with steps the faulty ones."""
        faulty = {field_of(self._ask, problem) for problem in problems}
        asked = list(self._values)
        first = next((n for n, name in enumerate(asked) if name in faulty), 0)
        for name in [n for n in asked if n in faulty] if self._has_steps() else asked[first:]:
            del self._values[name]

    def _show_displays(self, field: PromptField | None) -> bool:
        """Print the displays that have come due, up to the step of `field`. False if none has."""
        page_of = self._steps.pages(self._ask).of
        due = [
            placed
            for placed in self._unshown
            if when_holds(placed.when, self._values)
            and (field is None or page_of(placed.item) <= page_of(field.item))
        ]
        self._shown |= {id(placed.item): placed.item for placed in due}
        self._unshown = [placed for placed in self._unshown if id(placed.item) not in self._shown]
        blocks = [(one.item, lines) for one in due if (lines := display(self._ask, one.item))]
        for item, lines in blocks:
            self._steps.enter(self._ask, item, self._values)
            self._console.say()
            for line in lines:
                self._console.say(line)
        return bool(blocks)

    def _how(self) -> Message:
        """How to submit."""
        button, other = one_line(self._ask.submit or ""), ":next" if self._series else ":decline"
        key = "terminal.confirm.named" if button else "terminal.confirm"
        return say(key, button=button, other=other)

    def _confirm(self) -> None:
        self._console.say()
        self._console.say(("aside", as_sentences(self._how())))
        while self._reader.read({}) != "":
            self._console.refuse(self._how().text())

    def _introduce(self) -> None:
        ask, behind = self._ask, turns.waiting()
        agent = f" — {one_line(ask.agent)}" if ask.agent else ""
        self._console.say()
        self._console.say(("title", one_line(ask.title)), agent)
        advice = say("terminal.how.cancel" if self._pending.dismissable else "terminal.how")
        if (tutor := self._pending.tutor) is not None:
            advice = say("terminal.how.quiz")
            if note := tutor.remark().note:
                self._console.say(note)
        elif self._series is not None:
            self._console.say(one_line(self._series.progress))
            advice = say("terminal.how.series")
        waiting = say("terminal.waiting", count=behind) if behind else None
        self._console.say(("aside", as_sentences(advice, waiting)))

    def _heading(self, field: PromptField, number: int, total: int) -> None:
        self._console.say()
        if total > 1 or field.label != self._ask.title or not field.required:
            place = say("terminal.place", number=number, total=total).text()
            self._console.say(
                ("strong", one_line(field.label)),
                "" if field.required else f" {say('terminal.optional').text()}",
                ("aside", f" · {place}" if total > 1 else ""),
            )
        if field.help:
            self._console.say(field.help)

    def _conclude(self) -> None:
        pending = self._pending
        if self._series and (self._series.command or pending.answer is not None):
            return  # Its caller says what came of it.
        if pending.status == "open":
            return  # It waits on in the inbox.
        if pending.tutor is not None:
            return  # Its receipt follows.
        if pending.answer is None:
            ending = "declined" if pending.status == "declined" else "closed"
            endings = (text for kind, text in _ENDINGS.items() if isinstance(pending.error, kind))
            self._console.say(("warn", say(f"terminal.ended.{next(endings, ending)}").text()))
        elif pending.answer.source != "auto":
            self._console.say(("good", say("terminal.answered").text()))
        if (where := where_given(pending)) is not None:
            self._console.say(("aside", one_line(where.text())))


class _EntryDialogue(Dialogue):
    """The fields of one entry of a list. Each goes into `values` as it is given."""

    def __init__(
        self,
        pending: Pending,
        console: Console,
        scope: Ask,
        values: dict[str, Any],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(pending, console, scope)
        self._earlier, self._on_change = values, on_change

    def _keep(self, field: PromptField, value: Any) -> None:
        self._earlier[field.field] = value
        self._pending.has_hidden_entries |= field.secret and bool(value)
        self._on_change()

    def _go_back(self) -> None:
        if not self._values:
            raise Back
        super()._go_back()

    def _confirm(self) -> None:
        """Nothing is sent yet, and the list comes next."""

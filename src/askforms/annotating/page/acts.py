"""What the person does in a page. Each act is done once, however often it arrives."""

import collections
import math
import statistics
from collections.abc import Mapping
from typing import Any

from askforms.annotating.ledger import Mark
from askforms.annotating.page.cards import Cards
from askforms.annotating.run import Run, Turn
from askforms.core import Ask, Problem
from askforms.core.messages.message import say
from askforms.page.problems import placed_problems
from askforms.page.view import read_answer

#: The most items that one bulk label takes, and the longest note of a flag.
MOST_IN_BULK = 10_000
LONGEST_NOTE = 2000
_UNDO_STEPS = 10

_GONE = Problem.of((), "gone", say("labelling.gone"))

Result = dict[str, Any]


class Acts:
    def __init__(self, run: Run, cards: Cards) -> None:
        self.wants_to_finish = False
        #: For each bulk label, by position: the mark before, and the values that it got.
        self.undoable: collections.deque[dict[int, tuple[Mark | None, object]]]
        self.undoable = collections.deque(maxlen=_UNDO_STEPS)
        self._run, self._cards = run, cards
        self._times: collections.deque[float] = collections.deque(maxlen=30)
        #: By page: the number of its last act, and the results that it may not have heard.
        self._last: dict[int, int] = {}
        self._results: dict[int, dict[int, Result]] = {}

    @property
    def pace(self) -> float | None:
        """The seconds that an item takes lately. A median, since people take breaks."""
        return statistics.median(self._times) if len(self._times) >= 3 else None

    def take(self, page: int, acts: list[Any]) -> dict[int, Result]:
        """A page sends, in order, all its acts whose results it lacks."""
        numbered = {
            a["number"]: a for a in acts if type(a) is dict and type(a.get("number")) is int
        }
        results = self._results.setdefault(page, {})
        for number in [n for n in results if numbered and n < min(numbered)]:
            del results[number]
        for number, act in numbered.items():
            if number > self._last.get(page, 0):
                self._last[page], results[number] = number, self._do(act)
        return {number: results.get(number, {}) for number in numbered}

    def _do(self, act: Mapping[str, Any]) -> Result:
        known = range(len(self._run.items))
        match act:
            case {"kind": "answer", "position": int(at), "serial": int(serial), "values": values}:
                return self._answer(at, serial, values, _seconds(act))
            case {"kind": "skip", "position": int(at)} if at in known:
                self._run.skip(at, _seconds(act))
            case {"kind": "flag", "position": int(at), "note": str() | None as note} if at in known:
                self._run.flag(at, note and note[:LONGEST_NOTE])
            case {"kind": "bulk", "positions": list(listed), "values": dict(values)}:
                positions = {at for at in listed[:MOST_IN_BULK] if type(at) is int and at in known}
                return self._bulk(sorted(positions), values)
            case {"kind": "undo"} if self.undoable:
                return self._undo()
            case {"kind": "finish"}:
                self.wants_to_finish = True
        return {}

    def _answer(self, position: int, serial: int, sent: object, seconds: float) -> Result:
        card = self._cards.held(position, serial)
        if card is None or card.turn is None:
            return {"problems": placed_problems(Ask.from_dict({}), [_GONE])}
        ask, was_done = card.turn.form.ask, self._run.ledger.is_done(position)
        if problems := self._submit(card.turn, read_answer(ask, sent), seconds):
            return {"problems": placed_problems(ask, problems)}
        if not was_done:
            self._times.append(seconds)
        return {}

    def _submit(self, turn: Turn, fields: object, seconds: float | None) -> list[Problem]:
        pending = self._run.pending(turn)
        problems = pending.submit(fields)
        self._run.accept(turn, pending, seconds)
        if pending.error is not None:
            raise pending.error
        if not problems:
            self._cards.renew(turn.position)
        return problems

    def _bulk(self, positions: list[int], sent: dict[str, Any]) -> Result:
        """Other fields keep what the person gave them. They get no default, which nobody saw."""
        run, reasons = self._run, []
        step: dict[int, tuple[Mark | None, object]] = {}
        for position in positions:
            before, turn = run.ledger.latest(position), run.unseen(position)
            picked = read_answer(turn.form.ask, sent)
            assert isinstance(picked, dict)
            if problems := self._submit(turn, run.draft_for(turn) | picked, None):
                reasons.append(problems[0].text())
            else:
                step[position] = before, run.ledger.unsaved[position].values
        if step:
            self.undoable.append(step)
        return {"changed": len(step), "refused": len(reasons), "reason": next(iter(reasons), "")}

    def _undo(self) -> Result:
        """A label that the person has given since stays."""
        changed = 0
        for position, (before, given) in self.undoable.pop().items():
            if (now := self._run.ledger.latest(position)) is not None and now.values is given:
                self._run.restore(position, before, flag=now.record.flag)
                self._cards.renew(position)
                changed += 1
        return {"changed": changed}


def _seconds(act: Mapping[str, Any]) -> float:
    seconds = act.get("seconds")
    is_time = isinstance(seconds, int | float) and 0 <= seconds < math.inf
    return round(float(act["seconds"]), 2) if is_time else 0.0

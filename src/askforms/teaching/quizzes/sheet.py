"""A question on paper: blank, or marked. Only a question that is over shows its right answer."""

from askforms.core.messages.message import say
from askforms.errors import NobodyThere
from askforms.page.receipt.endings import ending_of
from askforms.page.receipt.in_full import displays_in_full, markdown_line
from askforms.page.receipt.lines import Line
from askforms.page.receipt.sheet import Ending, Sheet
from askforms.pending import Pending
from askforms.teaching.quizzes.tutor import QuestionTutor

_MARKS = {"one": "○ ", "several": "☐ ", "order": "↕ "}
_BLANK = "_" * 16


def question_sheet(pending: Pending, tutor: QuestionTutor, offered: list[str]) -> dict[str, str]:
    ask, progress, remark = pending.ask, tutor.progress, tutor.remark()
    if progress.is_over or pending.answer is not None:
        ending = Ending(remark.heading, remark.tone, remark.note)
    elif pending.error is None or isinstance(pending.error, NobodyThere):
        ending = Ending(say("quiz.question").text(), "info", remark.note)
    else:
        ending = ending_of(pending)
    chosen = _marked(tutor) if progress.answers or progress.is_over else []
    if not progress.is_over:
        mark = _MARKS.get(progress.question.marking.kind, "")
        blank = [mark + option for option in offered] or [_BLANK]
        label = say("quiz.options").text() if chosen else next(iter(ask.inputs.values())).label
        chosen = [Line(label, blank, prose=offered)] * bool(offered or not chosen) + chosen
    elif total := tutor.final_score():
        chosen.append(Line(say("quiz.score").text(), [total.text()]))
    sheet = Sheet(
        title=ask.title, agent=ask.agent, ending=ending, shown=displays_in_full(ask), chosen=chosen
    )
    return {"text/html": sheet.html(), "text/plain": sheet.text()}


def _marked(tutor: QuestionTutor) -> list[Line]:
    progress, lines = tutor.progress, []
    has_options = progress.question.marking.options is not None
    if progress.answers:
        given = tutor.lines_of(progress.answers[-1])
        lines.append(Line(say("quiz.answer").text(), given, prose=given * has_options))
        if feedback := tutor.feedback():
            lines.append(markdown_line(say("quiz.feedback").text(), feedback))
    if progress.is_over and not progress.correct and (right := tutor.right_answer()):
        lines.append(Line(say("quiz.right").text(), right, prose=right))
    if progress.is_over and (explain := progress.question.explain):
        lines.append(markdown_line(say("quiz.explanation").text(), explain))
    return lines

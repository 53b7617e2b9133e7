"""The rules that take formulas out of Markdown before it can read their stars and dashes."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from askforms.core.render.mathml import mathml
from askforms.core.values.clock import work_time
from askforms.core.values.formulas import MAX_FORMULA_CHARS, formula_at

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_CLOSING = {"$$": "$$", "\\[": "\\]"}


def maths_plugin(parser: "MarkdownIt") -> None:
    """A formula that cannot be drawn stays as it is written."""
    parser.inline.ruler.before("escape", "maths", _inline)
    parser.block.ruler.after("fence", "maths", _block, {"alt": ["paragraph", "list", "blockquote"]})
    parser.add_render_rule("maths", _render)


def _inline(state: "StateInline", silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    if formula := formula_at(state.src, state.pos, state.posMax):
        if not silent:
            token = state.push("maths", "math", 0)
            token.content, token.meta = formula.source, {"formula": formula}
        state.pos = formula.end
    elif state.src.startswith("$$", state.pos):  # Its second sign must not open a formula.
        state.pending += "" if silent else "$$"
        state.pos += 2
    else:
        return False
    return True


def _block(state: "StateBlock", first: int, end: int, silent: bool) -> bool:
    """A formula that has its lines to itself. One of them may well start with `-` or be `=`."""
    start = state.bMarks[first] + state.tShift[first]
    closing = _CLOSING.get(opening := state.src[start : start + 2])
    if closing is None or state.is_code_block(first):
        return False
    for last in range(first, end):
        line = state.src[state.bMarks[last] + state.tShift[last] : state.eMarks[last]]
        if state.eMarks[last] - start > MAX_FORMULA_CHARS:
            return False
        if line and state.sCount[last] < state.blkIndent:
            return False
        if closing in (line[2:] if last == first else line):
            break
        if last > first and line.startswith(opening):  # This keeps a run of them linear.
            return False
    else:
        return False
    text = state.getLines(first, last + 1, state.blkIndent, False).strip()
    if (formula := formula_at(text, 0)) is None or formula.end < len(text):
        return False
    if not silent:
        state.line = last + 1
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = text, []
        state.push("paragraph_close", "p", -1)
    return True


def _render(renderer: Any, tokens: Sequence["Token"], at: int, options: Any, env: Any) -> str:
    draw, in_time = env["draw"] or mathml, work_time() < env["deadline"]
    return (in_time and draw(tokens[at].meta["formula"])) or escape(tokens[at].content)

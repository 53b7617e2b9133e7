"""TeX as MathML that cannot run script, link, or hide a part of itself.

latex2mathml parses. It writes full MathML and does not escape text, while browsers draw only
MathML Core. So its tree is written out here, by a list of what is allowed.
"""

import re
import unicodedata
from functools import cache, lru_cache
from html import escape, unescape
from itertools import pairwise
from typing import TYPE_CHECKING

from askforms.core.render.escape import reveal
from askforms.core.values.formulas import Formula

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_DEPTH = 60

_TOKENS = {"mi", "mn", "mo", "mtext"}
_ROWS = {"mrow", "mstyle", "msqrt", "mspace", "menclose", "mtable", "mtr", "mtd"}
_ARITY = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "mover", "munder"], 2)
_ARITY |= {"msubsup": 3, "munderover": 3}
_FLAGS = ["accent", "displaystyle", "fence", "largeop", "movablelimits", "separator", "stretchy"]
_LENGTH = r"0|\d(\.\d+)?(em|ex)|\d\d?(\.\d+)?(pt|px|mm)|[0-3](\.\d+)?cm"
_KEPT = dict.fromkeys(_FLAGS, "true|false") | {"form": "prefix|postfix", "scriptlevel": "[0-2]"}
_KEPT |= dict.fromkeys(
    ["linethickness", "lspace", "rspace", "minsize", "maxsize", "width"], _LENGTH
)
# Shades that can be read in both themes. Any other colour might be the background's.
_COLOURS = {"red": "#e0474c", "blue": "#3b82f6", "green": "#2f9e55", "orange": "#d9730d"}
_COLOURS |= {"purple": "#a565e0", "magenta": "#d6409f", "teal": "#12a594", "gray": "#888"}
_STRIKE = "padding:.1em;background:linear-gradient(to {},#0000 44%,currentcolor 0 56%,#0000 0)"
_ENCLOSURES = {
    "box": "border:1px solid;padding:.2em",
    "top": "border-top:1px solid;padding-top:.1em",
    "updiagonalstrike": _STRIKE.format("bottom right"),
    "downdiagonalstrike": _STRIKE.format("top right"),
    "horizontalstrike": _STRIKE.format("bottom"),
}
_BEFORE_A_SIGN = set("([{⟨⌊⌈,;=≠≈<>≤≥→⇒+−±×·⋅/")
_SIDES = {
    "left": "text-align:left;justify-items:start",
    "right": "text-align:right;justify-items:end",
}

#: Everyday TeX that the parser reads wrongly, in words that it knows.
_REWRITES = [
    (r"(?<!\\)%", r"\\%"),  # in TeX it would hide the rest of the line
    (r"\\\\\[[\d.]+[a-z]{2}\]", r"\\\\"),
    (r"\\(begin|end)\{(?:aligned|align\*?)\}", r"\\\1{split}"),
    (r"\\(begin|end)\{(?:gathered|gather\*?)\}", r"\\\1{displaylines}"),
    (r"\\text(?=\{[^}]*(?<!\\)\$)", r"\\hbox"),
    (r"\\sqrt\s*(\d)", r"\\sqrt{\1}"),
    (r"\\not\s*=", r"\\neq "),
    (r"\\not\s*\\in\b", r"\\notin"),
    (r"\\(?:nonumber\b|notag\b|label\{[\w:.-]{,40}\})", ""),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{array}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{array}"),
    (r"\\arg\s*\\?(max|min)(?![A-Za-z])", r"\\operatorname{arg\1}"),
    (r"\\arg(?![A-Za-z])", r"\\operatorname{arg}"),
    (r"\\bm(?![A-Za-z])", r"\\boldsymbol"),
    (r"\\([RNZQC])(?![A-Za-z])", r"\\mathbb{\1}"),
    (r"\\mathrm\{([A-Za-z])\}", r"{\\mathrm \1}"),
    (r":=", r"\\coloneqq "),
    (r"\\tag\{", r"\\qquad\\tag{"),
]
# A macro can double its length at each step.
_UNSAFE = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|href|unicode)(?![A-Za-z])")


class _Unsupported(Exception):
    pass


def mathml(formula: Formula) -> str | None:
    """A `<math>` element, or `None` if the formula is broken or cannot be drawn faithfully."""
    return _convert(formula.tex, formula.display)


@lru_cache(maxsize=1024)
def _convert(tex: str, display: bool) -> str | None:
    from latex2mathml.converter import convert_to_element

    braces = re.sub(r"\\.", "", tex)
    if _UNSAFE.search(tex) or braces.count("{") != braces.count("}"):
        return None
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    if display:
        tex = re.sub(r"(\\(?:lim|max|min|sup|inf))(?=\s*_)", r"\1\\limits", tex)
    if "\\\\" in tex and not re.search(r"\\begin|\\substack", tex):
        tex = rf"\displaylines{{{tex}}}"
    try:
        root = convert_to_element(tex, display="block" if display else "inline")
        inner = _written(root[0], 0)
    except Exception:  # The parser has no base class of errors, and raises built-in ones too.
        return None
    return f"""<math dir="ltr"{' display="block"' * display}>{inner}</math>"""


def _written(element: "Element", depth: int) -> str:
    tag, given = element.tag, element.attrib
    known = tag in _TOKENS or tag in _ROWS or len(element) == _ARITY.get(tag)
    if not known or depth > MAX_DEPTH or "linebreak" in given:
        raise _Unsupported
    kept = {k: v for k, v in given.items() if k in _KEPT and re.fullmatch(_KEPT[k], v)}
    if tag == "mover" and element[1].text == "&#x02015;":  # \overline, which does not stretch
        return f'<mrow style="{_ENCLOSURES["top"]}">{_written(element[0], depth + 1)}</mrow>'
    if tag in ("mover", "munder", "munderover"):
        for label in element.findall("mpadded"):  # on an arrow
            label.tag, label.attrib = "mrow", {}
    if tag == "mtable":
        _rule_cells(element)
    if tag in _TOKENS and not len(element):
        tag, text = _token(element, kept)
        inner = escape(reveal(text))
    else:
        tag = "mrow" if tag in _TOKENS or tag == "menclose" else tag
        inner = _children(element, depth + 1)
    if tag == "mover" and element[1].tag == "mo":
        kept["accent"] = "true"
    if style := _style(element):
        kept["style"] = style
    attributes = "".join(f' {name}="{value}"' for name, value in kept.items())
    written = f"<{tag}{attributes}>{inner}</{tag}>"
    # Chromium spaces an upright letter as if it were an operator, unless it stands in a row.
    return f"<mrow>{written}</mrow>" if kept.get("mathvariant") else written


def _children(element: "Element", depth: int) -> str:
    """With a thin space around a function's name, as in `a sin x`."""
    if element.tag not in _ARITY:
        _space_operators(element)
    written = [_written(child, depth) for child in element]
    if element.tag not in _ARITY:
        for at, (left, right) in enumerate(pairwise(element)):
            if "mo" not in (left.tag, right.tag) and (_is_name(left) or _is_name(right)):
                written[at] += '<mspace width="0.167em"></mspace>'
    return "".join(written)


def _space_operators(row: "Element") -> None:
    """As TeX does. A browser goes only by an operator's place in its row, and writes `( - 2)`."""
    signs = [unescape(child.text or "") if child.tag == "mo" else "" for child in row]
    if row.tag == "mrow" and signs == [","]:  # a decimal comma, `3{,}14`
        row[0].attrib |= {"lspace": "0", "rspace": "0"}
    bars = 0
    for at, (left, right) in enumerate(pairwise(signs)):
        bars += left == "|"
        opens = bars % 2 == 1 if left == "|" else left in _BEFORE_A_SIGN
        if opens and right in ("−", "+", "±", "∓"):
            row[at + 1].set("form", "prefix")
        elif len(left) > 1 and left.isalpha() and right in ("(", "["):  # `max(a, b)`
            row[at].set("rspace", "0")


def _is_name(element: "Element") -> bool:
    base = element[0] if element.tag in ("msub", "msup", "msubsup") else element
    return base.tag == "mi" and re.fullmatch(r"[A-Za-z]{2,}", base.text or "") is not None


def _token(element: "Element", kept: dict[str, str]) -> tuple[str, str]:
    tag, raw = element.tag, element.text or ""
    if tag == "mtext":
        raw = re.sub(r"\\([%$&#_])", r"\1", raw)
    elif raw.startswith("\\") or raw in ("&", "}", "$"):  # an unknown command, or a stray sign
        raise _Unsupported
    text = re.sub(r"&#x([0-9A-F]{4,5});", lambda code: chr(int(code[1], 16)), raw)
    variant = element.get("mathvariant")
    if tag == "mi" and len(text) == 1:
        if text in ":;" or (unicodedata.category(text) == "Sm" and text not in "∞∂∇∅"):
            return "mo", text
        if variant == "normal" or (variant is None and "Α" <= text <= "Ω"):
            kept["mathvariant"] = "normal"
    if tag == "mo" and text in ("∞", "∂", "∇", "∅"):
        kept["mathvariant"] = "normal"
        return "mi", text
    if tag == "mo" and text in ("/", "|", "‖", ".") and "fence" not in kept:
        kept |= {"lspace": "0", "rspace": "0"}
    return tag, text.translate(_alphabet(variant)) if variant else text


@cache
def _alphabet(variant: str) -> dict[int, str]:
    """Unicode's letters for a style such as `bold`. MathML Core has no attribute for them."""
    style = variant.upper().replace("BOLD-", "BOLD ")
    names = "|".join([style, *["BLACK-LETTER"] * (style == "FRAKTUR")])
    pattern = re.compile(rf"(?:MATHEMATICAL )?(?:{names}) (?:CAPITAL|SMALL|DIGIT) \w+")
    letters = map(chr, [*range(0x2100, 0x2135), *range(0x1D400, 0x1D800)])
    return {
        ord(unicodedata.normalize("NFKC", letter)): letter
        for letter in letters
        if pattern.fullmatch(unicodedata.name(letter, ""))
    }


def _rule_cells(table: "Element") -> None:
    """Move a table's lines and spacing to its cells, where CSS can draw them."""
    across, down = (table.get(name, "").split() for name in ("rowlines", "columnlines"))
    for row_number, row in enumerate(table):
        for number, cell in enumerate(row):
            gap = "2em" if number and number % 2 == 0 else "0"  # between two aligned equations
            rules = [f"padding:.25em 0 .25em {gap}"] * (table.get("columnspacing") == "0em")
            if across[row_number : row_number + 1] in (["solid"], ["dashed"]):
                rules.append("border-bottom:1px solid")
            if down[number : number + 1] == ["solid"]:
                rules.append("border-right:1px solid")
            cell.set("rules", ";".join(rules))


def _style(element: "Element") -> str:
    rules = [element.get("rules"), _SIDES.get(element.get("columnalign", ""))]
    if colour := _COLOURS.get(element.get("mathcolor", "")):
        rules.append(f"color:{colour}")
    if element.tag == "menclose":
        rules.append(_ENCLOSURES[element.get("notation", "").split()[0]])
    return ";".join(filter(None, rules))

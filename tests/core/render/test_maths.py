import random
import re
from xml.etree import ElementTree

import pytest

from askforms import ui
from askforms.core.render.markdown import render_markdown
from askforms.core.render.mathml import mathml
from askforms.core.values.formulas import MAX_FORMULA_CHARS, Formula, cut_label, formulas_in
from askforms.opening import open_ask
from askforms.page.maths import MAX_FORMULAS, maths_view
from askforms.page.receipt import receipt
from askforms.page.view import build_view

NO_MATHS = [
    "$5 or $6",
    "$5-$10, $5/$6 or $5,$6",
    "US$5 and US$6",
    "5$ or 6$, 10$-20$",
    "$5 or 6$",
    "$.50-$.75",
    "$ 5 or $ 6",
    "$1.5M (was $2M)",
    "价格是$5，运费$6",
    "$, $$, $$$ or $$$$",
    "from $$ to $$",
    "$HOME/$USER and $A=$B",
    "${HOME}/${USER} ${a}${b} $(a)$(b)",
    "df$x + df$y",
    "Price ($), Tax ($)",
    "Revenue [$] / Cost [$]",
    "Price: $5, tax: 10%$",
    "$3/m^2-$4/m^2",
    "$5 for 2^10 tokens and US$6",
    "5 $ x 3 = 15 $",
    "$$ - Italian, $$ - Thai",
    "grep '^a$' f | grep '^b$'",
    "sed 's/$/x/; s/^y$/z/'",
    'echo "$foo" "$@"',
    "$_GET['a'].$_POST['b']",
    "$('#a').on($.noop)",
    "kill $$; echo $$",
    "echo $$ > pid; kill $$",
    r"\[2024-01-01\]",
    "costs $5, see `echo $`",
    r"\$x\$ and \$y$",
    r"as shown in \[1\], \[2, 3\] \[optional\] \(see the note\)",
]
MATHS = {
    "$a*b*c$": ["a*b*c"],
    "$5$ and $2x$": ["5", "2x"],
    "$5 gets $x_1$ or $x_2$": ["x_1", "x_2"],
    r"H$_2$O, m$^2$, the $n$th, 3$\times$3": ["_2", "^2", "n", r"\times"],
    "$ x $ and $ y = 2x + 1 $": ["x", "y = 2x + 1"],
    r"$5 mod 3$, $f''(x)$, $(a)'$, $\text{'a'}$": ["5 mod 3", "f''(x)", "(a)'", r"\text{'a'}"],
    "设$x$为": ["x"],
    r"$e^-$, $-$, $f(x) =$ and $\$5$": ["e^-", "-", "f(x) =", r"\$5"],
    r"$ \frac{1}{2} $": [r"\frac{1}{2}"],
    r"\( AB \) and \[ 42 \] and \[x\]": ["AB", "42", "x"],
    r"$$ F = ma $$ and $$\text{if $x$}$$": ["F = ma", r"\text{if $x$}"],
}


def drawn(tex, display=False):
    return mathml(Formula(tex, tex, display, 0))


def letters(tex):
    return "".join(ElementTree.fromstring(drawn(tex)).itertext())


@pytest.mark.parametrize("text", NO_MATHS)
def test_prices_variables_and_escaped_brackets_stay_text(text):
    assert list(formulas_in(text)) == []
    assert "<math" not in render_markdown(text)


@pytest.mark.parametrize(("text", "found"), MATHS.items())
def test_labels_and_markdown_find_the_same_formulas(text, found):
    assert [formula.tex for formula in formulas_in(text)] == found
    in_markdown = []
    render_markdown(text, draw=lambda formula: in_markdown.append(formula.tex))
    assert in_markdown == found


@pytest.mark.parametrize(
    "text",
    [
        "Then\n$$\na\n- b\n=\n\nc\n$$\nholds",
        "- so\n\n  \\[\n  a\n  - b\n  =\n  c\n  \\]",
        "> $$a\n> - b\n> = c$$",
        "| f |\n|---|\n| $a - b = c$ |",
        "[$a - b = c$](https://example.org)",
    ],
)
def test_markdown_does_not_read_the_lines_of_a_formula(text):
    [formula] = re.findall("<math.*</math>", render_markdown(text))
    assert "".join(ElementTree.fromstring(formula).itertext()) == "a−b=c"


def test_code_and_broken_formulas_are_shown_as_written():
    assert "<math" not in render_markdown("`$x$`\n\n```\n$$x$$\n```\n\n    $$x$$")
    assert render_markdown(r"$\oops*a*<b>$") == "<p>$\\oops*a*&lt;b&gt;$</p>\n"
    assert "Image not loaded: $x$" in render_markdown("![$x$](plot.png)")


@pytest.mark.parametrize(
    ("tex", "seen"),
    [
        (r"\mathbb{RN} \mathbf{ab} \boldsymbol{\theta} \mathcal{FL}", "ℝℕ𝐚𝐛𝜽ℱℒ"),
        (r"50% + x", "50%+x"),
        (r"\text{5 \% of <b>}", "5\xa0%\xa0of\xa0<b>"),
        (r"\text{if $x>0$}", "if\xa0x>0"),
        (r"a \not= b", "a≠b"),
        (r"\arg\max_x \bm{v} \in \R", "argmaxx𝒗∈ℝ"),
        (r"\begin{eqnarray}a&=&b\nonumber\\c&=&d\label{eq:d}\end{eqnarray}", "a=bc=d"),
        (r"a \xrightarrow{k} b", "a→kb"),
        (r"\begin{aligned}a&=b\\[2pt]c&=d\end{aligned}", "a=bc=d"),
        ("\\text{a\u202eb&#x202E;}", "a\\u202eb\\u202e"),
    ],
)
def test_formula_shows_the_right_signs(tex, seen):
    assert letters(tex) == seen


def test_structure_follows_tex():
    assert "<msqrt><mrow><mn>2</mn></mrow></msqrt><mn>3</mn>" in drawn(r"\sqrt23")
    assert drawn(r"a \\ b", True).count("<mtr>") == 2
    assert "<mi>sin</mi><mspace" in drawn(r"\sin x")
    assert '<mi mathvariant="normal">C</mi>' in drawn(r"\mathrm{C}")
    assert drawn("(-2) = -|-x|").count("prefix") == 3
    assert "prefix" not in drawn("(a) - |b| - c! - d")
    assert '<mo lspace="0" rspace="0">,</mo>' in drawn("3{,}14")
    assert "color" not in drawn(r"\color{white} x")
    assert "width" not in drawn(r"a \hspace{900em} b")


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{javascript:alert(1)}{x}",
        r"\phantom{not} safe",
        r"\llap{a}b",
        r"\newcommand{\a}{\a\a}\a",
        r"\frac{1",
        r"\frac{1}",
        "x^",
        "a & b",
        r"\unknown",
        "{" * 2000 + "x" + "}" * 2000,
    ],
    ids=lambda tex: tex[:20],
)
def test_what_links_hides_or_is_broken_is_not_drawn(tex):
    assert drawn(tex) is None


def test_any_tex_gives_only_mathml():
    pieces = [*"{}^_&x1<>\"' ", *["{", "}", "x"] * 3, "<img src=x>", "position:fixed", "\\\\"]
    commands = "text style class color colorbox frac sqrt left right hspace fbox mathbf tag rule"
    pieces += [f"\\{name}" for name in commands.split()]
    pieces += [f'\\{name}{{" onclick="a}}' for name in commands.split()]
    choose, count = random.Random(5).choices, 0
    for _ in range(2000):
        if html := drawn("".join(choose(pieces, k=4))):
            count += 1
            for element in ElementTree.fromstring(html).iter():
                assert element.tag.startswith("m")
                assert not re.search("onclick|fixed|class|href|src", str(element.attrib))
    assert count > 200


def test_limits_leave_the_rest_as_text():
    assert list(formulas_in("$" + "x" * MAX_FORMULA_CHARS + "$")) == []
    options = [f"${number}$" for number in range(MAX_FORMULAS + 1)]
    assert len(maths_view(options)["maths"]) == MAX_FORMULAS
    long = [f"${letter}{' ' * 3996}y$" for letter in "abcdefghijklmnopqrstuvwxyz"]
    assert len(maths_view(long)["maths"]) == 25


def test_long_label_is_not_cut_inside_a_formula():
    assert cut_label("Find $x^2 + y^2$ for the circle", 10) == "Find $x^2 + y^2$…"
    assert cut_label("Find the circle", 10) == "Find the …"


def test_receipt_draws_the_authors_formulas_but_not_data_or_what_was_typed():
    long = "word " * 54 + "$a + b + c + d + e + f$ and more"
    items = [ui.markdown(long), ui.code("$y^2$"), ui.text("note", label="$z^2$")]
    pending = open_ask(items, title="Check")
    assert [len(item.get("maths", ())) for item in build_view(pending.ask)["items"]] == [0, 0, 1]
    assert pending.submit({"note": "$w^2$"}) == []
    shown = receipt(pending)
    pending.ask.discard()
    assert re.findall(r"<mi>(\w)</mi>", shown["text/html"]) == [*"abcdefz"]
    assert "$z^2$" in shown["text/plain"]

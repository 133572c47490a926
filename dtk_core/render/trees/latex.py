"""Trees for LaTeX's forest package, and arcs for tikz-dependency."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import pairwise

from dtk_core.render.trees.arcs import arc_layout
from dtk_core.render.trees.tree_layout import Box, Looks, lay_out
from dtk_core.trees.dependencies.tokens import ROOT, Tokens
from dtk_core.trees.notations.latex_text import MATH_SIGNS
from dtk_core.trees.tree import Tree

ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "●": r"$\bullet$",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "[": "{[}",
        "]": "{]}",
        "−": "$-$",
        "′": r"$\prime$",
    }
    | {sign: f"$\\{name}$" for name, sign in MATH_SIGNS.items()}
)
LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)|(?<=')(?=')|(?<=[`!?‘])(?=[`‘])|(?<=’)(?=’)|(?<=–)(?=-)")
NOT_IN_PDFLATEX = re.compile("[^ -~\u00a0-\u017e‐‑–—‘’‚“”„†‡…‰‹›€™]|[ĦħĸĿŀŉŦŧ]")
ANY_CHARACTER = r"\providecommand{\anychar}[2]{\ifdefined\Umathchar#1\else\texttt{\scriptsize U+#2}\fi}"
"""XeLaTeX and LuaLaTeX print the character, and pdfLaTeX its number."""
_POINTS = 0.85
"""To a pixel of our SVG."""
FOREST_PACKAGE = r"\usepackage[linguistics]{forest}"
ARCS_PACKAGE = r"\usepackage{tikz-dependency}"


def latex_text(text: str) -> str:
    """The text, character for character. Control characters become spaces."""
    text = "".join(" " if unicodedata.category(one) in ("Cc", "Cs", "Zl", "Zp") else one for one in text)
    escaped = LIGATURE.sub(r"\\/", unicodedata.normalize("NFC", text).translate(ESCAPES))
    return NOT_IN_PDFLATEX.sub(lambda one: rf"\anychar{{{one[0]}}}{{{ord(one[0]):04X}}}", escaped)


def forest(tree: Tree, looks: Looks | None = None) -> str:
    """A `forest` environment with the words on one tier. Marked nodes are boxed."""
    lines = [r"\begin{forest}"]
    boxes = lay_out(tree, looks).boxes
    next_levels = [box.level for box in boxes[1:]] + [0]
    for box, next_level in zip(boxes, next_levels, strict=True):
        lines.append("  " * (box.level + 1) + "[" + _node(box) + "]" * (box.level + 1 - next_level))
    return headed([*lines, r"\end{forest}"], FOREST_PACKAGE)


def dependency(tokens: Tokens, with_arcs: bool = True, tones: Mapping[int, str] | None = None) -> str:
    """A `dependency` environment, spaced and layered as our SVG is. `tones` are colours that xcolor knows."""
    centres, levels = arc_layout(tokens)
    gaps = [rf" \&[{(after - before) * _POINTS:.0f}pt, between origins] " for before, after in pairwise(centres)]
    rows = [
        "".join(rf"\textit{{{_cell_text(token.form)}}}{gap}" for token, gap in zip(tokens, [*gaps, ""], strict=True)),
        r" \& ".join(rf"{{\scriptsize {_cell_text(token.shown_tag)}}}" for token in tokens),
    ]
    lines = [r"\begin{dependency}[edge slant=2pt, label style={font=\sffamily, scale=1.1}]", r"  \begin{deptext}"]
    lines += [rf"    {row} \\" for row in rows] + [r"  \end{deptext}"]
    for number, (token, level) in enumerate(zip(tokens, levels, strict=True) if with_arcs else (), 1):
        relation = latex_text(token.relation)
        tone = (tones or {}).get(number - 1)
        style = f", edge style={{{tone}, very thick}}" * bool(tone)
        if token.head == ROOT:
            lines.append(rf"  \deproot[edge height={3 * level + 2}ex{style}]{{{number}}}{{{relation}}}")
        elif token.head != number - 1:
            ends = f"{{{token.head + 1}}}{{{number}}}"
            lines.append(rf"  \depedge[edge height={3 * level}ex{style}]{ends}{{{relation}}}")
    return headed([*lines, r"\end{dependency}"], ARCS_PACKAGE)


def _cell_text(text: str) -> str:
    """In `deptext`, an escaped ampersand parts the columns."""
    return latex_text(text).replace(r"\&", r"\symbol{38}")


def headed(lines: list[str], package: str) -> str:
    """LaTeX to paste, whose first line names the packages."""
    needed = [ANY_CHARACTER + "%"] * any("\\anychar" in line for line in lines)
    return "\n".join([rf"% \usepackage[T1]{{fontenc}} {package}", *needed, *lines, ""])


def _node(box: Box) -> str:
    # The braces keep a comma or an equals sign in a label from being read as an option.
    content = "{" + r"\\".join("{" + latex_text(line) + "}" for line in (box.text, *box.look.lines)) + "}"
    look = box.look
    options = {
        "tier=word": box.is_word,
        r"font=\itshape": box.is_word,
        "draw, rounded corners": look.tone,
        "dashed": look.dashed,
        "edge={very thick}": look.edge,
    }
    return ", ".join([content, *(option for option, applies in options.items() if applies)])

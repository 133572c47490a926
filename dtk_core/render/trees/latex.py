"""Trees for LaTeX's forest package."""

import re
import unicodedata

from dtk_core.render.trees.tree_layout import Box, Looks, lay_out
from dtk_core.trees.notations.latex_text import MATH_SIGNS
from dtk_core.trees.tree import Tree

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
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
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)|(?<=')(?=')|(?<=[`!?‘])(?=[`‘])|(?<=’)(?=’)|(?<=–)(?=-)")
_NOT_IN_PDFLATEX = re.compile("[^ -~\u00a0-\u017e‐‑–—‘’‚“”„†‡…‰‹›€™]|[ĦħĸĿŀŉŦŧ]")
_ANY_CHARACTER = r"\providecommand{\anychar}[2]{\ifdefined\Umathchar#1\else\texttt{\scriptsize U+#2}\fi}"
"""XeLaTeX and LuaLaTeX print the character, and pdfLaTeX its number."""


def latex_text(text: str) -> str:
    """The text, character for character. Control characters become spaces."""
    text = "".join(" " if unicodedata.category(one) in ("Cc", "Cs", "Zl", "Zp") else one for one in text)
    escaped = _LIGATURE.sub(r"\\/", unicodedata.normalize("NFC", text).translate(_ESCAPES))
    return _NOT_IN_PDFLATEX.sub(lambda one: rf"\anychar{{{one[0]}}}{{{ord(one[0]):04X}}}", escaped)


def forest(tree: Tree, looks: Looks | None = None) -> str:
    """A `forest` environment with the words on one tier. Marked nodes are boxed."""
    lines = [r"% \usepackage[T1]{fontenc} \usepackage[linguistics]{forest}", r"\begin{forest}"]
    boxes = lay_out(tree, looks).boxes
    next_levels = [box.level for box in boxes[1:]] + [0]
    for box, next_level in zip(boxes, next_levels, strict=True):
        lines.append("  " * (box.level + 1) + "[" + _node(box) + "]" * (box.level + 1 - next_level))
    if any("\\anychar" in line for line in lines):
        lines.insert(1, _ANY_CHARACTER)
    return "\n".join([*lines, r"\end{forest}", ""])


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

"""Trees for LaTeX's forest package."""

from dtk_core.render.svg import printable
from dtk_core.render.trees.tree_layout import Box, Looks, lay_out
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
        "≠": r"$\neq$",
        "→": r"$\rightarrow$",
        "•": r"$\bullet$",
        "\n": " ",
    }
)


def latex_text(text: str) -> str:
    return printable(text).translate(_ESCAPES)


def forest(tree: Tree, looks: Looks | None = None) -> str:
    """A `forest` environment with the words on one tier. Marked nodes are boxed."""
    lines = [r"% \usepackage[T1]{fontenc} \usepackage[linguistics]{forest}", r"\begin{forest}"]
    boxes = lay_out(tree, looks).boxes
    next_levels = [box.level for box in boxes[1:]] + [0]
    for box, next_level in zip(boxes, next_levels, strict=True):
        lines.append("  " * (box.level + 1) + "[" + _node(box) + "]" * (box.level + 1 - next_level))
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

"""The linguists' notation, [S [NP I] [VP slept]], with its LaTeX dialects qtree and forest."""

import re

from dtk_core.trees.notations.assembling import JOINER, SPACE, Assembler, Fault
from dtk_core.trees.tree import Tree

_PIECE = rf"[^{SPACE}\[\]]++"
_PLAIN_TOKEN = re.compile(
    rf"\[[{SPACE}]*+(?P<open>(?:{_PIECE})?+)|(?P<close>\])|(?P<word>{_PIECE}(?:{JOINER}++{_PIECE})*+)"
)

_COMMENT = r"(?P<comment>%.*+)"
_GROUP = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]{0,200}+\}){0,2000}+\}){0,2000}+\}"
_LATEX_PIECE = rf"(?:\\.|{_GROUP}|[^{SPACE}\[\]%])++"
_QTREE_TOKEN = re.compile(
    rf"{_COMMENT}|\\qroof\s*+(?P<covered>{_GROUP})\.(?P<roof>{_LATEX_PIECE})|\\edge\b[^;]{{0,200}}+;"
    rf"|\[\s*+(?P<open>(?:\.{_LATEX_PIECE})?+)|(?P<close>\](?:\.{_LATEX_PIECE})?+)|(?P<word>{_LATEX_PIECE})"
)
_FOREST_TOKEN = re.compile(
    rf"{_COMMENT}|\[(?P<content>(?:\\.|{_GROUP}|[^\[\]%,])*+)(?P<options>(?:\\.|{_GROUP}|[^\[\]%])*+)"
    rf"|(?P<close>\])|(?P<word>{_LATEX_PIECE})"
)
_NAMED_CHARACTERS = {
    "textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textless": "<", "textgreater": ">",
    "textbar": "|", "textquotedbl": '"', "textasciigrave": "`", "textquotesingle": "'", "ldots": "...", "dots": "...",
    "prime": "'", "1": "'", "\\": " ", " ": " ",
}  # fmt: skip
_MARKUP = re.compile(r"\\(?:text(?:it|bf|sc|tt|rm|sf)|emph|text|mathrm)(?=\{)|\\([A-Za-z]+|.)|[{}$]")


def parse_square(text: str, start: int, end: int) -> tuple[Tree, int]:
    assembler = Assembler()
    for token in _PLAIN_TOKEN.finditer(text, start, end):
        if token.lastgroup == "open":
            assembler.open(token["open"], token.start())
        elif token.lastgroup == "word":
            assembler.word(token["word"])
        else:
            assembler.close()
        if assembler.tree:
            return assembler.tree, token.end()
    raise assembler.unclosed()


def parse_qtree(text: str, start: int, end: int) -> tuple[Tree, int]:
    assembler = Assembler()
    for token in _QTREE_TOKEN.finditer(text, start, end):
        if token.lastgroup == "open":
            assembler.open(_label(token["open"][1:]), token.start())
        elif token.lastgroup == "word":
            _add_words(assembler, token["word"])
        elif token.lastgroup == "roof":
            assembler.open(_label(token["roof"]), token.start())
            _add_words(assembler, token["covered"])
            assembler.close()
        elif token.lastgroup == "close":
            assembler.close()
        if assembler.tree:
            return assembler.tree, token.end()
    raise assembler.unclosed()


def parse_forest(text: str, start: int, end: int) -> tuple[Tree, int]:
    """A node's options, after its first comma, are about drawing and are left out."""
    assembler = Assembler()
    in_leaf = False
    for token in _FOREST_TOKEN.finditer(text, start, end):
        if token.lastgroup == "options":
            label, *words = _plain(token["content"]).split() or [""]
            is_last = assembler.depth and text.startswith("]", token.end(), end)
            # [D the] and [D\\the] are a tag and its word; [the old man, roof] is three words.
            is_tagged = words and "roof" not in token["options"] and (label.isupper() or "\\\\" in token["content"])
            if is_last and not is_tagged:
                if not label:
                    raise Fault("these brackets hold no words; write a comma as {,}", token.start())
                in_leaf, words = True, [label, *words]
            else:
                assembler.open(label, token.start())
            for word in words:
                assembler.word(word)
        elif token.lastgroup == "word":
            _add_words(assembler, token["word"])
        elif token.lastgroup == "close" and in_leaf:
            in_leaf = False
        elif token.lastgroup == "close":
            assembler.close()
        if assembler.tree:
            return assembler.tree, token.end()
    raise assembler.unclosed()


def _plain(latex: str) -> str:
    def character(markup: re.Match[str]) -> str:
        name = markup[1] or ""
        return _NAMED_CHARACTERS.get(name, markup[0] if name.isalpha() else name)

    return _MARKUP.sub(character, latex)


def _label(latex: str) -> str:
    return "_".join(_plain(latex).split())


def _add_words(assembler: Assembler, latex: str) -> None:
    for word in _plain(latex).split():
        assembler.word(word)

"""Trees for LaTeX's packages qtree and tikz-qtree, \\Tree [.S [.NP I ] ], and forest, [S [NP [I]]]."""

import re

from dtk_core.trees.notations.assembling import SPACE, UNLABELLED_ROOT, Assembler, Fault, Reading, canonical
from dtk_core.trees.notations.latex_text import GROUP, JOINS_NEXT_LETTER, plain_text
from dtk_core.trees.notations.wordless import settled, word_or_empty

_COMMENT = r"(?P<comment>%.*+)"
_NODE = rf"\\node\s*+(?:\[[^\]]{{0,200}}+\]\s*+|\([^)]{{0,200}}+\)\s*+)*+{GROUP};?"
_PIECE = rf"(?:{_NODE}|{JOINS_NEXT_LETTER}|\\.|{GROUP}|\$[^$\n\[\]]{{1,200}}+\$|[^{SPACE}\[\]%])++"
_QTREE_TOKEN = re.compile(
    rf"{_COMMENT}|\\qroof\s*+(?P<covered>{GROUP})\s*+\.(?P<roof>{_PIECE})|\\edge\b[^;]{{0,200}}+;|!(?=\{{?\\){_PIECE}"
    rf"|\[\s*+(?P<open>(?:\.{_PIECE})?+)|\](?P<close>(?:\.{_PIECE})?+)|(?P<word>{_PIECE})"
)
_FOREST_TOKEN = re.compile(
    rf"{_COMMENT}|\[(?P<content>(?:\\.|{GROUP}|[^\[\]%,])*+)(?P<options>(?:\\.|{GROUP}|[^\[\]%])*+)"
    rf"|(?P<close>\])|{GROUP}|(?P<word>{_PIECE})"
)
_QTREE_OPENING = re.compile(
    r"(?:\[\s*+){1,50}+(?:\.[^\s\[\]]|[^\[\]]{0,200}+\]\.[^\s\[\].])|\[\s++[^\[\]]{1,200}+\[\.\w"
)
_LABEL_TO_COME = " "


def starts_qtree(text: str, start: int) -> bool:
    """Its labels start with a full stop, and may come after the bracket."""
    return bool(_QTREE_OPENING.match(text, start))


def parse_qtree(text: str, start: int, end: int) -> Reading:
    assembler = Assembler()
    for token in _QTREE_TOKEN.finditer(text, start, end):
        if token.lastgroup == "open":
            label, _, below = token["open"][1:].partition("\\\\")  # [.N\\dog ] is a tag over its word.
            assembler.open(_label(label) or _LABEL_TO_COME, token.start())
            _add_words(assembler, below)
        elif token.lastgroup == "word":
            _add_words(assembler, token["word"])
        elif token.lastgroup == "roof":
            assembler.open(_label(token["roof"]), token.start())
            _add_words(assembler, token["covered"])
            assembler.close()
        elif token.lastgroup == "close":
            _close_qtree_node(assembler, _label(token["close"][1:]))
        if assembler.tree:
            return settled(assembler, start, token.end(), word_or_empty(assembler.has_words))
    raise assembler.unclosed()


def parse_forest(text: str, start: int, end: int) -> Reading:
    """A node's options, after its first comma, are about drawing and are left out."""
    assembler = Assembler()
    in_leaf = False
    for token in _FOREST_TOKEN.finditer(text, start, end):
        if token.lastgroup == "options":
            is_last = bool(assembler.depth) and text.startswith("]", token.end(), end)
            in_leaf = _open_forest_node(assembler, token, is_last)
        elif token.lastgroup == "word":
            _add_words(assembler, token["word"])
        elif token.lastgroup == "close" and in_leaf:
            in_leaf = False
        elif token.lastgroup == "close":
            assembler.close()
        if assembler.tree:
            return settled(assembler, start, token.end(), word_or_empty(False))
    raise assembler.unclosed()


def _close_qtree_node(assembler: Assembler, label_after: str) -> None:
    node = assembler.innermost
    if node.label == _LABEL_TO_COME:
        if not (label_after or node.children):
            assembler.drop()
            return
        if not label_after and assembler.depth > 1:
            raise Fault("this bracket has no label", node.offset)
        node.label = canonical(label_after or UNLABELLED_ROOT)
    assembler.close()


def _open_forest_node(assembler: Assembler, token: re.Match[str], is_last: bool) -> bool:
    """Returns whether the bracket is done with, because it holds only words."""
    content, options = token["content"], token["options"]
    label, *words = plain_text(content).split() or [""]
    # [D the] and [D\\the] are a tag and its word; [the old man, roof] is three words.
    is_tagged = words and "roof" not in options and (label.isupper() or "\\\\" in content)
    if is_last and not label:
        if options.strip() == ",":
            raise Fault("these brackets hold no words; write a comma as {,}", token.start())
        assembler.innermost.is_marked_empty = True
        return True
    is_words = is_last and not is_tagged and bool(words or "tier=word" in options or "roof" in options)
    if not is_words:
        assembler.open(label, token.start())
    for word in [label, *words] if is_words else words:
        assembler.word(word)
    return is_words


def _label(latex: str) -> str:
    return "_".join(plain_text(latex).split())


def _add_words(assembler: Assembler, latex: str) -> None:
    for word in plain_text(latex).split():
        if "textbackslash" not in latex and (command := re.search(r"\\[A-Za-z]+", word)):
            assembler.remarks.append(f"the LaTeX command {command[0]} is not known, and was kept as text")
        assembler.word(word)

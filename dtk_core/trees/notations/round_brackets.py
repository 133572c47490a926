"""The Penn Treebank's notation, (S (NP I) (VP slept)), and KeLP's, where each word has brackets of its own."""

import re

from dtk_core.trees.notations.assembling import JOINER, SPACE, Assembler, Fault
from dtk_core.trees.tree import Tree

_PIECE = rf"[^{SPACE}()]++"
_WORD = rf"{_PIECE}(?:{JOINER}++{_PIECE})*+"
# A comment may interrupt a tree. The words # and % are told from one by the bracket that follows them.
_COMMENT = rf"(?P<comment>\n[ \t]*+(?:#|%|//)[ \t]++[^{SPACE}()].*+)"
_TAGGED = rf"\((?P<label>{_PIECE}) (?P<only>{_PIECE}) ?\)"
_PLAIN = rf"{_TAGGED}|{_COMMENT}|\([{SPACE}]*+(?P<open>(?:{_PIECE})?+)|(?P<close>\))|(?P<word>{_WORD})"
# A word that is or holds a bracket: (-LRB- () and (-RRB- )), the same with backslashes, (NN word(s)) and (SYM :-)).
_BRACKET_WORD = (
    rf"(?=[^{SPACE}()]{{0,200}}\\[()])(?:\\[()]|[^{SPACE}()]){{1,400}}+|[()]"
    rf"|(?:{_PIECE})?\({_PIECE}\){_PIECE}|{_PIECE}\((?:{_PIECE})?\)|[:;]-?\(|[:;]-\)"
)
_TAGGED_BRACKET = rf"\([ \t]*+(?P<tag>{_PIECE}|[()])[ \t]++(?P<literal>{_BRACKET_WORD})[ \t]*+\)"
_PLAIN_TOKEN = re.compile(_PLAIN)
_LENIENT_TOKEN = re.compile(rf"{_TAGGED_BRACKET}|(?P<escaped>\\[()])|{_PLAIN}")


def parse_round(text: str, start: int, end: int, bracket_words: bool = False) -> tuple[Tree, int]:
    """With `bracket_words`, a bracket is a word where only a word can stand. That is ambiguous, so try it second."""
    assembler = Assembler()
    has_bare_words = False
    wordless: Fault | None = None
    for token in (_LENIENT_TOKEN if bracket_words else _PLAIN_TOKEN).finditer(text, start, end):
        kind = token.lastgroup
        if kind == "only":
            has_bare_words = True
            assembler.tagged_word(token["label"], token["only"], token.start())
        elif kind == "open":
            assembler.open(token["open"], token.start())
        elif kind == "word":
            if text.startswith("\\(", token.end() - 1):
                raise Fault("a bracket after a backslash must be a word of its own", token.end())
            has_bare_words = True
            assembler.word(token["word"])
        elif kind == "close":
            node = assembler.innermost
            if not node.children:
                cause = f"({node.label}) has no word under it, or a word has no label"
                wordless = wordless or Fault(cause, node.offset)
            assembler.close()
        elif kind == "escaped":
            assembler.word(token["escaped"][1])
        elif kind == "literal":
            assembler.tagged_word(token["tag"], re.sub(r"\\([()])", r"\1", token["literal"]), token.start())
        if wordless and has_bare_words:
            raise wordless
        if assembler.tree:
            return assembler.tree, token.end()
    raise assembler.unclosed()

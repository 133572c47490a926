"""The Penn Treebank's notation, (S (NP I) (VP slept)), and KeLP's, where each word has brackets of its own."""

import re

from dtk_core.trees.cleaning import is_phrase_label
from dtk_core.trees.notations.assembling import JOINER, SPACE, Assembler, Fault, Reading
from dtk_core.trees.notations.wordless import is_wordless, settled
from dtk_core.trees.tree import Tree

_PIECE = rf"[^{SPACE}()]++"
_WORD = rf"{_PIECE}(?:{JOINER}++{_PIECE})*+"
# A comment may interrupt a tree. The words # and % are told from one by the bracket that follows them.
_COMMENT = rf"(?P<comment>\n[ \t]*+(?:#|%|//)[ \t]++[^{SPACE}()].*+)"
# nltk's feature lists hold spaces, and round brackets in a formula: VP[NUM='sg', SEM=<\x.walk(x)>].
_VALUE = r"""'[^'\n]{0,200}+'|<[^\n]{0,500}?>(?=[,\]])|[^\[\]()\n]"""
_FEATURES = rf"\[(?:{_VALUE}|\[(?:{_VALUE}|\[(?:{_VALUE}|\[[^\[\]()\n]*+\])*+\])*+\])*+\]"
_FEATURED = rf"[^{SPACE}()\[\]]{{0,100}}+(?=\[(?:[-+]|[^\s\[\]()]{{1,100}}=)){_FEATURES}(?:/\w++{_FEATURES}|{_PIECE})?"
_TAGGED = rf"\((?P<label>[^{SPACE}()\[]++) (?P<only>{_PIECE}) ?\)"
# The German tag set STTS has the tag $( for dashes, quotes and brackets.
_STTS = rf"\((?P<stts>\$\((?:-\S{{0,20}})?)[ \t]++(?!\$)(?P<mark>{_PIECE}|[()])[ \t]*+\)"
_PLAIN = (
    rf"{_TAGGED}|{_COMMENT}|{_STTS}|\([{SPACE}]*+(?P<open>{_FEATURED}|(?:{_PIECE})?+)|(?P<close>\))|(?P<word>{_WORD})"
)
# A word that is or holds a bracket: (-LRB- () and (-RRB- )), the same with backslashes, (NN word(s)) and (SYM :-)).
_BRACKET_WORD = (
    rf"(?=[^{SPACE}()]{{0,200}}\\[()])(?:\\[()]|[^{SPACE}()]){{1,400}}+|[()]"
    rf"|(?:{_PIECE})?\({_PIECE}\){_PIECE}|{_PIECE}\((?:{_PIECE})?\)|[:;]-?\(|[:;]-\)"
)
_TAGGED_BRACKET = rf"\([ \t]*+(?P<tag>{_PIECE}|[()])[ \t]++(?P<literal>{_BRACKET_WORD})[ \t]*+\)"
_PUNCTUATION = re.compile(r"[\W_]+|-[LR][RSC]B-")
_PLAIN_TOKEN = re.compile(_PLAIN)
_LENIENT_TOKEN = re.compile(rf"{_TAGGED_BRACKET}|(?P<escaped>\\[()])|(?<=\s)\((?P<alone>[()])\)(?=[\s)])|{_PLAIN}")


def parse_round(text: str, start: int, end: int, bracket_words: bool = False) -> Reading:
    """With `bracket_words`, a bracket is a word where only a word can stand. That is ambiguous, so try it second."""
    assembler = Assembler()
    for token in (_LENIENT_TOKEN if bracket_words else _PLAIN_TOKEN).finditer(text, start, end):
        kind = token.lastgroup
        if kind == "only":
            assembler.tagged_word(token["label"], token["only"], token.start())
        elif kind == "open":
            assembler.open("".join(token["open"].split()), token.start())
        elif kind == "word":
            if text.startswith("\\(", token.end() - 1):
                raise Fault("a bracket after a backslash must be a word of its own", token.end())
            assembler.word(token["word"])
        elif kind == "close":
            assembler.close()
        elif kind == "mark":
            assembler.tagged_word(token["stts"], token["mark"], token.start())
        elif kind == "alone":
            assembler.tagged_word(token["alone"], token["alone"], token.start())
        elif kind == "escaped":
            assembler.word(token["escaped"][1])
        elif kind == "literal":
            assembler.tagged_word(token["tag"], re.sub(r"\\([()])", r"\1", token["literal"]), token.start())
        if assembler.tree:
            return _finished(assembler, start, token.end())
    raise assembler.unclosed()


def _finished(assembler: Assembler, start: int, end: int) -> Reading:
    assert assembler.tree
    if not (assembler.wordless and assembler.has_words):
        return settled(assembler, start, end, lambda label, parent: label)
    if _brackets_every_leaf(assembler.tree):
        assembler.tree = _with_leaves_opened(assembler.tree)
        return settled(assembler, start, end, lambda label, parent: label)
    for node in assembler.wordless:
        if not _PUNCTUATION.fullmatch(node.label):
            raise Fault(f"({node.label}) has no word under it, or a word has no label", node.offset)
    # Floresta's punctuation stands alone in its bracket, and is its own tag.
    return settled(assembler, start, end, lambda mark, parent: Tree(mark, [mark]) if parent.width > 1 else mark)


def _brackets_every_leaf(tree: Tree) -> bool:
    """As in (NP (NNP (Kota Lama)) (VB (tidur))): each tag holds one bracket, and that holds one word or several."""
    leaves = [
        (child, node)
        for node in tree.nodes()
        for child in node.children
        if isinstance(child, Tree) and any(isinstance(part, str) for part in child.children)
    ]
    under_tags = [leaf for leaf, parent in leaves if not is_phrase_label(parent.label)]
    return (
        all(len(parent.children) == 1 and leaf.depth == 1 for leaf, parent in leaves)
        and all(is_wordless(leaf) or not is_phrase_label(parent.label) for leaf, parent in leaves)
        and any(is_wordless(leaf) and leaf.label[0].isalpha() and not leaf.label.isupper() for leaf in under_tags)
    )


def _with_leaves_opened(tree: Tree) -> Tree:
    def rebuild(node: Tree, parts: list[Tree | str]) -> Tree | str:
        leaf = node.children[0]
        holds_words = isinstance(leaf, Tree) and isinstance(leaf.children[0], str) and not is_wordless(leaf)
        return Tree(node.label, (leaf.label, *leaf.children) if holds_words and isinstance(leaf, Tree) else parts)

    opened = tree.fold(lambda word: word, rebuild)
    assert isinstance(opened, Tree)
    return opened

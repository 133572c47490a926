"""Builds a tree from brackets and words, whatever the notation, and holds it to the limits."""

import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.trees.tree import Tree, escape_brackets

TOKEN_CHARACTERS = limits.Limit(2_000, "characters in one word or label")
UNLABELLED_ROOT = "ROOT"
NO_WORD = " "
"""The child of a bracket that holds only its label, until its notation has said what that means."""
EMPTY = "  "
"""The same, where the label is known to be no word."""

SPACE = r"\s\ufeff\u200b\u200e\u200f"
"""For a regular expression's character class: white space, and the invisible marks that pasting brings along."""
JOINER = r"[\u00a0\u2007\u2009\u202f\u200b\u200e\u200f]"
"""Spaces that belong to a word when they stand inside it, as in 2 1/2."""


class Fault(Exception):
    """What is wrong with a tree, at an offset in the text."""

    def __init__(self, cause: str, offset: int, kind: type[InputError] = InputError) -> None:
        super().__init__(cause)
        self.cause = cause
        self.offset = offset
        self.kind = kind


class UnlabelledRoot(Tree):
    """An outer bracket that its file leaves without a label. It equals a ROOT, and only EVALB tells them apart."""

    __slots__ = ()


class Reading(NamedTuple):
    tree: Tree
    end: int
    remarks: tuple[str, ...] = ()
    """What was left out or assumed."""


@dataclass(slots=True)
class _OpenNode:
    label: str
    offset: int
    children: list[Tree | str] = field(default_factory=list)
    is_marked_empty: bool = False
    """The notation has shown that, without children, its label is no word."""


class Assembler:
    """Raises `Fault`, or `LimitError` as soon as a limit is passed."""

    def __init__(self) -> None:
        self.tree: Tree | None = None
        """Set once the root has closed."""
        self.wordless: list[_OpenNode] = []
        """The brackets that hold `NO_WORD`."""
        self.remarks: list[str] = []
        self._open: list[_OpenNode] = []
        self._words = 0
        self._nodes = 0

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def innermost(self) -> _OpenNode:
        return self._open[-1]

    @property
    def has_words(self) -> bool:
        return self._words > len(self.wordless)

    def open(self, label: str, offset: int) -> None:
        if not label and self._open and (self.innermost.label or self.innermost.children):
            raise Fault("this bracket has no label", offset)
        self._nodes += 1
        self._open.append(_OpenNode(canonical(label), offset))
        limits.DEPTH.check(len(self._open))

    def word(self, text: str) -> None:
        self._words += 1
        limits.WORDS.check(self._words)
        self._attach(canonical(text))

    def tagged_word(self, tag: str, text: str, offset: int) -> None:
        """`open`, `word` and `close` in one: two thirds of a treebank's nodes are of this kind."""
        if not 0 < len(self._open) < limits.DEPTH.most:
            self.open(tag, offset)
            self.word(text)
            self.close()
            return
        self._nodes += 1
        self._words += 1
        limits.WORDS.check(self._words)
        self._attach(_shared_tag(tag, text))

    def close(self) -> None:
        node = self._open.pop()
        limits.CHILDREN.check(len(node.children))
        limits.NODES.check(self._nodes + self._words)
        if node.children:
            tree = Tree(node.label, node.children) if node.label else UnlabelledRoot(UNLABELLED_ROOT, node.children)
            if self._open:
                self._attach(tree)
            else:
                self.tree = tree
        elif node.label and self._open:
            self._nodes -= 1
            self._words += 1
            limits.WORDS.check(self._words)
            self.wordless.append(node)
            self._attach(Tree(node.label, (EMPTY if node.is_marked_empty else NO_WORD,)))
        else:
            raise Fault("these brackets hold no words", node.offset)

    def drop(self) -> None:
        """Closes a bracket that has no children, and leaves it out."""
        node = self._open.pop()
        if not self._open:
            raise Fault("these brackets hold no words", node.offset)

    def unclosed(self) -> Fault:
        missing = len(self._open)
        count = "1 closing bracket is" if missing == 1 else f"{missing:,} closing brackets are"
        which = "the" if missing == 1 else "the outermost"
        return Fault(f"{count} missing; {which} unclosed bracket opens here", self._open[0].offset)

    def _attach(self, child: Tree | str) -> None:
        self._open[-1].children.append(child)


# The caches also share common words and labels between trees, which saves much of a treebank's memory.
@lru_cache(maxsize=4096)
def _shared_tag(tag: str, word: str) -> Tree:
    return Tree(canonical(tag), (canonical(word),))


@lru_cache(maxsize=4096)
def canonical(text: str) -> str:
    TOKEN_CHARACTERS.check(len(text))
    return escape_brackets(unicodedata.normalize("NFC", text))

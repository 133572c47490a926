"""The trees that kernels compare: every node is a word, a tag, or a phrase with its head and modifier."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dtk_core.kernels.head_rules import untagged_category
from dtk_core.language.labels import penn_label
from dtk_core.trees.dependencies.tokens import Tokens
from dtk_core.trees.tree import Tree

NULL = "*"
"""The paper's sign for a slot with nothing in it."""

Kind = Literal["word", "tag", "phrase"]


class Word(NamedTuple):
    """A lemma with its coarse tag, and its place in the sentence where that is known."""

    lemma: str
    pos: str
    position: int = -1

    def __str__(self) -> str:
        return f"{self.lemma}::{self.pos}" if self.pos else self.lemma


class Node(NamedTuple):
    """A node of a `MarkedTree`. `children` are indexes into the tree's nodes."""

    kind: Kind
    label: str
    """What the plain tree shows, and what PTK compares: `NP`, `NNS` or `bear::n`."""
    children: tuple[int, ...] = ()
    head: Word | None = None
    modifier: Word | None = None
    type: str = ""
    """The grammatical type, with a preposition folded in: `np`, `towards|pp`."""
    relation: str = NULL
    head_child: int | None = None
    """Which of the children gave the head, counted from 0."""
    modifier_child: int | None = None
    rule: str = ""
    """In plain words, why that child is the head."""

    @property
    def is_compound(self) -> bool:
        """Whether this is a phrase that carries a (head, modifier) pair."""
        return self.kind == "phrase" and self.head is not None

    @property
    def pair(self) -> str:
        return f"({self.head}, {self.modifier or NULL})"

    @property
    def lemma_pair(self) -> str:
        return f"({', '.join(word.lemma if word else NULL for word in (self.head, self.modifier))})"

    def __str__(self) -> str:
        return f"⟨{self.type}, {self.relation}, {self.pair}⟩" if self.is_compound else self.label


def categories_of(phrase: str, children: Sequence[Node]) -> tuple[str, ...]:
    """The Penn labels by which the head rules know a phrase's children."""
    return tuple(
        untagged_category(phrase, node.head.lemma, place == 0)
        if node.kind == "word" and node.head
        else penn_label(node.label)
        for place, node in enumerate(children)
    )


class Arcs(NamedTuple):
    """A sentence's dependencies, with the lemma of each token."""

    tokens: Tokens
    words: tuple[Word, ...]
    derived: bool = False
    """Whether they were made from a phrase-structure tree, by our head rules."""


@dataclass(frozen=True)
class MarkedTree:
    """Nodes in reading order, parents first, so that their indexes are those of `Tree.walk`."""

    nodes: tuple[Node, ...]
    words: tuple[str, ...] = ()
    """The sentence as it was written. KeLP's trees do not keep it."""
    arcs: Arcs | None = None
    """Where the nodes are one of the forms of a dependency tree, that tree."""

    @property
    def lexicals(self) -> list[Word]:
        """One for each word of the sentence, in order."""
        if self.arcs:
            return list(self.arcs.words)
        return [node.head for node in self.nodes if node.kind == "word" and node.head]

    def outline(self) -> Tree:
        """A plain tree with a node for each of these, to draw them by."""
        built: dict[int, Tree | str] = {}
        for index, node in reversed(list(enumerate(self.nodes))):
            built[index] = Tree(node.label, map(built.pop, node.children)) if node.children else node.label
        return built[0] if isinstance(built[0], Tree) else Tree("", [built[0]])

    def text_under(self, index: int) -> str:
        """The words that a node covers."""
        found, pending = [], [index]
        while pending:
            node = self.nodes[pending.pop()]
            if node.kind == "word" and node.head:
                found.append(node.head)
            pending.extend(reversed(node.children))
        if not self.words:
            return " ".join(word.lemma for word in found)
        return " ".join(self.words[position] for position in sorted(word.position for word in found))

    def __str__(self) -> str:
        written: dict[int, str] = {}
        for index, node in reversed(list(enumerate(self.nodes))):
            below = [written.pop(child) for child in node.children]
            written[index] = f"({node} {' '.join(below)})" if below else str(node)
        return written[0]

"""The trees that kernels compare: every node is a word, a tag, or a phrase with its head and modifier."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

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


@dataclass(frozen=True)
class MarkedTree:
    """Nodes in reading order, parents first, so that their indexes are those of `Tree.walk`."""

    nodes: tuple[Node, ...]
    words: tuple[str, ...] = ()
    """The sentence as it was written. KeLP's trees do not keep it."""

    @property
    def lexicals(self) -> list[Word]:
        return [node.head for node in self.nodes if node.kind == "word" and node.head]

    def text_under(self, index: int) -> str:
        """The words that a node covers."""
        found, pending = [], [index]
        while pending:
            node = self.nodes[pending.pop()]
            if node.kind == "word" and node.head:
                found.append(self.words[node.head.position] if self.words else node.head.lemma)
            pending.extend(reversed(node.children))
        return " ".join(found)

    def __str__(self) -> str:
        written: dict[int, str] = {}
        for index, node in reversed(list(enumerate(self.nodes))):
            below = [written.pop(child) for child in node.children]
            written[index] = f"({node} {' '.join(below)})" if below else str(node)
        return written[0]

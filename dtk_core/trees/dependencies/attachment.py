"""Attachment scores: the share of words with the right head (UAS), and with the right relation too (LAS).

Punctuation counts, relations are compared with their subtypes, and a sentence with no tree has every word wrong.
"""

from dataclasses import dataclass

from dtk_core.trees.dependencies.mapping import tokens_of
from dtk_core.trees.given import TreeLike, as_tree


@dataclass(frozen=True)
class Attachment:
    """Counts over any number of sentences, which add up with `+`."""

    words: int = 0
    heads: int = 0
    labelled: int = 0

    def __add__(self, other: "Attachment") -> "Attachment":
        return Attachment(self.words + other.words, self.heads + other.heads, self.labelled + other.labelled)

    @property
    def uas(self) -> float:
        return self.heads / max(self.words, 1)

    @property
    def las(self) -> float:
        return self.labelled / max(self.words, 1)


def score_attachment(gold: TreeLike, found: TreeLike | None) -> Attachment:
    gold, found = as_tree(gold), None if found is None else as_tree(found)
    pairs = zip(tokens_of(gold), tokens_of(found), strict=True) if found else ()
    attached = [wanted.relation == given.relation for wanted, given in pairs if wanted.head == given.head]
    return Attachment(gold.width, len(attached), sum(attached))

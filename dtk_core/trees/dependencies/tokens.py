"""A dependency tree is a sentence's tokens, each with an arc from its head."""

from collections.abc import Sequence
from typing import NamedTuple

ROOT = -1
"""The head of the word that depends on no other."""
EMPTY = "_"


class Token(NamedTuple):
    form: str
    tag: str
    head: int
    """The head's place in the sentence, counted from 0, or `ROOT`."""
    relation: str
    lemma: str = EMPTY
    fine_tag: str = EMPTY
    features: str = EMPTY

    @property
    def base_relation(self) -> str:
        """`nsubj` for `nsubj:pass`."""
        return self.relation.partition(":")[0].lower()

    @property
    def shown_tag(self) -> str:
        return self.tag if self.tag != EMPTY else self.fine_tag

    def has(self, feature: str) -> bool:
        """Such as `Voice=Pass`."""
        return feature in self.features.split("|")


Tokens = tuple[Token, ...]


def universal(relation: str) -> str:
    """Without its subtype. Unlike in `base_relation`, case counts, as it does in the CoNLL 2018 shared task."""
    return relation.partition(":")[0]


def dependents(heads: Sequence[int]) -> list[list[int]]:
    """Each word's dependents, in the sentence's order. The list at `ROOT` has the words without a head."""
    found: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for place, head in enumerate(heads):
        found[head].append(place)
    return found


def top_down(heads: Sequence[int]) -> list[int]:
    """The words, each after its head. Those in or under a cycle are missing."""
    below = dependents(heads)
    order = list(below[ROOT])
    for place in order:
        order.extend(below[place])
    return order


def heads_of(tokens: Tokens) -> list[int]:
    return [token.head for token in tokens]

"""Where two trees over the same words differ."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from dtk_core.trees.tree import Tree

Kind = Literal["missing", "extra", "relabelled", "retagged"]
_Chain = list[tuple[int, str]]
"""The nodes over one span from the top down, each as its index and label."""


@dataclass(frozen=True)
class Difference:
    """One node over the words from `start` up to `end`. Indices count in the order of `Tree.nodes()`."""

    kind: Kind
    start: int
    end: int
    gold_label: str | None
    found_label: str | None
    gold_index: int | None
    found_index: int | None

    def quoted(self, words: tuple[str, ...]) -> str:
        covered = words[self.start : self.end]
        return f"“{' '.join(covered if len(covered) <= 7 else (*covered[:3], '…', *covered[-3:]))}”"

    def describe(self, words: tuple[str, ...]) -> str:
        if self.gold_label and self.found_label:
            return f"{self.gold_label} became {self.found_label} over {self.quoted(words)}"
        return f"{self.kind} {self.gold_label or self.found_label} over {self.quoted(words)}"


@dataclass(frozen=True)
class TreeDiff:
    """Empty exactly when the trees have the same structure and labels."""

    differences: tuple[Difference, ...]

    @property
    def gold_marks(self) -> dict[int, Kind]:
        return {each.gold_index: each.kind for each in self.differences if each.gold_index is not None}

    @property
    def found_marks(self) -> dict[int, Kind]:
        return {each.found_index: each.kind for each in self.differences if each.found_index is not None}


def diff_trees(gold: Tree, found: Tree | None) -> TreeDiff:
    """Differences from left to right, wider ones first. With no tree found, every node is missing."""
    gold_chains, found_chains = _chains(gold), _chains(found)
    places = sorted({*gold_chains, *found_chains}, key=lambda place: (place[0], -place[1], place[2]))
    return TreeDiff(
        tuple(each for place in places for each in _compare(place, gold_chains[place], found_chains[place]))
    )


def _chains(tree: Tree | None) -> defaultdict[tuple[int, int, bool], _Chain]:
    chains: defaultdict[tuple[int, int, bool], _Chain] = defaultdict(list)
    for index, (node, start, end) in enumerate(tree.spans() if tree else ()):
        chains[start, end, node.is_preterminal].append((index, node.label))
    return chains


def _compare(place: tuple[int, int, bool], gold: _Chain, found: _Chain) -> Iterator[Difference]:
    start, end, is_tag = place
    gold_labels, found_labels = [label for _, label in gold], [label for _, label in found]
    if gold_labels == found_labels:
        return
    matcher = SequenceMatcher(None, gold_labels, found_labels, autojunk=False)
    for step, gold_from, gold_to, found_from, found_to in matcher.get_opcodes():
        if step == "equal":
            continue
        pairs = zip_longest(gold[gold_from:gold_to], found[found_from:found_to], fillvalue=(None, None))
        for (gold_index, gold_label), (found_index, found_label) in pairs:
            changed: Kind = "retagged" if is_tag else "relabelled"
            kind: Kind = "extra" if gold_index is None else "missing" if found_index is None else changed
            yield Difference(kind, start, end, gold_label, found_label, gold_index, found_index)

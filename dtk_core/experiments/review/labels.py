"""Which label a system gave where the gold tree has another: of brackets, or of a dependency tree's arcs."""

from collections import Counter, defaultdict
from itertools import zip_longest

from dtk_core.trees.dependencies.mapping import tokens_of
from dtk_core.trees.dependencies.tokens import universal
from dtk_core.trees.scoring.scores import brackets
from dtk_core.trees.tree import Tree

NO_LABEL = ""
LabelPairs = Counter[tuple[str, str]]
"""By the gold label and the system's. `NO_LABEL` stands on the side that has no such bracket or arc."""


def bracket_labels(gold: Tree, found: Tree | None) -> LabelPairs:
    """Brackets pair where they cover the same words, those with equal labels first."""
    wanted, given = brackets(gold), brackets(found) if found else Counter()
    pairs = Counter((label, label) for label, _, _ in (wanted & given).elements())
    rest: defaultdict[tuple[int, int], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, unmatched in enumerate((wanted - given, given - wanted)):
        for label, start, end in unmatched.elements():
            rest[start, end][side].append(label)
    pairs.update(pair for sides in rest.values() for pair in zip_longest(*sides, fillvalue=NO_LABEL))
    return pairs


def arc_labels(gold: Tree, found: Tree | None) -> LabelPairs:
    """Arcs pair where they join the same two words."""
    pairs: LabelPairs = Counter()
    theirs = tokens_of(found) if found and found.words == gold.words else ()
    for wanted, given in zip_longest(tokens_of(gold), theirs):
        if given and given.head == wanted.head:
            pairs[universal(wanted.relation), universal(given.relation)] += 1
            continue
        pairs[universal(wanted.relation), NO_LABEL] += 1
        if given:
            pairs[NO_LABEL, universal(given.relation)] += 1
    return pairs

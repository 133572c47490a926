"""What composition changes: like phrases of two trees side by side, as SPTK and as each operator sees them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtk_core.kernels.engine.node_similarity import similarity
from dtk_core.kernels.explain.calculation import BLOCKED, calculate
from dtk_core.kernels.explain.explanation import Explanation, explain
from dtk_core.kernels.marked import NULL, MarkedTree, Node
from dtk_core.kernels.roles.conventions import is_personal_pronoun
from dtk_core.kernels.scoring import score
from dtk_core.kernels.settings import COMPOSITIONS, KernelSettings
from dtk_core.language.labels import penn_label
from dtk_core.language.spaces import WordSpace

SPTK = "sptk"
MOST_PAIRS = 6


class PhrasePair(NamedTuple):
    x: int
    y: int
    left: Node
    right: Node
    matches: dict[str, float]
    """Under `SPTK`, and then under each operator, whether or not CSPTK lets the two phrases match."""
    obstacle: str
    """Why it does not."""

    @property
    def is_composed(self) -> bool:
        return bool(self.left.modifier and self.right.modifier)

    @property
    def differs(self) -> bool:
        return self.left.lemma_pair != self.right.lemma_pair


@dataclass(frozen=True, eq=False)
class PhrasePairs:
    trees: tuple[MarkedTree, MarkedTree]
    pairs: tuple[PhrasePair, ...]
    """In the first tree's reading order."""
    left_out: int

    @property
    def most_telling(self) -> PhrasePair | None:
        return max(self.pairs, key=_interest, default=None)


def phrase_pairs(space: WordSpace, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> PhrasePairs:
    """Each phrase stands beside one of its kind from the other tree, the most alike first. `settings` are CSPTK's."""
    # Only under this operator are the support subspaces found.
    explanation = explain(a, b, settings.but(composition="support"), space)
    nodes = explanation.left.nodes, explanation.right.nodes
    aligned = [PhrasePair(x, y, nodes[0][x], nodes[1][y], {}, "") for x, y in _aligned(explanation)]
    shown = sorted(sorted(aligned, key=_interest, reverse=True)[:MOST_PAIRS], key=lambda pair: pair.x)
    pairs = tuple(_measured(pair, explanation) for pair in shown)
    return PhrasePairs((explanation.left, explanation.right), pairs, len(aligned) - len(pairs))


def with_emphasis(settings: KernelSettings, emphasis: float) -> KernelSettings:
    """Words and their tags count that many times less, which leaves the score to the phrases."""
    return settings.but(lexical_weight=settings.lexical_weight / emphasis, tag_weight=settings.tag_weight / emphasis)


def totals(space: WordSpace, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> dict[str, float]:
    """The whole trees' scores under these very settings: as SPTK, and as CSPTK with each operator."""
    kernels = {SPTK: settings.but(kernel=SPTK)} | {name: settings.but(composition=name) for name in COMPOSITIONS}
    return {name: score(a, b, each, space).normalised for name, each in kernels.items()}


def _aligned(explanation: Explanation) -> Iterator[tuple[int, int]]:
    (xs, left), (ys, right) = (_phrases(explanation, side) for side in (0, 1))
    likeness = left @ right.T + 0.25 * (explanation.sigma[np.ix_(xs, ys)] > 0)
    # Of two that are equally alike, the one at the like place is the partner.
    likeness -= 0.05 * np.abs(np.subtract.outer(np.linspace(0, 1, len(xs)), np.linspace(0, 1, len(ys))))
    rows, columns = dict(enumerate(xs)), dict(enumerate(ys))
    for place in np.argsort(-likeness.round(6), axis=None, kind="stable").tolist():
        i, j = divmod(place, len(ys))
        if i in rows and j in columns and _kind(explanation.left.nodes[xs[i]]) == _kind(explanation.right.nodes[ys[j]]):
            yield rows.pop(i), columns.pop(j)


def _phrases(explanation: Explanation, side: int) -> tuple[list[int], np.ndarray]:
    """Their places, and for each its head's and its modifier's vector end to end."""
    forest = explanation.forests[side]
    nodes = forest.trees[0].nodes
    places = [place for place, node in enumerate(nodes) if node.is_compound and node.head and node.head.lemma != NULL]
    labels = forest.label_at(places)
    return places, np.hstack([forest.vectors[labels["head"]], forest.vectors[labels["modifier"]]])


def _kind(node: Node) -> str:
    return penn_label(node.label)


def _measured(pair: PhrasePair, explanation: Explanation) -> PhrasePair:
    left, right = explanation.forests
    a, b, rules = left.label_at(pair.x), right.label_at(pair.y), left.rules._replace(wildcard=False, same_tag=False)
    matches = {SPTK: float(pair.left.label == pair.right.label)}
    for number, name in enumerate(COMPOSITIONS):
        alike = similarity(a, left.vectors, b, right.vectors, rules._replace(composition=number))
        matches[name] = min(max(float(alike), 0.0), 1.0)
    steps = None if explanation.sigma[pair.x, pair.y] else calculate(explanation, pair.x, pair.y)
    return pair._replace(matches=matches, obstacle=steps.sigma_steps[0] if steps and steps.case == BLOCKED else "")


def _interest(pair: PhrasePair) -> tuple[bool, ...]:
    """Composition shows best on two different pairs of content words that CSPTK compares, and that share their head."""
    words = [word for node in (pair.left, pair.right) for word in (node.head, node.modifier) if word]
    has_content = all(word.pos in ("n", "v", "j") and not is_personal_pronoun(word) for word in words)
    # A whole clause, as in "the plan that failed", is poorly summed up by its verb.
    has_content &= all(node.modifier is None or node.modifier.pos != "v" for node in (pair.left, pair.right))
    shares_head = pair.left.head is not None and pair.right.head is not None and pair.left.head[0] == pair.right.head[0]
    tells = not pair.obstacle if pair.differs else bool(pair.obstacle)
    return pair.differs, pair.is_composed, has_content, tells, shares_head, pair.left.label != "S"

"""The scores that an infinite d would give. They come from the tree itself, so only what-if runs use them."""

import math
from collections.abc import Sequence

import numpy as np

from dtk_core.decoding.paper.items import Item
from dtk_core.decoding.paper.scorer import Parts
from dtk_core.encoding.exact_kernel import Deltas, ExactKernel, exact_kernel
from dtk_core.trees.tree import Tree


class ExactScorer:
    transforms = probes = 0

    def __init__(self, prepared: Tree, lam: float, spelled: bool = False) -> None:
        self._lam, self._spelled = lam, spelled
        self._kernel = ExactKernel(prepared, lam, spelled)
        self._squared_norm = self._kernel(prepared)
        self._deltas: dict[tuple[str, Parts], Deltas] = {}

    def tag_scores(self, tags: Sequence[str], terminals: Sequence[str]) -> np.ndarray:
        dots = [[sum(self._kernel.word_deltas(tag, terminal).values()) for tag in tags] for terminal in terminals]
        return np.array(dots) / math.sqrt(self._lam)

    def rule_score(self, parent: str, children: tuple[str, ...]) -> float:
        return self._kernel.count(parent, children) * self._lam ** (len(children) / 2)

    def root_dots(self, parents: Sequence[str], parts: Parts) -> list[float]:
        return [sum(self._deltas_of(parent, parts).values()) for parent in parents]

    def distance(self, item: Item) -> float:
        assert isinstance(item.tree, Tree)
        own = exact_kernel(item.tree, item.tree, self._lam, self._spelled)
        squared = self._squared_norm - 2 * self._kernel(item.tree) + own
        return math.sqrt(max(squared, 0) / self._squared_norm)

    def _deltas_of(self, label: str, parts: Parts) -> Deltas:
        if len(parts) == 1 and not parts[0].parts:
            return self._kernel.word_deltas(label, parts[0].label)
        # Every phrase among the parts was scored before, so this recurses no further than to a tag.
        if parts and (label, parts) not in self._deltas:
            below = [self._deltas_of(part.label, part.parts) for part in parts]
            self._deltas[label, parts] = self._kernel.deltas(label, tuple(part.label for part in parts), below)
        return self._deltas.get((label, parts), {})

"""The search's steps, for its view. Nothing here changes what the search does."""

import numpy as np

from dtk_core.decoding.result import Step
from dtk_core.decoding.wordless.forest import Forest, Node
from dtk_core.decoding.wordless.reading import tree_of

SHOWN_NUMBERS = 768
MOST_STEPS = 260
_SINGLE_STEPS = 220
_DETAILED_ROUNDS = 12
"""Changes are listed one by one up to these bounds, and then a round at a time."""


class Recorder:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self._round = 1
        self.steps = [self._snapshot("start", 0)]
        forest.on_change = self._changed

    def round_ended(self) -> None:
        step = self._snapshot("round", 0)
        if step.forest != self.steps[-1].forest and len(self.steps) < MOST_STEPS - 1:
            self.steps.append(step)
        self._round += 1

    def finish(self) -> None:
        self._round -= 1
        self.steps.append(self._snapshot("answer", 0))
        self._forest.on_change = None

    def _changed(self, kind: str, node: Node) -> None:
        if self._round <= _DETAILED_ROUNDS and len(self.steps) < _SINGLE_STEPS:
            self.steps.append(self._snapshot(kind, node.number))

    def _snapshot(self, kind: str, subject: int) -> Step:
        forest, names = self._forest, []
        pending: list[Node | None] = [*reversed(forest.roots)]
        while pending:
            node = pending.pop()
            names.append(node.number if node else 0)
            pending.extend(reversed(node.children) if node else ())
        shades = np.clip(forest.residual[:SHOWN_NUMBERS] * (forest.scale / forest.encoded.noise / 2), -1, 1)
        trees = tuple(tree_of(forest, root) for root in forest.roots)
        numbers = np.round(127 * shades).astype(np.int8).tobytes()
        return Step(self._round, kind, subject, trees, tuple(names), forest.distance, numbers)

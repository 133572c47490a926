"""Telling an observer about one filling of the chart. Nothing here changes what the search does."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from dtk_core.charts.trace import Decision, Fate, Observer
from dtk_core.decoding.pcfg.chart import Item
from dtk_core.decoding.pcfg.fitting import Fit
from dtk_core.decoding.pcfg.model import Model
from dtk_core.decoding.pcfg.rescoring import Scored
from dtk_core.trees.tree import Tree


def report_pass(observer: Observer, kept: Mapping[Item, Sequence[Scored]], model: Model, best: Fit, note: str) -> None:
    """A tree is listed once, although the model scores it for each label that could stand above it."""
    tree = best.subtree.node
    chosen = {(start, node) for node, start, _ in tree.spans()}
    cells: dict[tuple[int, int], dict[Tree, Decision]] = defaultdict(dict)
    for node, start, end in reversed(list(tree.spans())):
        cells[end - start, start][node] = Decision(node.label, node.children, Fate.KEPT, None)
    for (start, end, target), rivals in kept.items():
        for score, log_probability, (subtree, *_) in rivals if target < len(model.labels) else ():
            if isinstance(subtree.tree, str):
                continue
            node = subtree.tree
            known = cells[end - start, start].get(node)
            if known is None or known.score is None or known.score < score:
                fate = Fate.KEPT if (start, node) in chosen else Fate.PRUNED
                cells[end - start, start][node] = Decision(node.label, node.children, fate, score, log_probability)
    for (width, start), decisions in sorted(cells.items()):
        observer.cell_filled(start, start + width, list(decisions.values()))
    observer.pass_ended(tree, math.sqrt(best.misfit), note)

"""Reconstruction over vector sizes and rule filters: for one tree over several seeds, and for a treebank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.experiments.reconstruction.paper import Point
from dtk_core.experiments.reconstruction.plan import Setup
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.tree import Tree

_SWEPT = ("decoder", "lexicalized", "d", "p")


@dataclass(frozen=True)
class Square:
    d: int
    p: float
    seeds: tuple[int, ...]
    failed_seeds: tuple[int, ...]

    @property
    def successes(self) -> int:
        return len(self.seeds) - len(self.failed_seeds)

    @property
    def telling_seed(self) -> int:
        """The seed worth a look: the first that failed, if any did."""
        return (self.failed_seeds or self.seeds)[0]


def chance_map(
    tree: Tree,
    grammar: Grammar,
    setup: Setup,
    dimensions: Sequence[int],
    filters: Sequence[float],
    seeds: Sequence[int],
    progress: Progress = ignore_progress,
) -> Iterator[Square]:
    """How often the tree comes back exactly, one square at a time. `progress` counts squares."""
    done, total = 0, len(dimensions) * len(filters)

    def report(*_within_sentence: int) -> None:
        progress(done, total)

    def fails(d: int, p: float, seed: int) -> bool:
        report()
        attempt = setup.but(d=d, p=p, seed=seed).attempt(tree, grammar)
        return attempt.run(progress=report).tree != attempt.expected

    for d in dimensions:
        for p in filters:
            yield Square(d, p, tuple(seeds), tuple(seed for seed in seeds if fails(d, p, seed)))
            done += 1
    report()


def sweep_points(evaluation: Evaluation, measure: str) -> list[Point]:
    """A point for each run that has results. Where other settings vary too, only their first values are taken."""
    first = evaluation.plan.setups[0]
    points = []
    for setup, results in zip(evaluation.plan.setups, evaluation.runs, strict=True):
        place = {name: setup.values[name] for name in _SWEPT}
        if results and setup == first.but(**place):
            summary = Summary(list(results.values()))
            points.append(Point(**place, value=summary.rate(measure), interval=summary.interval(measure)))
    return points

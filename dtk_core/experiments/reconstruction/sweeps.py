"""Reconstruction over two axes, such as d and p: for one tree over several seeds, and for a treebank."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.attempt import Attempt
from dtk_core.experiments.reconstruction.axes import LENGTH, at_length, band_of
from dtk_core.experiments.reconstruction.paper import Point, paper_points
from dtk_core.experiments.reconstruction.plan import Setup
from dtk_core.experiments.reconstruction.results import Evaluation, Result
from dtk_core.experiments.reconstruction.samples import find_in_sample
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.reading import gather
from dtk_core.trees.tree import Tree


@dataclass(frozen=True)
class Square:
    d: int
    p: float
    seeds: tuple[int, ...]
    failed_seeds: tuple[int, ...]
    place: tuple[float, ...] = ()
    """Its value on each axis."""

    @property
    def successes(self) -> int:
        return len(self.seeds) - len(self.failed_seeds)

    @property
    def telling_seed(self) -> int:
        """The seed worth a look: the first that failed, if any did."""
        return (self.failed_seeds or self.seeds)[0]


class Spot(NamedTuple):
    """One figure of a treebank's sweep, at its place on two axes. The paper's have no interval and no run."""

    decoder: str
    lexicalized: bool
    place: tuple[float, float]
    value: float
    interval: tuple[float, float] | None = None
    run: int | None = None


def chance_grid(
    attempt: Attempt,
    axes: Mapping[str, Sequence[float]],
    seeds: Sequence[int],
    progress: Progress = ignore_progress,
) -> Iterator[Square]:
    """How often the tree comes back exactly, for each combination of the axes' values. `progress` counts squares."""
    places, done = list(product(*axes.values())), 0

    def report(*_within_sentence: int) -> None:
        progress(done, len(places))

    def fails(attempt: Attempt) -> bool:
        report()
        try:
            return attempt.run(progress=report).tree != attempt.expected
        except InputError:  # The vector overflows, as a long tree's does at a high decay.
            return True

    for place in places:
        here = attempt_at(attempt, dict(zip(axes, place, strict=True)))
        failed = tuple(seed for seed in seeds if fails(here.but(seed=seed)))
        yield Square(here.encoder.d, here.settings.p, tuple(seeds), failed, place)
        done += 1
    report()


def attempt_at(attempt: Attempt, place: Mapping[str, float]) -> Attempt:
    """At another length the tree has other rules, which join the grammar."""
    setup = attempt.setup.but(**{name: value for name, value in place.items() if name != LENGTH})
    tree, grammar = attempt.original, attempt.grammar
    if LENGTH in place:
        tree = at_length(tree, int(place[LENGTH]), _continuations())
        grammar = grammar.with_rules_of([tree])
    return Attempt.of(setup, tree, grammar, attempt.vocabulary)


def chance_map(
    tree: Tree,
    grammar: Grammar,
    setup: Setup,
    dimensions: Sequence[int],
    filters: Sequence[float],
    seeds: Sequence[int],
    progress: Progress = ignore_progress,
) -> Iterator[Square]:
    """`chance_grid` over vector sizes and rule filters."""
    return chance_grid(Attempt.of(setup, tree, grammar), {"d": dimensions, "p": filters}, seeds, progress)


def sweep_spots(evaluation: Evaluation, measure: str, axes: tuple[str, str]) -> list[Spot]:
    """For each run that has results, and each band of lengths if that is an axis.

    Where other settings vary too, only their first values are taken.
    """
    first, spots = evaluation.plan.setups[0], []
    for run, (setup, results) in enumerate(zip(evaluation.plan.setups, evaluation.runs, strict=True)):
        values = {name: setup.values[name] for name in ("decoder", "lexicalized", *axes) if name != LENGTH}
        bands: defaultdict[int, list[Result]] = defaultdict(list)
        for index, result in results.items() if setup == first.but(**values) else ():
            bands[band_of(evaluation.sentences[index].width) if LENGTH in axes else 0].append(result)
        for band, inside in sorted(bands.items()):
            summary, place = Summary(inside), (values.get(axes[0], band), values.get(axes[1], band))
            figures = summary.rate(measure), summary.interval(measure)
            spots.append(Spot(setup.decoder, setup.encoder.lexicalized, place, *figures, run))
    return spots


def paper_spots(measure: str, axes: tuple[str, str]) -> list[Spot]:
    """The paper varies d and p, and has nothing for other axes."""
    return [
        Spot(point.decoder, point.lexicalized, (getattr(point, axes[0]), getattr(point, axes[1])), point.value)
        for point in (paper_points(measure) if set(axes) == {"d", "p"} else ())
    ]


def sweep_points(evaluation: Evaluation, measure: str) -> list[Point]:
    """`sweep_spots` in the form of the paper's tables."""
    return [
        Point(spot.decoder, spot.lexicalized, int(spot.place[0]), spot.place[1], spot.value, spot.interval)
        for spot in sweep_spots(evaluation, measure, ("d", "p"))
    ]


@cache
def _continuations() -> list[Tree]:
    return gather(find_in_sample("bundled")).trees

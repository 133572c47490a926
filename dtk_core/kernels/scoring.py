"""Kernel values: for one pair, for many independent pairs, and for all pairs of two lists.

Trees may be plain or already marked up. Smoothed kernels use the built-in word space unless another is given.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.kernels.engine.forest import Forest
from dtk_core.kernels.engine.lexicon import space_for
from dtk_core.kernels.engine.pair_table import Values
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import as_compared, as_marked
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import SpaceLike, WordSpace
from dtk_core.trees.given import TreeLike

GRAM_ENTRIES = Limit(256_000_000, "entries in one kernel matrix")
_NODES_IN_A_BLOCK = 3_000
_PAIRS_AT_ONCE = 64

AnyTree = TreeLike | MarkedTree
Job = TypeVar("Job")
normalised, raw = Forest.normalised, Forest.raw


class Score(NamedTuple):
    normalised: float
    """K(a, b) / √(K(a, a) K(b, b))."""
    raw: float
    """K(a, b). It is infinite where it lies beyond 10³⁰⁸; the normalised score is exact even then."""


class Packed(Protocol):
    """Trees as a kernel's engine holds them. `compare` gives K on a scale of the engine's own, such as logarithms."""

    def compare(self, other: Any) -> Values: ...
    def normalised(self, values: Values, rows: Values, columns: Values, /) -> Values: ...
    def raw(self, values: Values, /) -> Values: ...


class Block(NamedTuple):
    """A run of consecutive trees, small enough for its tables to stay in the processor's cache."""

    places: slice
    packed: Packed


def score(a: AnyTree, b: AnyTree, settings: KernelSettings, space: SpaceLike = None) -> Score:
    both = _pack(in_form([a, b], settings), settings, space_for(settings, space))
    values = both.compare(both)
    return Score(float(both.normalised(values[0, 1], values[0, 0], values[1, 1])), float(both.raw(values[0, 1])))


def in_form(trees: Sequence[AnyTree], settings: KernelSettings) -> list[MarkedTree]:
    """The trees as this kernel compares them with each other."""
    if not settings.record.counts_fragments:
        return [as_marked(tree) for tree in trees]
    return as_compared(trees, settings.form, settings.record.composes)


def pair_scores(
    pairs: Sequence[tuple[AnyTree, AnyTree]], settings: KernelSettings, space: SpaceLike = None, *,
    normalise: bool = True, progress: Progress = ignore_progress,
) -> Values:  # fmt: skip
    """One score for each pair."""
    space = space_for(settings, space)
    scores = np.empty(len(pairs))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        sides = zip(*(in_form(pair, settings) for pair in pairs[start : start + _PAIRS_AT_ONCE]), strict=True)
        left, right = (_pack(side, settings, space, apart=True) for side in sides)
        values = left.compare(right).diagonal()
        found = left.normalised(values, _own(left), _own(right)) if normalise else left.raw(values)
        scores[start : start + len(found)] = found
        progress(start + len(found), len(pairs))
    return scores


def gram(
    trees: Sequence[AnyTree], settings: KernelSettings, space: SpaceLike = None, *,
    normalise: bool = True, jobs: int | None = None, progress: Progress = ignore_progress,
) -> Values:  # fmt: skip
    """The symmetric matrix of all pairs, on `jobs` threads or else on all cores. `progress` counts entries."""
    GRAM_ENTRIES.check(len(trees) ** 2)
    blocks = _blocks(trees, settings, space_for(settings, space), progress)
    matrix, own = np.empty((len(trees), len(trees))), np.empty(len(trees))

    def fill(pair: tuple[Block, Block]) -> int:
        (rows, left), (columns, right) = pair
        values = left.compare(right)
        if rows == columns:
            own[rows] = values.diagonal()
            values = np.maximum(values, values.T)  # The two halves may differ in the last bit.
        tile = left.normalised(values, own[rows, None], own[columns]) if normalise else left.raw(values)
        matrix[rows, columns], matrix[columns, rows] = tile, tile.T
        return tile.size if rows == columns else 2 * tile.size

    diagonal = [(block, block) for block in blocks]
    above = [(row, column) for place, row in enumerate(blocks) for column in blocks[place + 1 :]]
    _run(fill, [diagonal, above], matrix.size, jobs, progress)
    return matrix


def cross_gram(
    rows: Sequence[AnyTree], columns: Sequence[AnyTree], settings: KernelSettings, space: SpaceLike = None, *,
    normalise: bool = True, jobs: int | None = None, progress: Progress = ignore_progress,
) -> Values:  # fmt: skip
    """The matrix of each of `rows` against each of `columns`, such as test against training trees."""
    GRAM_ENTRIES.check(len(rows) * len(columns))
    both = in_form([*rows, *columns], settings)
    rows, columns = both[: len(rows)], both[len(rows) :]
    references = References(columns, settings, space, jobs=jobs, progress=progress)
    return references.scores(rows, normalise=normalise, progress=progress)


class References:
    """Trees made ready once, so that new ones can be scored against them again and again."""

    def __init__(
        self, trees: Sequence[AnyTree], settings: KernelSettings, space: SpaceLike = None, *,
        jobs: int | None = None, progress: Progress = ignore_progress,
    ) -> None:  # fmt: skip
        trees = [as_marked(tree) for tree in trees]
        if settings.form == "own" and any(tree.arcs for tree in trees):
            settings = settings.but(form="grct")
        self.settings, self.space, self.jobs = settings, space_for(settings, space), jobs
        self._blocks, self._own = self._prepare(trees, progress)

    def __len__(self) -> int:
        return len(self._own)

    def scores(
        self, trees: Sequence[AnyTree], *, normalise: bool = True, progress: Progress = ignore_progress
    ) -> Values:
        """A row for each of these trees, and a column for each reference."""
        GRAM_ENTRIES.check(len(trees) * len(self))
        blocks, own = self._prepare(trees, progress)
        matrix = np.empty((len(trees), len(self)))

        def fill(pair: tuple[Block, Block]) -> int:
            (rows, left), (columns, right) = pair
            values = left.compare(right)
            matrix[rows, columns] = (
                left.normalised(values, own[rows, None], self._own[columns]) if normalise else left.raw(values)
            )
            return values.size

        _run(fill, [[(row, column) for row in blocks for column in self._blocks]], matrix.size, self.jobs, progress)
        return matrix

    def _prepare(self, trees: Sequence[AnyTree], progress: Progress) -> tuple[list[Block], Values]:
        blocks = _blocks(trees, self.settings, self.space, progress)
        return blocks, np.concatenate([np.empty(0), *(_own(block.packed) for block in blocks)])


def _pack(
    trees: Sequence[MarkedTree], settings: KernelSettings, space: WordSpace | None, apart: bool = False
) -> Packed:
    return import_module(settings.record.engine).pack(trees, settings, space, apart=apart)


def _own(packed: Packed) -> Values:
    return packed.compare(packed).diagonal()


def _blocks(
    trees: Sequence[AnyTree], settings: KernelSettings, space: WordSpace | None, progress: Progress
) -> list[Block]:
    blocks, start = [], 0
    for run in _runs(in_form(trees, settings)):
        blocks.append(Block(slice(start, start + len(run)), _pack(run, settings, space)))
        start += len(run)
        progress(0, 0)
    return blocks


def _runs(trees: Sequence[MarkedTree]) -> Iterator[list[MarkedTree]]:
    run: list[MarkedTree] = []
    size = 0
    for tree in trees:
        if run and size + len(tree.nodes) > _NODES_IN_A_BLOCK:
            yield run
            run, size = [], 0
        run.append(tree)
        size += len(tree.nodes)
    if run:
        yield run


def _run(work: Callable[[Job], int], stages: list[list[Job]], total: int, jobs: int | None, progress: Progress) -> None:
    """Does each stage's jobs, finishing one stage before the next. Progress is reported from the caller's thread."""
    if jobs == 0:
        raise InputError("the number of jobs must be at least 1, or -1 for all cores, not 0")
    if jobs is None or jobs < 0:
        from joblib import cpu_count

        # As in scikit-learn, -2 leaves one core free.
        jobs = max(1, cpu_count() + 1 + (jobs or -1))
    pool, done = ThreadPoolExecutor(jobs), 0
    try:
        for stage in stages:
            for count in map(work, stage) if jobs == 1 else pool.map(work, stage):
                done += count
                progress(done, total)
    finally:
        pool.shutdown(cancel_futures=True)

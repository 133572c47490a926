"""What a chart parser decided, cell by cell. The player, the diagnosis and the exports all read this one record."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from dtk_core.trees.tree import Tree, label_of, width_of

TRACE_DECISIONS = 4_000
"""About how many dropped candidates a trace lists in one pass; what is kept is always listed."""
_USUAL_IN_A_CELL = 60
_MOST_IN_A_CELL = 120


class Fate(StrEnum):
    KEPT = "kept"
    VARIETY = "variety"
    """Kept because its root differs from the best tree's."""
    FILTERED = "filtered"
    """Its rule scored under the threshold."""
    PRUNED = "pruned"
    """Outranked, in a cell that keeps only so many."""

    @property
    def survives(self) -> bool:
        return self in (Fate.KEPT, Fate.VARIETY)


class Decision(NamedTuple):
    """One candidate of one cell. Its trees are as the chart has them, which may be binarised or unlexicalised."""

    label: str
    """The root. For an incomplete item, the parent of the best rule that could complete it, or "" if there is none."""
    parts: tuple[Tree | str, ...]
    """The children so far."""
    fate: Fate
    score: float | None
    """What the cell ranks by. None where the filter stopped the candidate before it was scored."""
    rule_score: float | None = None
    threshold: float | None = None
    """What `rule_score` had to exceed; None where no filter applies."""
    complete: bool = True
    awaited: tuple[str, ...] = ()
    """For an incomplete item, the labels after the dot in that best rule."""
    noise: float | None = None
    """The standard deviation of `rule_score`, where it is not the trace's."""
    note: str = ""
    """How the candidate came about, where the numbers above do not say."""
    via: str = ""
    """The user's own rules behind it, where the chart works on converted ones."""

    @property
    def tree(self) -> Tree:
        return Tree(self.label, self.parts)

    @property
    def child_labels(self) -> tuple[str, ...]:
        return tuple(map(label_of, self.parts))

    def split(self, end: int) -> int | None:
        """Where the last child begins, in a cell that ends at `end`; None for a single child."""
        return end - width_of(self.parts[-1]) if len(self.parts) > 1 else None


@dataclass(frozen=True)
class CellTrace:
    start: int
    end: int
    decisions: tuple[Decision, ...]
    """Survivors first, each group best first."""
    omitted: Mapping[Fate, int]


@dataclass(frozen=True)
class PassTrace:
    """One filling of the chart. Most parsers make one; cells with no candidate are left out."""

    cells: tuple[CellTrace, ...]
    tree: Tree | None
    distance: float | None
    """How much the tree leaves unexplained, if that can be measured: ‖t − DT(tree)‖ / ‖t‖ for a decoder."""
    note: str = ""
    """What the pass did, in a sentence."""


@dataclass(frozen=True)
class Trace:
    terminals: tuple[str, ...]
    noise: float | None
    """The standard deviation of a rule's score; None where scores are exact."""
    passes: tuple[PassTrace, ...]


class Observer(Protocol):
    """Watches a search and has no say in it."""

    def cell_filled(self, start: int, end: int, decisions: Sequence[Decision]) -> None: ...

    def pass_ended(self, tree: Tree | None, distance: float | None, note: str = "") -> None: ...


class TraceRecorder:
    """An observer that keeps every survivor and the best of the dropped, and counts the rest."""

    def __init__(
        self, terminals: tuple[str, ...], noise: float | None = None, in_full: Collection[tuple[int, int]] = ()
    ) -> None:
        """The cells `in_full` list nearly all that they dropped."""
        self._in_full = in_full
        self._terminals = terminals
        self._noise = noise
        self._cells: list[CellTrace] = []
        self._passes: list[PassTrace] = []
        cell_count = len(terminals) * (len(terminals) + 1) // 2
        self._room = min(TRACE_DECISIONS // cell_count, _USUAL_IN_A_CELL)

    def cell_filled(self, start: int, end: int, decisions: Sequence[Decision]) -> None:
        if not decisions:
            return
        ranked = sorted(decisions, key=_listing_order)
        fates = [decision.fate for decision in ranked]
        listed = fates.count(Fate.KEPT) + fates.count(Fate.VARIETY) + self._room
        if (start, end) in self._in_full:
            listed = max(listed, _MOST_IN_A_CELL)
        omitted = Counter(fates[listed:])
        self._cells.append(CellTrace(start, end, tuple(ranked[:listed]), dict(omitted)))

    def pass_ended(self, tree: Tree | None, distance: float | None, note: str = "") -> None:
        self._passes.append(PassTrace(tuple(self._cells), tree, distance, note))
        self._cells = []
        # Halving keeps a search of many passes within twice the bound of one.
        self._room //= 2

    def trace(self) -> Trace:
        return Trace(self._terminals, self._noise, tuple(self._passes))


_FATE_ORDER = {fate: place for place, fate in enumerate((Fate.KEPT, Fate.VARIETY, Fate.PRUNED, Fate.FILTERED))}


def _listing_order(decision: Decision) -> tuple[int, bool, float]:
    strength = decision.score if decision.score is not None else decision.rule_score or 0.0
    return _FATE_ORDER[decision.fate], not decision.complete, -strength

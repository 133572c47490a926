"""All that a grammar says of one sentence."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice

from dtk_core.base import limits
from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.settings import Setting
from dtk_core.charts import semirings
from dtk_core.charts.cky import FEW_LABELS, Cell, Chart, Step, fill_chart
from dtk_core.charts.normal_form import NormalForm
from dtk_core.charts.readings import Reading, readings
from dtk_core.trees.grammars.cfg import CFG

BEST = Setting("best", "parses listed", 1, 0, 100_000, "How many parses to list, the likeliest first.")
STEPS = limits.Limit(100_000_000, "steps in filling one chart", "Take a shorter sentence or a smaller grammar")
LISTED_NODES = limits.Limit(500_000, "nodes in the parses listed for one sentence")

normal_form = lru_cache(8)(NormalForm)


class Parses:
    """Under a unary cycle, `count` and `best` take only the trees in which no label comes twice in one unary chain."""

    def __init__(
        self, words: Sequence[str], grammar: CFG, progress: Progress = ignore_progress, steps: limits.Limit = STEPS
    ) -> None:
        if not words:
            raise InputError("there are no words to parse")
        limits.WORDS.check(len(words))
        self.words, self.grammar, self.rules = tuple(words), grammar, normal_form(grammar)
        self.progress = progress
        spent = 0

        def spend(start: int, end: int, taken: list[Step], cell: Cell) -> None:
            nonlocal spent
            # Looking a label up in vain, or following a unary chain, is a fraction of a step.
            sought = (len(words) - end) * sum(
                min(len(self.rules.binary.get(b, ())), len(cell) + FEW_LABELS) for b in cell
            )
            chained = sum(len(self.rules.chains.get(foot, ())) for foot in {rule.parent for rule, _, _ in taken})
            spent += len(taken) + (end - start) * (1 + len(cell) // 8) + sought // 32 + chained // 2
            steps.check(spent)

        self.counts = fill_chart(self.words, self.rules, semirings.counting(self.rules), spend, progress)

    def __repr__(self) -> str:
        return f"<Parses: {self.count:,} of “{' '.join(self.words)}”>"

    @property
    def count(self) -> int:
        return self.counts.cells[0, len(self.words)].get(self.grammar.start, 0)

    @property
    def inside(self) -> Decimal | None:
        """The sum over all trees; None where the grammar has no probabilities."""
        if not self.grammar.has_probabilities:
            return None
        return self.sums.cells[0, len(self.words)][self.grammar.start] if self.count else Decimal(0)

    def best(self, most: int = BEST.default) -> list[Reading]:
        """The likeliest first. Without probabilities, in an order that is always the same."""
        if not (BEST.check(most) and self.count):
            return []
        most, nodes = min(most, self.count), 0
        listed: list[Reading] = []
        for reading in islice(
            readings(self.words, self.rules, self.bests, self.grammar.start, 0, len(self.words)), most
        ):
            listed.append(reading)
            nodes += sum(1 for _ in reading.tree.walk())
            # No tree has fewer nodes than words, so most refusals come at the first.
            if nodes + (most - len(listed)) * len(self.words) > LISTED_NODES.most:
                fitting = LISTED_NODES.most * len(listed) // nodes
                cause = f"too many {LISTED_NODES.unit}: the limit is {LISTED_NODES.most:,}"
                raise LimitError(f"{cause}, so ask for about {fitting:,} parses, not {most:,}")
        return listed

    @cached_property
    def bests(self) -> Chart:
        return fill_chart(self.words, self.rules, semirings.viterbi(self.rules), progress=self.progress)

    @cached_property
    def sums(self) -> Chart:
        return fill_chart(self.words, self.rules, semirings.inside(self.rules), progress=self.progress)


def cycle_note(grammar: CFG) -> str | None:
    """What the figures mean, where unary rules lead from a label back to itself."""
    rules = normal_form(grammar)
    if rules.empty_rules.can_repeat:
        return (
            "an empty phrase can hold its own label again, so only trees without such a repeat, and with no label "
            "twice in one unary chain, are counted; the inside probability leaves out the repeated empty phrases"
        )
    if not rules.has_cycle:
        return None
    note = "unary rules form a cycle, so only trees in which no label comes twice in one unary chain are counted"
    if not grammar.has_probabilities:
        return note
    if semirings.with_cycles(rules):
        return f"{note}; the inside probability includes the others too"
    return f"{note}, and summed: the cycle's probability is 1 or more, so the sum of all trees has no limit"

"""The chart, and the steps that CYK and CYK+ share: word cells, the rule filter, unary rules, pruning, reranking.

Line numbers are those of the paper's Algorithm 1.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from dtk_core.base.progress import Progress
from dtk_core.charts.trace import Decision, Fate, Observer
from dtk_core.decoding.paper.items import DottedItem, Item
from dtk_core.decoding.paper.rule_index import RuleIndex, Symbols, rule_index
from dtk_core.decoding.paper.scorer import Parts, Scorer, VectorScorer
from dtk_core.decoding.result import Candidate, Search
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.grammars.grammar import ANY_WORD, Grammar
from dtk_core.trees.tree import Span, Tree

WORK = 4_000_000
"""The usual budget. Trying a pair of items costs 1; scoring a candidate and building a vector cost as follows."""
CANDIDATE_WORK = 8
TRANSFORM_WORK = 40
LABEL_TRANSFORMS = 2
"""The vectors of labels and rules have a second budget of the same size."""
FREE_TRANSFORMS = 500
"""Enough for the labels of a usual treebank."""
UNARY_LEVELS = 8

by_score = attrgetter("score")
Cell = tuple[int, int]


class Chart:
    def __init__(
        self,
        encoded: EncodedTree,
        rules: RuleIndex,
        settings: SearchSettings,
        scorer: Scorer,
        observer: Observer | None,
        progress: Progress,
    ) -> None:
        self.terminals = encoded.terminals
        self.lam = encoded.lam
        self.rules = rules
        self.settings = settings
        self.scorer = scorer
        self.observer = observer
        self._progress = progress
        self.complete: dict[Cell, list[Item]] = {}
        self.ends: dict[int, list[int]] = defaultdict(list)
        """For each start, where its cells that hold a complete item end."""
        self.work = 0
        self.budget_spent = False
        self._transform_work = TRANSFORM_WORK * max(1, encoded.d / 8192)
        self._decisions: list[Decision] = []
        self._judged: dict[Symbols, tuple[list[str], list[float], list[tuple[str, float]]]] = {}
        self._label_transforms: float = -FREE_TRANSFORMS
        self.tag_scores = np.zeros((len(self.terminals), len(rules.tags)), np.float32)
        if self._affords(LABEL_TRANSFORMS * len(rules.tags)):
            self.tag_scores = scorer.tag_scores(rules.tags, self.terminals)  # lines 2 to 5
        self.best_tags = np.argsort(-self.tag_scores, axis=1, kind="stable")[:, : settings.m].tolist()

    def cells(self) -> Iterator[Cell]:
        """Narrowest first. Each cell is reported to the observer once the caller is done with it."""
        length = len(self.terminals)
        for width in range(1, length + 1):
            self._progress(width - 1, length)
            for start in range(length - width + 1):
                spent = self.work + self._transform_work * self.scorer.transforms
                self.budget_spent |= spent > WORK * self.settings.budget
                if self.budget_spent:
                    return
                yield start, start + width
                if self.observer:
                    self.observer.cell_filled(start, start + width, self._decisions)
                    self._decisions = []

    def threshold(self, children: int) -> float:
        """λ^(nodes/2) / p."""
        return self.lam ** ((children + 1) / 2) / self.settings.p

    def rule_score(self, parent: str, children: Symbols) -> float:
        """⟨DTF(parent → children), t⟩, or 0 once the budget for labels is spent."""
        return self.scorer.rule_score(parent, children) if self._affords(len(children) / 2) else 0.0

    def tag_word(self, position: int) -> list[Item]:
        """The m tags that score best over the word, and the bare word if some rule takes one."""
        terminal, tags, scores = self.terminals[position], self.rules.tags, self.tag_scores[position].tolist()
        word = Item(terminal, ANY_WORD, tree=terminal)
        best = self.best_tags[position]  # lines 6 and 7
        items = [Item(tags[i], tags[i], (word,), scores[i], self.lam**0.5 * scores[i], scores[i]) for i in best]
        for item in items:
            item.keep()
        if self.observer:
            for i, (tag, score) in enumerate(zip(tags, scores, strict=True)):
                self.record(Decision(tag, (terminal,), Fate.KEPT if i in best else Fate.PRUNED, score, score))
        return [*items, word] if self.rules.has_bare_words else items

    def apply_rules(self, symbols: Symbols, parts: Parts) -> list[Item]:
        """A scored tree for each rule with these children that passes the filter."""
        labels = tuple(part.label for part in parts) if ANY_WORD in symbols else symbols
        parents, rule_scores, filtered = self._judged.get(labels) or self._judge(symbols, labels)
        if self.observer:
            trees, threshold = tuple(part.tree for part in parts), self.threshold(len(parts))
            for parent, rule_score in filtered:
                self.record(Decision(parent, trees, Fate.FILTERED, None, rule_score, threshold))
        if not parents or not self._affords(0):
            return []
        self.work += CANDIDATE_WORK * len(parents)
        # Lines 16 to 18. The score is that of the paper's prose, ⟨SN(tree), t⟩ over the rule's.
        return [
            Item(parent, parent, parts, rule_score, root_dot, root_dot / rule_score)
            for parent, rule_score, root_dot in zip(
                parents, rule_scores, self.scorer.root_dots(parents, parts), strict=True
            )
            # An overflow or NaN says only that the tree is far larger than the target.
            if abs(root_dot) < 1e37
        ]

    def close_cell(self, start: int, end: int, candidates: list[Item], tags: Sequence[Item] = ()) -> list[Item]:
        """Prune the candidates, and put unary rules over the survivors until no new tree survives."""
        kept = self._prune(candidates)
        fresh = [*tags, *kept]
        for _ in range(UNARY_LEVELS):
            unary = [
                parent
                for child in fresh
                if (child.symbol,) in self.rules.parents
                for parent in self.apply_rules((child.symbol,), (child,))
                if not child.repeats_unary_rule(parent.label)
            ]
            if not unary:
                break
            candidates = candidates + unary
            kept = self._prune(kept + unary)
            fresh = [item for item in kept if item in unary]
        if self.observer:
            self._record_candidates(candidates, kept)
        if tags or kept:
            self.complete[start, end] = [*tags, *kept]
            self.ends[start].append(end)
        return [*tags, *kept]

    def record(self, decision: Decision) -> None:
        self._decisions.append(decision)

    def record_dotted(self, item: DottedItem, fate: Fate) -> None:
        rule, trees = item.rule, tuple(part.tree for part in item.parts)
        score = None if fate == Fate.FILTERED else item.score
        threshold = None if item.rule_score is None else self.threshold(len(rule.children))
        self.record(
            Decision(rule.parent, trees, fate, score, item.rule_score, threshold, False, rule.children[len(trees) :])
        )

    def conclude(self) -> Search:
        """Rerank the trees of the last cell."""
        roots = [item for item in self.complete.get((0, len(self.terminals)), ()) if isinstance(item.tree, Tree)]
        candidates = [Candidate(_tree(item), item.score, item.dot, self.scorer.distance(item)) for item in roots]
        if self.settings.rerank:
            candidates.sort(key=(lambda one: -one.dot) if self.settings.as_printed else attrgetter("distance"))
        if self.observer:
            tree, distance = (candidates[0].tree, candidates[0].distance) if candidates else (None, None)
            note = "The budget ran out before the chart was full." if self.budget_spent else ""
            self.observer.pass_ended(tree, distance, note)
        return Search(tuple(candidates), () if candidates else self._best_pieces(), self.budget_spent)

    def _affords(self, label_transforms: float) -> bool:
        self._label_transforms += label_transforms
        spent = self._transform_work * (self._label_transforms + 2 * LABEL_TRANSFORMS * self.scorer.probes)
        self.budget_spent |= spent > WORK * self.settings.budget
        return not self.budget_spent

    def _judge(self, symbols: Symbols, labels: Symbols) -> tuple[list[str], list[float], list[tuple[str, float]]]:
        """The parents that pass the filter, their rules' scores, and those that do not pass."""
        threshold = self.threshold(len(labels))
        scored = [(parent, self.rule_score(parent, labels)) for parent in self.rules.parents[symbols]]
        passed = {parent: score for parent, score in scored if score > threshold}  # lines 14 and 15
        judged = list(passed), list(passed.values()), [pair for pair in scored if pair[0] not in passed]
        if labels == symbols:
            self._judged[labels] = judged
        return judged

    def _prune(self, candidates: list[Item]) -> list[Item]:
        """The m best, and for variety m more whose root differs from the very best's."""
        m = self.settings.m
        ranked = sorted(candidates, key=by_score, reverse=True)
        kept = ranked[:m]  # lines 19 and 20
        if self.settings.root_variety:
            kept += [item for item in ranked[m:] if item.label != ranked[0].label][:m]
        for item in kept:
            if not item.tree:
                item.keep()
        return kept

    def _record_candidates(self, candidates: list[Item], kept: list[Item]) -> None:
        fates = {item: Fate.KEPT if place < self.settings.m else Fate.VARIETY for place, item in enumerate(kept)}
        for item in candidates:
            trees, fate = tuple(part.tree for part in item.parts), fates.get(item, Fate.PRUNED)
            self.record(Decision(item.label, trees, fate, item.score, item.rule_score, self.threshold(len(trees))))

    def _best_pieces(self) -> tuple[Span, ...]:
        """The fewest trees that cover the sentence side by side; among those, the ones most like the target."""
        covers: dict[int, tuple[int, float, tuple[Span, ...]]] = {len(self.terminals): (0, 0.0, ())}
        for start in reversed(range(len(self.terminals))):
            count, loss, rest = covers[start + 1]
            options = [(count + 2, loss, rest)]
            for end in self.ends[start]:
                count, loss, rest = covers[end]
                trees = (item for item in self.complete[start, end] if item.parts)
                options += [(count + 1, loss - item.dot, (Span(_tree(item), start, end), *rest)) for item in trees]
            covers[start] = min(options, key=lambda option: option[:2])
        return covers[0][2]


@dataclass(frozen=True)
class ChartSearch:
    """A decoder's search, given the algorithm that fills its chart."""

    fill: Callable[[Chart], Search]
    scorer: Scorer | None = None

    def __call__(
        self,
        encoded: EncodedTree,
        grammar: Grammar,
        settings: SearchSettings,
        observer: Observer | None,
        progress: Progress,
    ) -> Search:
        scorer = self.scorer or VectorScorer(encoded)
        return self.fill(Chart(encoded, rule_index(grammar), settings, scorer, observer, progress))


def _tree(item: Item) -> Tree:
    assert isinstance(item.tree, Tree)
    return item.tree

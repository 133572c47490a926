"""One run's sentences and results, in the form that lists, filters and reports share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from dtk_core.decoding.setup import Setup
from dtk_core.experiments.reconstruction.breakdown import Group, break_down
from dtk_core.experiments.reconstruction.plan import Sentence, tree_from
from dtk_core.experiments.reconstruction.results import Note, Result
from dtk_core.experiments.reconstruction.summary import MEASURES, Summary
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.scoring.repairs import Repair, find_repairs
from dtk_core.trees.scoring.scores import Score, brackets
from dtk_core.trees.tree import Tree


class Case(NamedTuple):
    expected: Tree
    found: Tree | None
    repairs: tuple[Repair, ...]
    lost: tuple[int, int] | None = None
    """The cell in which a decoder first lost the tree."""

    @property
    def word_changes(self) -> list[tuple[range, range]]:
        """Where a decoder that is told no words found others: their places in the right tree, and in its own."""
        if self.found is None or self.found.words == self.expected.words:
            return []
        blocks = SequenceMatcher(None, self.expected.words, self.found.words, autojunk=False).get_opcodes()
        return [(range(a, b), range(c, d)) for kind, a, b, c, d in blocks if kind != "equal"]


@dataclass(frozen=True, eq=False)
class Findings:
    sentences: Sequence[Sentence]
    results: Mapping[int, Result]
    setup: Setup | None = None
    """The decoder's; None for a parser."""

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.results.values())

    @cached_property
    def score(self) -> Score:
        """That of `summary`, at a fraction of the work."""
        return Score.total(result.score for result in self.results.values())

    @cached_property
    def counts(self) -> dict[str, list[tuple[int, int]]]:
        """For each rate, each sentence's part and whole."""
        scores = [result.score for result in self.results.values()]
        return {
            "exact": [(it.exact_sentences, 1) for it in scores],
            "precision": [(it.matched_brackets, it.found_brackets) for it in scores],
            "recall": [(it.matched_brackets, it.gold_brackets) for it in scores],
            "f1": [(2 * it.matched_brackets, it.gold_brackets + it.found_brackets) for it in scores],
        }

    def figures(self) -> dict[str, Any]:
        figures = self.summary.figures()
        return {
            **{name: figures[name] for name in ("sentences", *MEASURES, "intervals", "failures", "errors")},
            "no_parse": sum(not result.exact and not result.found for result in self.results.values()),
        }

    @property
    def sides(self) -> tuple[str, str]:
        return ("Original", "Decoded") if self.setup else ("Gold", "Predicted")

    def trees(self, index: int) -> tuple[Tree, Tree | None]:
        """The right tree, and the one that came."""
        gold, result = self.sentences[index].tree, self.results[index]
        expected = binarize(gold) if self._has_helpers else gold
        return expected, expected if result.exact else tree_from(result.found) if result.found else None

    def case(self, index: int) -> Case:
        expected, found = self.trees(index)
        general = debinarize(found) if found and self._has_helpers else found
        has_same_words = general is not None and general.words == expected.words
        repairs = find_repairs(self.sentences[index].tree, general) if general and has_same_words else ()
        lost = self.results[index].diagnosis
        return Case(expected, found, repairs, (lost.start, lost.end) if lost else None)

    def groups(self, by: str, notes: Mapping[int, Note] | None = None) -> list[Group]:
        return break_down(self.sentences, self.results, by, notes)

    def notes_by_index(self, notes: Mapping[str, Note]) -> dict[int, Note]:
        """From notes by their tree's text."""
        return {index: notes[each.text] for index, each in enumerate(self.sentences) if each.text in notes}

    @cached_property
    def by_label(self) -> dict[str, Score]:
        """Bracket counts, with the commonest gold label first."""
        wanted, given, matched = Counter[str](), Counter[str](), Counter[str]()
        for index in self.results:
            expected, found = self.trees(index)
            ours, theirs = brackets(expected), brackets(found) if found else Counter()
            for total, counted in ((wanted, ours), (given, theirs), (matched, ours & theirs)):
                total.update(label for label, _, _ in counted.elements())
        labels = sorted({*wanted, *given}, key=lambda label: (-wanted[label], label))
        return {label: Score(0, 0, wanted[label], given[label], matched[label]) for label in labels}

    @cached_property
    def by_length(self) -> dict[str, Score]:
        return {
            group.name: Score.total(self.results[index].score for index in group.failed + group.exact)
            for group in self.groups("length")
        }

    @property
    def _has_helpers(self) -> bool:
        return self.setup is not None and self.setup.record.keeps_helpers

"""One run's sentences and results, in the form that lists, filters and reports share."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from dtk_core.decoding.setup import Setup
from dtk_core.experiments.reconstruction.breakdown import NO_PARSE, Group, break_down
from dtk_core.experiments.reconstruction.plan import Sentence, tree_from
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.reconstruction.summary import Summary
from dtk_core.experiments.review.labels import NO_LABEL, LabelPairs, arc_labels, bracket_labels
from dtk_core.experiments.review.notes import Note
from dtk_core.experiments.review.rates import AS_IN_CONLL, Rates, aligned_rates, bracket_counts
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.dependencies.alignment import AlignedCounts
from dtk_core.trees.scoring.error_kinds import ErrorKind, Repair
from dtk_core.trees.scoring.repairs import find_repairs
from dtk_core.trees.scoring.scores import Score, score_brackets
from dtk_core.trees.tree import Tree


class Case(NamedTuple):
    expected: Tree
    found: Tree | None
    repairs: tuple[Repair, ...]
    lost: tuple[int, int] | None = None
    """The cell in which a decoder first lost the tree."""

    @property
    def word_changes(self) -> list[tuple[range, range]]:
        """Where a decoder that is told no words found others: their places in the gold tree, and in its own."""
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
    is_debinarized: bool = False
    """Whether a decoder's binary trees have been scored again without their helper nodes."""
    aligned: Sequence[AlignedCounts] = ()
    """Of all the gold trees, where `sentences` has only those whose words the parser kept."""

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.results.values())

    @cached_property
    def has_arcs(self) -> bool:
        return bool(self.results) and all(self.sentences[index].has_arcs for index in list(self.results)[:20])

    @property
    def has_helpers(self) -> bool:
        return self.setup is not None and self.setup.record.keeps_helpers and not self.is_debinarized

    @property
    def side(self) -> str:
        return "Decoded" if self.setup else "Predicted"

    @cached_property
    def rates(self) -> Rates:
        counts = bracket_counts({index: result.score.counts for index, result in self.results.items()})
        if not self.has_arcs:
            return Rates(counts)
        counts["uas"] = {at: self._words_without(at, ErrorKind.HEAD) for at in self.results}
        counts["las"] = {at: self._words_without(at, ErrorKind.HEAD, ErrorKind.RELATION) for at in self.results}
        return Rates(counts, AS_IN_CONLL)

    @cached_property
    def overall(self) -> Rates:
        """The rates to report."""
        return aligned_rates(self.aligned) if self.aligned else self.rates

    @cached_property
    def losses(self) -> dict[str, dict[int, float]]:
        """For each kind of error and each sentence that has it, the wrong brackets or arcs that it accounts for."""
        losses: defaultdict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for index, (part, whole) in self.rates.counts[self.rates.main].items():
            result = self.results[index]
            errors = [kind.description for kind in result.errors or ()] or [NO_PARSE] * (not result.exact)
            # These add up to the sentence's loss, unless helper nodes or wrong words count too.
            weights = result.costs if result.costs and any(result.costs) else [1] * len(errors)
            for kind, weight in zip(errors, weights, strict=True):
                losses[kind][index] += (whole - part) * weight / sum(weights)
        return {kind: dict(by_sentence) for kind, by_sentence in losses.items()}

    @cached_property
    def costs(self) -> dict[str, float]:
        """What each kind takes off the main rate. Together they make up all that it lacks."""
        whole = self.rates.totals(self.rates.main)[1] or 1
        return {kind: sum(by_sentence.values()) / whole for kind, by_sentence in self.losses.items()}

    @property
    def unparsed(self) -> int:
        return len(self.losses.get(NO_PARSE, ()))

    def figures(self, reported: Rates | None = None) -> dict[str, Any]:
        """As `dtk errors --json` prints them."""
        rates = {measure: each for each in (self.rates, reported or self.overall) for measure in each.counts}
        keys = {kind.description: kind.value for kind in ErrorKind} | {NO_PARSE: "no_parse"}
        return {
            "sentences": len(self.results),
            **{measure: each.value(measure) for measure, each in rates.items()},
            "intervals": {measure: list(each.interval(measure)) for measure, each in rates.items()},
            "failures": self.summary.failures,
            "errors": {kind.value: self.summary.errors[kind] for kind in ErrorKind},
            "costs": {key: self.costs.get(kind, 0.0) for kind, key in keys.items()},
            "no_parse": self.unparsed,
        }

    def found_text(self, index: int) -> str | None:
        return self.results[index].found_text(self.sentences[index])

    def trees(self, index: int) -> tuple[Tree, Tree | None]:
        """The gold tree, and the one that came."""
        gold, result = self.sentences[index].tree, self.results[index]
        expected = binarize(gold) if self.has_helpers else gold
        return expected, expected if result.exact else tree_from(result.found) if result.found else None

    def case(self, index: int) -> Case:
        expected, found = self.trees(index)
        general = debinarize(found) if found and self.has_helpers else found
        has_same_words = general is not None and general.words == expected.words
        repairs = find_repairs(self.sentences[index].tree, general) if general and has_same_words else ()
        lost = self.results[index].diagnosis
        return Case(expected, found, repairs, (lost.start, lost.end) if lost else None)

    def groups(self, by: str, notes: Mapping[int, Note] | None = None) -> list[Group]:
        return self._by_relation if by == "relation" else break_down(self.sentences, self.results, by, notes)

    def notes_by_index(self, notes: Mapping[str, Note]) -> dict[int, Note]:
        """From notes by their gold tree's text: those on this run's sentences, and on its own trees for them."""
        noted = ((index, notes.get(self.sentences[index].text)) for index in self.results)
        own = ((index, note.about(self.found_text(index))) for index, note in noted if note)
        return {index: note for index, note in own if note}

    @cached_property
    def places(self) -> dict[tuple[str, int], int]:
        """The indexes, by the gold tree and by how often it came before."""
        places, seen = {}, Counter[str]()
        for index in sorted(self.results):
            text = self.sentences[index].text
            places[text, seen[text]] = index
            seen[text] += 1
        return places

    @cached_property
    def debinarized(self) -> "Findings":
        """With the brackets that any other system is scored on."""

        def rescored(index: int, result: Result) -> Result:
            gold = self.sentences[index].tree
            found = gold if result.exact else debinarize(tree_from(result.found)) if result.found else None
            score = score_brackets(gold, found)
            if score.exact_sentences:
                return Result(score, result.seconds, result.verified)
            return replace(result, score=score, found=str(found) if found else None)

        if not self.has_helpers:
            return self
        return replace(self, results={at: rescored(at, it) for at, it in self.results.items()}, is_debinarized=True)

    @cached_property
    def confusions(self) -> LabelPairs:
        pairs: LabelPairs = Counter()
        for own in self._label_pairs.values():
            pairs.update(own)
        return pairs

    @cached_property
    def by_label(self) -> dict[str, Score]:
        """Counts of brackets, or of arcs by their relation, with the commonest gold label first."""
        wanted, given = Counter[str](), Counter[str]()
        for (ours, theirs), count in self.confusions.items():
            wanted[ours] += count
            given[theirs] += count
        labels = sorted({*wanted, *given} - {NO_LABEL}, key=lambda label: (-wanted[label], label))
        return {label: Score(0, 0, wanted[label], given[label], self.confusions[label, label]) for label in labels}

    @cached_property
    def by_length(self) -> dict[str, list[int]]:
        return {group.name: group.failed + group.exact for group in self.groups("length")}

    @cached_property
    def _label_pairs(self) -> dict[int, LabelPairs]:
        return {index: (arc_labels if self.has_arcs else bracket_labels)(*self.trees(index)) for index in self.results}

    @cached_property
    def _by_relation(self) -> list[Group]:
        """By the gold relation of a word whose head or relation is wrong."""
        groups: dict[str, Group] = {}
        for index, pairs in self._label_pairs.items():
            for relation in {ours for ours, theirs in pairs if ours not in (theirs, NO_LABEL)}:
                groups.setdefault(relation, Group(relation)).failed.append(index)
        return sorted(groups.values(), key=lambda group: (-len(group.failed), group.name))

    def _words_without(self, index: int, *faults: ErrorKind) -> tuple[int, int]:
        result, words = self.results[index], self.sentences[index].width
        errors = result.errors or ()
        is_lost = (not result.exact and not result.found) or ErrorKind.WORDS in errors
        return 0 if is_lost else words - sum(kind in faults for kind in errors), words

"""A parser's results on gold trees: from a file of its trees, or from the built-in parser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from dtk_core.base.errors import InputError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.version import VERSION
from dtk_core.experiments.parser_errors.pairing import NO_TREE, Pairing, pair_trees, words_of
from dtk_core.experiments.reconstruction.plan import Sentence, tree_from
from dtk_core.experiments.reconstruction.results import Result, with_errors
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note
from dtk_core.trees.dependencies.alignment import AlignedCounts
from dtk_core.trees.dependencies.mapping import DependencyTree, is_dependency_tree
from dtk_core.trees.given import TreeLike, as_tree, as_trees, each_tree
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import cleaned
from dtk_core.trees.scoring.scores import score_brackets
from dtk_core.trees.tree import Tree

OWN_PARSER = "the built-in parser"
_SPLIT_OTHERWISE = "the other file splits these words or this sentence differently"


@dataclass(frozen=True)
class Unscored:
    """A pair whose words differ, or a predicted tree with no gold tree."""

    place: str
    reason: str


@dataclass(frozen=True)
class Sources:
    """The names are only ever shown, never opened."""

    gold: str = "gold trees"
    predicted: str = OWN_PARSER
    notices: tuple[str, ...] = ()
    unscored: tuple[Unscored, ...] = ()
    aligned: tuple[AlignedCounts, ...] = ()
    """As in `Pairing`. They cover the unscored sentences too."""


@dataclass
class ParserEvaluation:
    """Results and notes go by the sentence's index."""

    sentences: tuple[Sentence, ...]
    predicted: tuple[str | None, ...]
    """Each tree on one line; empty where the parser gave none, and None where the built-in parser is to be asked."""
    sources: Sources = field(default_factory=Sources)
    results: dict[int, Result] = field(default_factory=dict)
    notes: dict[int, Note] = field(default_factory=dict)
    made_by: str = VERSION

    def remaining(self) -> Iterator[tuple[int, Result]]:
        """The results that are still to come, each with its sentence's index."""
        for index, (sentence, line) in enumerate(zip(self.sentences, self.predicted, strict=True)):
            if index not in self.results:
                gold = sentence.tree
                yield index, parse_result(gold, own_parse(gold) if line is None else tree_from(line) if line else None)

    def finish(self, progress: Progress = ignore_progress) -> Self:
        for index, result in self.remaining():
            self.results[index] = result
            progress(len(self.results), len(self.sentences))
        return self

    @property
    def findings(self) -> Findings:
        return Findings(self.sentences, self.results, aligned=self.sources.aligned)

    def figures(self) -> dict[str, Any]:
        """As `dtk errors --json` prints them."""
        return self.findings.figures() | {"unscored": len(self.sources.unscored)}


def parser_errors(gold: Iterable[TreeLike], predicted: Iterable[TreeLike | None]) -> ParserEvaluation:
    """Score predicted trees against gold ones, with None for no parse, and name each error. `figures()` sums it up."""
    given = each_tree(predicted, lambda tree: NO_TREE if tree is None else as_tree(tree))
    sides = ([PlacedTree(tree, None, 0) for tree in trees] for trees in (as_trees(gold), given))
    return plan_pairs(pair_trees(*sides), Sources(predicted="predicted trees"), clean=False).finish()


def plan_pairs(pairing: Pairing, sources: Sources, clean: bool = True) -> ParserEvaluation:
    """A gold tree with no partner counts as not parsed. A pair whose words differ is listed, and not scored."""
    sentences, predicted, unscored = [], [], []
    for number, pair in enumerate(pairing.pairs, 1):
        gold, found = ((cleaned(each.tree) if clean else each.tree) if each else None for each in pair)
        place = " and ".join(f"{each.source}, line {each.line:,}" for each in pair if each and each.source)
        if gold and found:
            found = _comparable(found, gold, place)
        is_split_otherwise = pairing.aligned and not (gold and found)
        if reason := _SPLIT_OTHERWISE if is_split_otherwise else _why_unscored(gold, found):
            unscored.append(Unscored(place or f"pair {number:,}", reason))
        elif gold and pair.gold:
            sentences.append(Sentence(str(gold), pair.gold.source, pair.gold.line or None))
            predicted.append(str(found or ""))
    if not sentences:
        first = f": {unscored[0].place}: {unscored[0].reason}" if unscored else ""
        raise InputError(f"no gold tree has a predicted tree over the same words{first}")
    if len({sentence.has_arcs for sentence in sentences}) > 1:
        raise InputError(
            "some of these are dependency trees and others have phrases; score each kind by itself", sources.gold
        )
    listed = Sources(
        sources.gold, sources.predicted, sources.notices + pairing.notices, tuple(unscored), pairing.aligned
    )
    return ParserEvaluation(tuple(sentences), tuple(predicted), listed)


def parse_result(gold: Tree, found: Tree | None) -> Result:
    score = score_brackets(gold, found)
    if found is None or gold == found:
        return Result(score, 0.0)
    return with_errors(Result(score, 0.0, found=str(found)), gold, None)


def check_own_parser_fits(gold: Tree) -> None:
    if is_dependency_tree(gold):
        raise InputError("the built-in parser gives no dependency trees; supply the predicted ones")


def own_parse(gold: Tree) -> Tree | None:
    """The built-in parser sees only the words. None for a sentence that it refuses."""
    from dtk_core.language.parser.parsing import load_parser

    parser = load_parser()
    try:
        return parser.parse(gold.words).with_words(gold.words)
    except InputError:
        return None


def _comparable(found: Tree, gold: Tree, place: str) -> Tree:
    """Parsers spell quotes and brackets in their own ways."""
    if isinstance(found, DependencyTree) != isinstance(gold, DependencyTree) and not (
        is_dependency_tree(found) and is_dependency_tree(gold)
    ):
        cause = "one is a dependency tree and the other has phrases, so neither can be scored against the other"
        raise InputError(cause, place or None)
    is_respelt = found.words != gold.words and found.width == gold.width and words_of(found) == words_of(gold)
    return found.with_words(gold.words) if is_respelt else found


def _why_unscored(gold: Tree | None, found: Tree | None) -> str:
    if gold is None:
        return f"no gold tree has the words “{' '.join(found.words[:8] if found else ())}”"
    if found is None or gold.words == found.words:
        return ""
    pairs = zip((*gold.words, None), (*found.words, None), strict=False)
    at, words = next((at, words) for at, words in enumerate(pairs, 1) if words[0] != words[1])
    ours, theirs = (f"“{word}”" if word else "missing" for word in words)
    return f"word {at} is {ours} in the gold tree and {theirs} in the predicted one"

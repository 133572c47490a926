"""Which predicted tree belongs to which gold tree."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from dtk_core.base.errors import InputError
from dtk_core.trees.cleaning import clean_tree
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding
from dtk_core.trees.tree import Tree

NO_TREE = Tree("NO-TREE", ["?"])
"""Holds the place of empty brackets, which a parser writes when it fails."""
_EMPTY_BRACKETS = "these brackets hold no words"
_LOOKAHEAD = 20
_Places = list[tuple[int | None, int | None]]


class Pair(NamedTuple):
    """Either side is None where its file has nothing for the other."""

    gold: PlacedTree | None
    predicted: PlacedTree | None


def with_failures(findings: Iterable[Finding]) -> Iterator[Finding]:
    """For a parser's output, in which `(())` is no broken tree."""
    for finding in findings:
        is_failure = isinstance(finding, InputError) and finding.cause == _EMPTY_BRACKETS
        yield PlacedTree(NO_TREE, finding.source, finding.line or 0) if is_failure else finding  # type: ignore[union-attr]


def pair_trees(gold: Sequence[PlacedTree], predicted: Sequence[PlacedTree]) -> list[Pair]:
    """By position where the counts agree, and otherwise by line or by words, so that a missing tree shifts no other."""
    ours, theirs = [_words(each.tree) for each in gold], [_words(each.tree) for each in predicted]
    places: _Places = [(at, at) for at in range(len(gold))]
    if len(gold) != len(predicted):
        blocks = SequenceMatcher(None, ours, theirs).get_opcodes()
        places = [pair for _, a, b, c, d in blocks for pair in _in_order(range(a, b), range(c, d), ours, theirs)]

        def agreeing(pairs: _Places) -> int:
            return sum(at is not None and to is not None and ours[at] == theirs[to] for at, to in pairs)

        places = max(_by_line(gold, predicted) or places, places, key=agreeing)
    pairs = [Pair(None if at is None else gold[at], None if to is None else predicted[to]) for at, to in places]
    pairs = [Pair(one, None) if other and other.tree == NO_TREE else Pair(one, other) for one, other in pairs]
    return [pair for pair in pairs if any(pair)]


def _by_line(gold: Sequence[PlacedTree], predicted: Sequence[PlacedTree]) -> _Places:
    """For files with a tree a line, where an empty line is a failed parse. Empty where the lines do not match."""
    wanted = {each.line: at for at, each in enumerate(gold)}
    given = {each.line: to for to, each in reversed(list(enumerate(predicted)))}
    if len(wanted) < len(gold) or not given.keys() <= wanted.keys():
        return []
    extra = sorted(set(range(len(predicted))) - set(given.values()))
    return [*((at, given.get(line)) for line, at in wanted.items()), *((None, to) for to in extra)]


def _words(tree: Tree) -> tuple[str, ...]:
    cleaned = clean_tree(tree)[0]
    return cleaned.words if cleaned else ()


def _in_order(
    left: range, right: range, ours: Sequence[Sequence[str]], theirs: Sequence[Sequence[str]]
) -> Iterator[tuple[int | None, int | None]]:
    """Between two stretches that agree, sentences that share most of their words go together."""
    if len(left) == len(right):
        yield from zip(left, right, strict=True)
        return
    for at in left:
        alike = (to for to in right[:_LOOKAHEAD] if SequenceMatcher(None, ours[at], theirs[to]).ratio() >= 0.6)
        partner = next(alike, None)
        if partner is not None:
            yield from ((None, to) for to in range(right.start, partner))
            right = range(partner + 1, right.stop)
        yield at, partner
    yield from ((None, to) for to in right)

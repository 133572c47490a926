"""Which predicted tree belongs to which gold tree."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import NamedTuple

from dtk_core.base.errors import InputError, Notice
from dtk_core.base.wording import counted
from dtk_core.trees.dependencies.alignment import AlignedCounts, aligned_counts
from dtk_core.trees.dependencies.mapping import DependencyTree
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.reading import Finding, LiftedArcs, cleaned
from dtk_core.trees.sentence_match import plain_spelling
from dtk_core.trees.tree import Tree

NO_TREE = Tree("NO-TREE", ["?"])
"""Holds the place of empty brackets, which a parser writes when it fails."""
_EMPTY_BRACKETS = "these brackets hold no words"
_LOOKAHEAD = 20
_Words = tuple[str, ...]
_Places = list[tuple[int | None, int | None]]


class Pair(NamedTuple):
    """Either side is None where its file has nothing for the other."""

    gold: PlacedTree | None
    predicted: PlacedTree | None


class Pairing(NamedTuple):
    pairs: list[Pair]
    """Those with a gold tree are in its file's order."""
    notices: tuple[str, ...] = ()
    aligned: tuple[AlignedCounts, ...] = ()
    """For each gold tree, where a dependency parser has split the same text in its own way."""


def with_failures(findings: Iterable[Finding]) -> Iterator[Finding]:
    """For a parser's output, in which `(())` is no broken tree, and crossing arcs are scored as they are."""
    for finding in (each for each in findings if not isinstance(each, LiftedArcs)):
        is_failure = isinstance(finding, InputError) and finding.cause == _EMPTY_BRACKETS
        yield PlacedTree(NO_TREE, finding.source, finding.line or 0) if is_failure else finding  # type: ignore[union-attr]


def pair_trees(gold: Sequence[PlacedTree], predicted: Sequence[PlacedTree]) -> Pairing:
    """By position, by line or by words, whichever joins most equal sentences, so a missing tree shifts no other."""
    ours, theirs = [words_of(each.tree) for each in gold], [words_of(each.tree) for each in predicted]
    has_arcs = all(isinstance(each.tree, DependencyTree) for each in predicted)
    trees = ([each.tree for each in side] for side in (gold, predicted))
    aligned = aligned_counts(*trees) if has_arcs and ours != theirs else ()
    kept, notices = list(_first_parses(ours, theirs, predicted)), []
    if later := len(predicted) - len(kept):
        text = f"read as an n-best list: each sentence's first parse is scored, and not the {counted(later, 'other')}"
        notices.append(str(Notice(text, predicted[0].source)))
        predicted, theirs = [predicted[to] for to in kept], [theirs[to] for to in kept]

    def agreeing(pairs: _Places) -> int:
        return sum(at is not None and to is not None and ours[at] == theirs[to] for at, to in pairs)

    by_position: _Places = [(at, at) for at in range(len(gold))] if len(gold) == len(predicted) else []
    by_words = _by_words(ours, theirs)
    most = agreeing(by_words)
    usual = (places for places in (by_position, _by_line(gold, predicted)) if places and agreeing(places) == most)
    places = next(usual, None) or max(_aligned(ours, theirs), by_words, key=agreeing)
    pairs = [Pair(None if at is None else gold[at], None if to is None else predicted[to]) for at, to in places]
    pairs = [Pair(one, None) if other and other.tree == NO_TREE else Pair(one, other) for one, other in pairs]
    return Pairing([pair for pair in pairs if any(pair)], tuple(notices), aligned)


def words_of(tree: Tree) -> _Words:
    """Without traces, and in one spelling of quotes and brackets. `NO_TREE` has none."""
    bare = None if tree == NO_TREE else cleaned(tree)
    return tuple(map(plain_spelling, bare.words)) if bare else ()


def _first_parses(ours: list[_Words], theirs: list[_Words], predicted: Sequence[PlacedTree]) -> Iterator[int]:
    """Of neighbours over the same words, as many stay as the gold trees have there."""
    repeats: defaultdict[_Words, deque[int]] = defaultdict(deque)
    for words, run in groupby(ours):
        repeats[words].append(len(list(run)))
    spare, gold = Counter(theirs) - Counter(ours), set(ours)
    for words, group in groupby(range(len(theirs)), theirs.__getitem__):
        parses, wanted = list(group), repeats[words].popleft() if repeats[words] else 1
        if not (words and spare[words] and len(parses) > wanted and (words in gold or len(theirs) > len(ours))):
            yield from parses
            continue
        # The lists of a repeated sentence part at the widest gaps, or else evenly.
        gaps = {after: predicted[after].line - predicted[before].line for before, after in pairwise(parses)}
        if len(set(gaps.values())) > 1:
            yield from sorted([parses[0], *sorted(gaps, key=lambda to: -gaps[to])[: wanted - 1]])
        else:
            yield from (parses[number * len(parses) // wanted] for number in range(wanted))


def _by_line(gold: Sequence[PlacedTree], predicted: Sequence[PlacedTree]) -> _Places:
    """For files with a tree a line, where an empty line is a failed parse. Empty where the lines do not match."""
    wanted = {each.line: at for at, each in enumerate(gold)}
    given = {each.line: to for to, each in reversed(list(enumerate(predicted)))}
    if len(wanted) < len(gold) or not given.keys() <= wanted.keys():
        return []
    extra = sorted(set(range(len(predicted))) - set(given.values()))
    return [*((at, given.get(line)) for line, at in wanted.items()), *((None, to) for to in extra)]


def _by_words(ours: list[_Words], theirs: list[_Words]) -> _Places:
    """For a parser that writes its trees in another order."""
    waiting: defaultdict[_Words, deque[int]] = defaultdict(deque)
    for to, words in enumerate(theirs):
        waiting[words].append(to)
    places: _Places = [(at, waiting[words].popleft() if waiting[words] else None) for at, words in enumerate(ours)]
    return places + [(None, to) for rest in waiting.values() for to in rest]


def _aligned(ours: list[_Words], theirs: list[_Words]) -> _Places:
    blocks = SequenceMatcher(None, ours, theirs).get_opcodes()
    return [pair for _, a, b, c, d in blocks for pair in _in_order(range(a, b), range(c, d), ours, theirs)]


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

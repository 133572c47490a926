"""One tree encoded and decoded at growing vector sizes: what the Start page shows."""

from collections.abc import Sequence
from typing import NamedTuple

from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.decoding.decode import decode
from dtk_core.decoding.result import DecodeResult
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree

DECODER = "cyk-debinarized"
# Squares fill the mosaic, and sizes that are not powers of two need no compiled code.
USUAL_SIZES = (25, 100, 225, 400, 625, 900, 1600)
LARGER_SIZES = (3600, 8100, 14400, 32400)
_BUDGET = 0.1
_HIDDEN_BUDGET = 0.4


class RoundTrip(NamedTuple):
    encoded: EncodedTree
    result: DecodeResult


def round_trips(tree: Tree, sizes: Sequence[int], progress: Progress = ignore_progress) -> list[RoundTrip]:
    """With the default settings, and the built-in grammar plus the tree's own rules."""
    grammar = builtin_grammar().with_rules_of([tree])
    vectors = [Encoder(d).encode(tree, binarize=True) for d in sizes]
    return [RoundTrip(each, decode(each, DECODER, grammar, budget=_BUDGET, progress=progress)) for each in vectors]


def hidden_trip(tree: Tree, progress: Progress = ignore_progress) -> RoundTrip:
    """Spelled, with no words. The decoder has the built-in list and grammar, and of this tree only its labels."""
    encoded = Encoder(spelled=True).encode(tree).without_words()
    grammar = builtin_grammar().with_labels(Grammar.from_trees([tree]).inventory)
    return RoundTrip(
        encoded, decode(encoded, "wordless", grammar, budget=_HIDDEN_BUDGET, trace=True, progress=progress)
    )


def telling_trips(tree: Tree, progress: Progress = ignore_progress) -> list[RoundTrip]:
    """The usual sizes. Where the tree needs more, larger ones take the place of some in the middle."""
    trips = round_trips(tree, USUAL_SIZES[-1:], progress)
    for size in LARGER_SIZES:
        if trips[-1].result.tree != tree:
            trips += round_trips(tree, [size], progress)
    spared = (625, 225, 900, 25)[: len(trips) - 1]
    return round_trips(tree, [size for size in USUAL_SIZES[:-1] if size not in spared], progress) + trips

"""One tree encoded and decoded at growing vector sizes: what the Start page shows."""

from collections.abc import Sequence
from typing import NamedTuple

from dtk_core.decoding.decode import decode
from dtk_core.decoding.result import DecodeResult
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.tree import Tree

DECODER = "cyk-debinarized"


class RoundTrip(NamedTuple):
    encoded: EncodedTree
    result: DecodeResult


def round_trips(tree: Tree, sizes: Sequence[int]) -> list[RoundTrip]:
    """With the default settings, and the built-in grammar plus the tree's own rules."""
    grammar = builtin_grammar() | Grammar.from_trees([tree])
    vectors = [Encoder(d).encode(tree, binarize=True) for d in sizes]
    return [RoundTrip(encoded, decode(encoded, DECODER, grammar)) for encoded in vectors]

"""Which built-in labels to decode with, where the user names no grammar."""

from dataclasses import replace

from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.fragments import probe
from dtk_core.trees.dependencies.labels import TAGS
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.tree import Tree

_WORDS_TRIED = 8
_USUAL_WORDS = (".", ",", "the", "of", "to", "a")
"""For a vector that comes without its own."""


def has_universal_tags(encoded: EncodedTree) -> bool:
    """Whether the tags of Universal Dependencies clearly fit the first words better than Penn's do."""
    if not encoded.words and encoded.labels:
        return TAGS.issuperset(encoded.labels.tags)
    words = encoded.terminals[:_WORDS_TRIED] or encoded.encoder.terminals(_USUAL_WORDS)
    encoded = replace(encoded, words=encoded.words or _USUAL_WORDS)
    universal, penn = (
        sum(max(probe(Tree(tag, [word]), encoded).score for tag in tags) for word in words)
        for tags in (TAGS, builtin_grammar().tags)
    )
    return universal > penn + 2 * encoded.noise

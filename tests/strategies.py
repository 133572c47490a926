"""Hypothesis strategies that several test modules share."""

from hypothesis import strategies as st

from dtk_core.trees.tree import Tree

LABELS = ("S", "NP", "VP", "PP", "N", "V")
WORDS = ("a", "b", "c", "dog", "saw")
AWKWARD_LABELS = ("A", "@A", "@@A", "@", "\\@A", "\\", "A|B", "A+B", "A^B", "A-1", "<script>", "**x**", "$a$")


def trees(labels=LABELS, words=WORDS, max_words=8, max_children=4):
    """Any shape: unary chains, and words beside phrases."""

    def node(children):
        return st.builds(Tree, st.sampled_from(labels), st.lists(children, min_size=1, max_size=max_children))

    return st.recursive(st.sampled_from(words), node, max_leaves=max_words).map(
        lambda part: part if isinstance(part, Tree) else Tree(labels[0], [part])
    )

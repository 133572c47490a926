"""The forest as trees, with a gap for each child that was not found."""

from dtk_core.decoding.result import Candidate
from dtk_core.decoding.vocabulary import GAP
from dtk_core.decoding.wordless.forest import Forest, Node
from dtk_core.trees.tree import Tree

_MOST_WORDS = 0.75


def tree_of(forest: Forest, root: Node) -> Tree:
    labels = forest.items.labels
    built: dict[Node, Tree] = {}
    for node in reversed(root.downwards()):
        slots = zip(node.children, node.rule, strict=True)
        children = [built[child] if child else Tree(labels[label], [GAP]) for child, label in slots]
        built[node] = Tree(labels[node.label], children) if node.rule else node.item.tree
    return built[root]


def answer(forest: Forest) -> tuple[tuple[Candidate, ...], list[Tree]]:
    """The main tree, if one has room for the others or most of the words; and the pieces that are left over."""
    roots = sorted(forest.roots, key=lambda root: -len(root.downwards()))
    trees = [tree_of(forest, root) for root in roots]
    if not trees or not (GAP in trees[0].words or trees[0].width >= _MOST_WORDS * sum(tree.width for tree in trees)):
        return (), trees
    for node in [node for root in roots[1:] for node in root.downwards()]:
        forest.remove(node)
    forest.settle()
    fitted = float((forest.target - forest.residual) @ forest.target)
    fall = (forest.encoded.norm / forest.scale) ** 2 - forest.unexplained
    return (Candidate(trees[0], fall, fitted, forest.distance),), trees[1:]

"""The forest as trees, with a gap for each child that was not found."""

from collections import Counter

from dtk_core.decoding.result import Candidate
from dtk_core.decoding.verification import TOLERANCE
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
    copies = Counter(root.item for root in roots if root.rule).most_common(2)
    if forest.distance > TOLERANCE and len(copies) == 2 and copies[0][1] > copies[1][1] and copies[0][0].height > 2:
        # A blend reads as several copies of each tree at a small scale, and the heavier tree is the answer.
        roots.sort(key=lambda root: root.item is not copies[0][0])
        return _only(forest, roots, forest.scale * copies[0][1]), []
    trees = [tree_of(forest, root) for root in roots]
    if not trees or not (GAP in trees[0].words or trees[0].width >= _MOST_WORDS * sum(tree.width for tree in trees)):
        return (), trees
    return _only(forest, roots, forest.scale), trees[1:]


def _only(forest: Forest, roots: list[Node], scale: float) -> tuple[Candidate]:
    """The first tree, measured with the others taken out."""
    for node in [node for root in roots[1:] for node in root.downwards()]:
        forest.remove(node)
    forest.settle(scale)
    fitted = float((forest.target - forest.residual) @ forest.target)
    fall = (forest.encoded.norm / forest.scale) ** 2 - forest.unexplained
    return (Candidate(tree_of(forest, roots[0]), fall, fitted, forest.distance),)

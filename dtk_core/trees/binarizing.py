"""Lossless right binarisation: (A b c d) becomes (A b (@A c d)). Unary nodes stay."""

from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.tree import Tree

HELPER_MARK = "@"
_ESCAPE = "\\"


def escape_label(label: str) -> str:
    """A tree's own label, made impossible to mistake for a helper's."""
    return _ESCAPE + label if label.startswith((HELPER_MARK, _ESCAPE)) else label


def unescape_label(label: str) -> str:
    return label[1:] if label.startswith((_ESCAPE + HELPER_MARK, _ESCAPE * 2)) else label


def helper_label(parent: str) -> str:
    return HELPER_MARK + escape_label(parent)


def binarize(tree: TreeLike) -> Tree:
    def split(node: Tree, parts: list[Tree | str]) -> Tree | str:
        while len(parts) > 2:
            parts[-2:] = [Tree(helper_label(node.label), parts[-2:])]
        return Tree(escape_label(node.label), parts)

    binary = as_tree(tree).fold(lambda word: word, split)
    assert isinstance(binary, Tree)
    return binary


def debinarize(tree: TreeLike) -> Tree:
    """Splice out the helpers. One at the root, which only a wrong decoding has, takes its parent's label."""
    tree = as_tree(tree)

    def splice(node: Tree, groups: list[list[Tree | str]]) -> list[Tree | str]:
        parts = [part for group in groups for part in group]
        if node.label.startswith(HELPER_MARK) and node is not tree:
            return parts
        return [Tree(unescape_label(node.label.removeprefix(HELPER_MARK) or node.label), parts)]

    def keep(word: str) -> list[Tree | str]:
        return [word]

    (general,) = tree.fold(keep, splice)
    assert isinstance(general, Tree)
    return general

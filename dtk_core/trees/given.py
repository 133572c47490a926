"""Trees as callers give them: ours, nltk's, or text in any notation that we read."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

from dtk_core.base.errors import InputError, WrongType
from dtk_core.trees.tree import Tree

TreeLike: TypeAlias = Tree | str | list[Any]
"""nltk's trees are lists."""
Converted = TypeVar("Converted")


def as_tree(value: object) -> Tree:
    """A `Tree` stays as it is. Text and nltk's trees are cleaned, as `read_tree` cleans."""
    if isinstance(value, Tree):
        return value
    # The readers themselves have functions that take such trees.
    from dtk_core.trees.reading import looks_like_tree, read_tree

    if is_nltk_tree(value):
        return read_tree(nltk_text(value))
    if not isinstance(value, str):
        raise WrongType.of(value, "a tree: a Tree, an nltk tree or a bracketed string")
    if not value.lstrip().startswith(("(", "[")) and not looks_like_tree(value):
        raise InputError(f"{value[:40]!r} is not a bracketed tree; dtk_core.parse makes one of a sentence")
    return read_tree(value)


def each_tree(values: Any, convert: Callable[[Any], Converted]) -> Iterator[Converted]:
    """From a list, an array or a table's column. An error says which item it was."""
    if isinstance(values, Tree | str) or is_nltk_tree(values):
        raise WrongType("expected a list of trees, not a single one; put it in a list, or split a text with read_trees")
    shape = tuple(getattr(values, "shape", [0]))
    if shape[1:] == (1,):
        values = getattr(values, "values", values)[:, 0]
    elif len(shape) > 1 or not isinstance(values, Iterable) or isinstance(values, bytes | Mapping):
        raise WrongType.of(values, "a list of trees, or one column of them")
    for index, value in enumerate(values):
        try:
            yield convert(value)
        except InputError as error:
            raise type(error)(error.cause, f"the tree at index {index:,}", error.line, error.column) from None


def as_trees(values: Iterable[TreeLike]) -> Iterator[Tree]:
    return each_tree(values, as_tree)


def is_nltk_tree(value: object) -> bool:
    """Without loading nltk, which whoever has such a tree has done."""
    module = sys.modules.get("nltk.tree.tree")
    return module is not None and isinstance(value, module.Tree)


def nltk_text(tree: Any) -> str:
    """Its brackets, refusing what they would misrepresent."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if not len(node):
            raise InputError(f"the nltk tree's node {node.label()} has no children")
        words = [child for child in node if not is_nltk_tree(child)]
        for word in words:
            if not isinstance(word, str):
                raise WrongType.of(word, "words as the nltk tree's leaves")
        for text in [*words, *filter(None, [str(node.label())])]:
            if text.split() != [text]:
                raise InputError(f"a word or label cannot be empty or hold a space, as {text[:40]!r} does")
        pending += filter(is_nltk_tree, node)
    return str(Tree.from_nltk(tree))

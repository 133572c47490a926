"""Edits that give a new tree. A part is named by its position in `Tree.walk`, which counts nodes and words alike."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.trees.notations.assembling import TOKEN_CHARACTERS
from dtk_core.trees.tree import Tree, escape_brackets, label_of, width_of


@dataclass(eq=False)
class _Part:
    text: str
    is_word: bool = False
    start: int = 0
    end: int = 0
    parent: _Part | None = None
    children: list[_Part] = field(default_factory=list)

    def replace(self, parts: Sequence[_Part], count: int = 1) -> None:
        """Puts `parts` where this part stands, and so many from it on. A phrase that is left empty goes too."""
        gone, parent = self, self.parent
        while parent and not parts and len(parent.children) == 1:
            gone, parent = parent, parent.parent
        if parent is None:
            raise InputError("a tree needs at least one word")
        at = parent.children.index(gone)
        parent.children[at : at + count] = parts


def bare_tree(words: Sequence[str], label: str = "S") -> Tree:
    """The words side by side under one root, to be grouped."""
    if not words:
        raise InputError("there are no words to build a tree from")
    return _within_limits(Tree(label, [_token(word) for word in words]))


def rename(tree: Tree, index: int, text: str) -> Tree:
    """A new label, or new words for a word: several are put side by side, and none removes it."""
    parts = _parts(tree, index)
    part, pieces = parts[index], [_token(piece) for piece in text.split()]
    if not part.is_word:
        part.text = _label(text)
    elif (tag := part.parent) and tag.parent and len(tag.children) == 1:
        tag.replace([_Part(tag.text, children=[_Part(piece, True)]) for piece in pieces])
    else:
        part.replace([_Part(piece, True) for piece in pieces])
    return _tree(parts[0])


def group(tree: Tree, first: int, last: int, label: str) -> Tree:
    """A new node over the siblings from `first` to `last`, which may be the same."""
    parts = _parts(tree, first, last)
    one, other = parts[min(first, last)], parts[max(first, last)]
    if one.parent is not other.parent:
        raise InputError("only neighbours under one parent can be grouped")
    if one.parent is None:
        return _tree(_Part(_label(label), children=[one]))
    siblings = one.parent.children
    members = siblings[siblings.index(one) : siblings.index(other) + 1]
    one.replace([_Part(_label(label), children=members)], len(members))
    return _tree(parts[0])


def dissolve(tree: Tree, index: int) -> Tree:
    """The node's children take its place."""
    parts = _parts(tree, index)
    part = parts[index]
    if part.is_word:
        raise InputError("a word cannot be dissolved; rename it to nothing to remove it")
    if part.parent:
        part.replace(part.children)
        return _tree(parts[0])
    if len(part.children) > 1 or part.children[0].is_word:
        raise InputError("the root holds the tree together, and cannot be dissolved")
    return _tree(part.children[0])


def move(tree: Tree, index: int, target: int) -> Tree:
    """Makes a part a child of `target`. A parent left over one child of its own label gives way to that child."""
    parts = _parts(tree, index, target)
    if target not in _targets(parts)[index]:
        raise InputError("moving it there would change the order of the words")
    part, new_parent, old_parent = parts[index], parts[target], parts[index].parent
    part.replace([])
    new_parent.children.insert(sum(child.start < part.start for child in new_parent.children), part)
    assert old_parent is not None
    (only, *others) = old_parent.children
    if not others and only is not part and not only.is_word and only.text == old_parent.text:
        old_parent.children = only.children
    return _tree(parts[0])


def move_targets(tree: Tree) -> list[list[int]]:
    """For each part, the nodes that it can move to with the words staying in order."""
    return _targets(_parts(tree))


def counterpart(tree: Tree, index: int, edited: Tree) -> int | None:
    """Where a part stands after an edit that kept it and the words."""
    wanted = _parts(tree, index)[index]
    likeness = (wanted.text, wanted.is_word, wanted.start, wanted.end)
    return next(
        (at for at, it in enumerate(_parts(edited)) if (it.text, it.is_word, it.start, it.end) == likeness), None
    )


def parents(tree: Tree) -> list[int | None]:
    parts = _parts(tree)
    indexes = {part: index for index, part in enumerate(parts)}
    return [indexes[part.parent] if part.parent else None for part in parts]


def _targets(parts: Sequence[_Part]) -> list[list[int]]:
    by_border: dict[int, list[int]] = defaultdict(list)
    for index, part in enumerate(parts):
        for border in [part.start] * bool(part.children) + [child.end for child in part.children]:
            by_border[border].append(index)

    def takes(node: _Part, part: _Part) -> bool:
        is_tag = len(node.children) == 1 and node.children[0].is_word
        is_inside = part.start <= node.start and node.end <= part.end
        return node is not part.parent and not is_inside and (part.is_word or not is_tag)

    return [
        sorted({index for index in by_border[part.start] + by_border[part.end] if takes(parts[index], part)})
        for part in parts
    ]


def _parts(tree: Tree, *wanted: int) -> list[_Part]:
    parts: list[_Part] = []
    pending: list[tuple[Tree | str, _Part | None]] = [(tree, None)]
    position = 0
    while pending:
        node, parent = pending.pop()
        part = _Part(label_of(node), isinstance(node, str), position, position + width_of(node), parent)
        parts.append(part)
        if parent:
            parent.children.append(part)
        if isinstance(node, Tree):
            pending.extend((child, part) for child in reversed(node.children))
        else:
            position += 1
    for index in wanted:
        if not 0 <= index < len(parts):
            raise InputError(f"the tree has no part {index}; its parts count from 0 to {len(parts) - 1}")
    return parts


def _tree(root: _Part) -> Tree:
    order = [root]
    for part in order:
        order += part.children
    built: dict[_Part, Tree | str] = {}
    for part in reversed(order):
        built[part] = part.text if part.is_word else Tree(part.text, [built[child] for child in part.children])
    tree = built[root]
    assert isinstance(tree, Tree)
    return _within_limits(tree)


def _within_limits(tree: Tree) -> Tree:
    limits.WORDS.check(tree.width)
    limits.NODES.check(tree.size)
    limits.DEPTH.check(tree.depth)
    return tree


def _label(text: str) -> str:
    if len(text.split()) != 1:
        raise InputError("a label is one word, such as NP, with no spaces")
    return _token(text.strip())


def _token(text: str) -> str:
    TOKEN_CHARACTERS.check(len(text))
    return escape_brackets(unicodedata.normalize("NFC", text))

"""Reading one tree out of the pool."""

from collections import Counter

import numpy as np

from dtk_core.decoding.residual.items import Children, Item, Items
from dtk_core.decoding.residual.pool import Pool

_WORTH_OF_NOTHING = 0.3
"""A node helps a tree only if it weighs more than this."""

Slot = tuple[int, int, int, int]
"""Label, start, width, and how many unary nodes of the same width lie below."""


def best_forest(pool: Pool, items: Items) -> Children:
    """The weightiest trees that cover the sentence side by side.

    A node may swap a child for a better one of the same label and span, so a repair far down reaches the root at once.
    """
    best: dict[Slot, tuple[float, Item]] = {}
    rungs: dict[Item, int] = {}
    for node in sorted(pool.nodes, key=lambda node: node.height):
        rungs[node] = rungs.get(node.children[0], -1) + 1 if len(node.children) == 1 else 0
    weights = pool.weights.tolist()
    for node in sorted(pool.nodes, key=lambda node: (node.width, rungs[node])):
        own = min(1, weights[pool.rows[node]]) - _WORTH_OF_NOTHING
        for start in node.starts:
            worth, children, position = own, [], start
            for child in node.children:
                if child.children:
                    below, child = best[child.label, position, child.width, rungs[child]]
                    worth += below
                children.append(child)
                position += child.width
            slot = node.label, start, node.width, rungs[node]
            if slot not in best or worth > best[slot][0]:
                best[slot] = worth, items.node(node.label, tuple(children))

    ending: list[list[tuple[float, Item]]] = [[(0.0, word)] for word in items.sentence]
    for (_, start, width, _), entry in best.items():
        ending[start + width - 1].append(entry)
    covers: list[tuple[float, Children]] = [(0.0, ())]
    for end, entries in enumerate(ending, 1):
        worth, item = max(entries, key=lambda entry: covers[end - entry[1].width][0] + entry[0])
        before, forest = covers[end - item.width]
        covers.append((before + worth, (*forest, item)))
    return covers[-1][1]


def parentless_trees(pool: Pool, length: int) -> Children:
    """The trees that the weights leave without a parent, if they cover the sentence side by side, as those of a sum do.

    Two readings of one sentence fit each other's places, so `best_forest` would take the same one twice.
    """
    free = Counter(dict(zip(pool.nodes, np.round(pool.weights).astype(int).tolist(), strict=True)))
    free.subtract([child for node in free.elements() for child in node.children if child.children])
    left, forest, position = list(free.elements()), [], 0
    while tree := next((tree for tree in left if position in tree.starts), None):
        left.remove(tree)
        forest.append(tree)
        position += tree.width
    return tuple(forest) if position == length and not left else ()


def whole_trees(forest: Children, pool: Pool, items: Items, root_labels: list[int]) -> list[Item]:
    """Trees over the whole sentence, all in the pool: its own, and the forest under the likeliest root."""
    length = len(items.sentence)
    roots = [node for node, weight in zip(pool.nodes, pool.weights, strict=True) if weight and node.width == length]
    pool.add([node for tree in forest for node in tree.descendants()])
    if len(forest) == 1 and forest[0].children:
        return [forest[0], *roots]
    scores = pool.algebra.scores([forest], root_labels, pool.residual, 1.0)
    root = items.node(root_labels[int(np.argmax(scores))], forest)
    pool.add([root])
    return [root, *roots]

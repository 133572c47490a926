"""A small treebank made from a seeded toy grammar, for tests and benchmarks of reconstruction runs."""

import random

from dtk_core.trees.tree import Tree

_RULES = {
    "S": ["NP VP .", "NP VP .", "PP , NP VP ."],
    "NP": ["DT NN", "DT NN", "PRP", "DT JJ NN", "NP PP"],
    "VP": ["VBD", "VBD NP", "VBD NP PP"],
    "PP": ["IN NP"],
}
_WORDS = {
    "DT": "the a", "NN": "heron pond moth lamp", "PRP": "it", "JJ": "grey old", "VBD": "saw left", "IN": "by in",
    ",": ",", ".": ".",
}  # fmt: skip


def toy_trees(count, seed=0):
    chance = random.Random(seed)

    def grow(label):
        if label in _WORDS:
            return Tree(label, [chance.choice(_WORDS[label].split())])
        return Tree(label, [grow(child) for child in chance.choice(_RULES[label]).split()])

    short = (tree for tree in iter(lambda: grow("S"), None) if tree.width <= 12)
    return [next(short) for _ in range(count)]


def toy_text(count, seed=0):
    return "".join(f"{tree}\n" for tree in toy_trees(count, seed))

"""What a sweep can vary. Each axis is a setting of the decoding, but for the sentence's length."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, cycle

from dtk_core.decoding.setup import SETTINGS
from dtk_core.trees.tree import Tree

LENGTH = "length"
LENGTH_BAND = 10
"""A treebank's sentences count together in bands of so many words, each known by its upper end."""


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[float, ...]
    """Those of one tree's map."""
    is_logarithmic: bool = False

    @property
    def label(self) -> str:
        return "length in words" if self.name == LENGTH else SETTINGS[self.name].label

    @property
    def symbol(self) -> str:
        return getattr(SETTINGS.get(self.name), "symbol", self.name)


AXES = {
    axis.name: axis
    for axis in (
        Axis("d", (128, 256, 512, 1024, 2048, 4096, 8192), is_logarithmic=True),
        Axis("p", (1.25, 1.5, 2.0, 2.5, 4.0)),
        Axis("lam", (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)),
        Axis(LENGTH, (5, 10, 20, 30, 40)),
        Axis("noise", (0.0, 0.25, 0.5, 1.0, 2.0, 4.0)),
        Axis("bits", (1, 2, 3, 4, 8, 32), is_logarithmic=True),
    )
}


def band_of(width: int) -> int:
    return -(-width // LENGTH_BAND) * LENGTH_BAND


def at_length(tree: Tree, length: int, more: Iterable[Tree]) -> Tree:
    """The tree cut off after so many words. One that is too short goes on with `more`, each joined on under an S."""
    following = cycle(more)
    while tree.width < length:
        tree = Tree("S", [tree, next(following)])
    places = count()

    def word_within(word: str) -> Tree | str | None:
        return word if next(places) < length else None

    def node_within(node: Tree, parts: list[Tree | str | None]) -> Tree | str | None:
        return Tree(node.label, filter(None, parts)) if any(parts) else None

    cut = tree.fold(word_within, node_within)
    assert isinstance(cut, Tree)
    return cut

"""Items: the words of the sentence, and subtrees that might stand over them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dtk_core.trees.tree import Tree


@dataclass(eq=False, slots=True)
class Item:
    """A word or a subtree. The vector does not say where a subtree stands, so one item serves all its places."""

    number: int
    """Counts up from the words, so children come before their parents."""
    part: Tree | str
    label: int
    """An index into the inventory; -1 for a word."""
    children: tuple[Item, ...]
    starts: tuple[int, ...]
    """Every position from which the sentence has this item's words."""
    width: int
    height: int
    symbol: int
    """What a parent's rule sees of it: its label, or a negative number for each word."""

    @property
    def tree(self) -> Tree:
        assert isinstance(self.part, Tree)
        return self.part

    def descendants(self) -> list[Item]:
        """The item and the nodes below it, each as often as it occurs, parents first."""
        found = [self] if self.children else []
        for node in found:
            found.extend(child for child in node.children if child.children)
        return found


Children = tuple[Item, ...]


class Items:
    """Makes each item once, so that items compare by identity."""

    def __init__(self, terminals: Sequence[str], labels: Sequence[str]) -> None:
        self.labels = labels
        places: dict[str, list[int]] = {}
        for position, word in enumerate(terminals):
            places.setdefault(word, []).append(position)
        self.words = [Item(n, word, -1, (), tuple(starts), 1, 0, ~n) for n, (word, starts) in enumerate(places.items())]
        self._by_text = {word.part: word for word in self.words}
        self.sentence = [self._by_text[word] for word in terminals]
        self._nodes: dict[tuple[int, Children], Item] = {}

    def word(self, text: str) -> Item:
        """For a search with no sentence, in which nothing has a place."""
        if text not in self._by_text:
            number = len(self.words) + len(self._nodes)
            self._by_text[text] = Item(number, text, -1, (), (0,), 1, 0, ~number)
            self.words.append(self._by_text[text])
        return self._by_text[text]

    def bare(self, label: int) -> Item:
        """A label with nothing under it, which leaves a slot open. It is not the word that is written the same."""
        if (label, ()) not in self._nodes:
            number = len(self.words) + len(self._nodes)
            self._nodes[label, ()] = Item(number, self.labels[label], label, (), (0,), 1, 0, label)
        return self._nodes[label, ()]

    def node(self, label: int, children: Children) -> Item:
        item = self._nodes.get((label, children))
        if item is None:
            tree = Tree(self.labels[label], [child.part for child in children])
            number, height = len(self.words) + len(self._nodes), 1 + max(child.height for child in children)
            item = Item(number, tree, label, children, _common_starts(children), tree.width, height, label)
            self._nodes[label, children] = item
        return item


def _common_starts(children: Children) -> tuple[int, ...]:
    starts, offset = children[0].starts, children[0].width
    for child in children[1:]:
        if len(starts) == 1:
            break
        starts = tuple(start for start in starts if start + offset in child.starts)
        offset += child.width
    return starts

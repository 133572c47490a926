"""What the cells of the paper's decoders hold. Items compare by identity, so that scorers can use them as keys."""

from __future__ import annotations

from dataclasses import dataclass, field

from dtk_core.trees.grammars.grammar import Rule
from dtk_core.trees.tree import Tree


@dataclass(slots=True, eq=False)
class Item:
    """A complete item: a tree over the cell's words, or a bare word."""

    label: str
    symbol: str
    """What rules call it: its label, or ANY_WORD for a bare word."""
    parts: tuple[Item, ...] = ()
    rule_score: float = 0.0
    """⟨DTF(rule), t⟩."""
    root_dot: float = 0.0
    """⟨SN(tree), t⟩."""
    score: float = 0.0
    """What the cell ranks by."""
    dot: float = 0.0
    """⟨DT(tree), t⟩, once the item is kept."""
    size: int = 1
    """Nodes, once the item is kept."""
    tree: Tree | str = field(default="", repr=False)
    """Once the item is kept."""

    def keep(self) -> None:
        """Work out what only survivors need."""
        self.tree = Tree(self.label, [part.tree for part in self.parts])
        self.dot = self.root_dot + sum(part.dot for part in self.parts)
        self.size = 1 + sum(part.size for part in self.parts)

    def repeats_unary_rule(self, parent: str) -> bool:
        """Whether `parent → label` is already in the unary chain at the top of this tree."""
        item = self
        while len(item.parts) == 1:
            if (item.label, item.parts[0].symbol) == (parent, self.label):
                return True
            item = item.parts[0]
        return False


@dataclass(slots=True, eq=False)
class Begun:
    """An incomplete item α•: trees side by side that may begin some rule."""

    parts: tuple[Item, ...]
    symbols: tuple[str, ...]


@dataclass(slots=True, eq=False)
class DottedItem(Begun):
    """One that has been scored."""

    rule: Rule
    """The best rule that could complete it."""
    rule_score: float | None
    score: float

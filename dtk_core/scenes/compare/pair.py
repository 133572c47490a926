"""What the parts of the Compare page share: the two sides, the kernels, the word space, and results for them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.kernels.engine import lexicon
from dtk_core.kernels.explain.explanation import Explanation, explain
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up, read_heads
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import TableSpace, WordSpace
from dtk_core.scenes.blocks import Block
from dtk_core.scenes.host import Host, Result, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.word_space import unknown_words_blocks
from dtk_core.trees.tree import Tree

COMPARED_NODES = Limit(1_000, "nodes in a tree on the Compare page")


@dataclass(frozen=True)
class Side:
    name: str
    suffix: str
    """Of its parameters' names."""
    tree: Tree
    marked: MarkedTree
    heads: Mapping[int, int]
    """The visitor's own."""


def side_of(inputs: Inputs, name: str, typed: TreeInput) -> Side:
    tree, parameter = typed.tree, f"heads{typed.suffix}"
    COMPARED_NODES.check(tree.size, f"sentence {name}")
    try:
        heads = read_heads(inputs[parameter])
        return Side(name, typed.suffix, tree, _marked(tree, inputs[parameter]), heads)
    except InputError as error:
        inputs.link.refused[parameter] = str(error)
        inputs.link.values.pop(parameter, None)
        return Side(name, typed.suffix, tree, mark_up(tree), {})


@dataclass(frozen=True)
class Pair:
    inputs: Inputs
    sides: tuple[Side, Side]
    kernels: Mapping[str, KernelSettings]
    space: WordSpace | None
    _results: dict[tuple[Any, ...], Any] = field(default_factory=dict, compare=False)

    @property
    def marked(self) -> tuple[MarkedTree, MarkedTree]:
        return self.sides[0].marked, self.sides[1].marked

    @property
    def kernel(self) -> str:
        """The chosen one, or PTK while there are no word vectors."""
        chosen = self.inputs["kernel"]
        return chosen if self.space is not None else "ptk"

    def explained(self, settings: KernelSettings) -> Explanation:
        return self.worked_out(_explanation, *self.marked, settings)

    def worked_out(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work(space, *arguments)`. Only the built-in spaces' results are shared, as a cache must not hold uploads."""
        if not isinstance(self.space, TableSpace):
            return _shared(self.inputs.host, work, self.space, *arguments)
        if (key := (work, *arguments)) not in self._results:
            self._results[key] = self.inputs.host.run(lambda: work(self.space, *arguments))
        return self._results[key]

    def blocks(self, make: Callable[..., Iterable[Block]], *arguments: Any) -> tuple[Block, ...]:
        return self.worked_out(_listed, make, *arguments)

    def unknown_words(self, trees: tuple[MarkedTree, ...]) -> tuple[Block, ...]:
        return () if self.space is None else self.blocks(_unknown_words, trees)


@kept(48)
def _shared(host: Host, work: Callable[..., Any], *arguments: Any) -> Any:
    return work(*arguments)


def _explanation(space: WordSpace | None, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> Explanation:
    return explain(a, b, settings, space)


def _listed(space: WordSpace | None, make: Callable[..., Iterable[Block]], *arguments: Any) -> tuple[Block, ...]:
    return tuple(make(space, *arguments))


def _unknown_words(space: WordSpace, trees: tuple[MarkedTree, ...]) -> Iterator[Block]:
    return unknown_words_blocks(lexicon.unknown_words(trees, space))


@lru_cache(16)
def _marked(tree: Tree, heads: str) -> MarkedTree:
    return mark_up(tree, read_heads(heads))

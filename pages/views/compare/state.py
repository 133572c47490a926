"""What the parts of the Compare page share: the two sides, the word space, and the results for them."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from dtk_core.base.errors import DtkError, InputError
from dtk_core.base.limits import Limit
from dtk_core.encoding.encoder import Encoder
from dtk_core.kernels.comparing import PairScores, compare_pair
from dtk_core.kernels.engine import lexicon
from dtk_core.kernels.explain.explanation import Explanation, explain
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up, read_heads
from dtk_core.kernels.records import RECORDS, SHOWN_KERNELS
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.lemmas import Lemma
from dtk_core.language.model.model_files import model_is_present
from dtk_core.language.spaces import ModelSpace, WordSpace
from dtk_core.render.scenes.node_pairs import named_pair
from dtk_core.trees.tree import Tree
from pages.shell.assets import asset_text
from pages.shell.safe_text import as_sentence, literal
from pages.shell.slots import InputSlot, Slot
from pages.shell.state import Param, choice_param, text_param, visit
from pages.widgets.word_space import SpaceChoice
from pages.work import slow

EXAMPLES = json.loads(asset_text("compare_examples.json"))
COMPARED_NODES = Limit(1_000, "nodes in a tree on the Compare page")
_EXPLAINED = [name for name in SHOWN_KERNELS if RECORDS[name].counts_fragments or name == "roles"]
KERNEL = choice_param("kernel", _EXPLAINED, "csptk", "Kernel to explain")
NODES = text_param("nodes")
_HEADS = {"A": text_param("heads"), "B": text_param("heads_b")}
_NODES_CHOSEN_FOR = InputSlot("trees and nodes", ["", ""])
_NO_MODEL = Slot[str | None]("why there is no model", None)
_HEADS_CHOSEN_FOR = Slot[tuple[Tree, str] | None]("tree and heads", None)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Side:
    name: str
    tree: Tree
    marked: MarkedTree
    heads: Param[str]


def side_of(name: str, tree: Tree) -> Side:
    """The tree marked up, with the visitor's own heads for as long as it stays the tree that they were chosen for."""
    heads = _HEADS[name]
    COMPARED_NODES.check(tree.size, f"sentence {name}")
    earlier_tree, earlier_heads = _HEADS_CHOSEN_FOR.of(name).get() or (tree, None)
    if earlier_tree != tree and earlier_heads == heads.get():
        heads.set("")
    try:
        marked = mark_up(tree, read_heads(heads.get()))
    except InputError as error:
        visit().complaints.append(f"The link's “{heads.name}” was left out: {error}.")
        heads.set("")
        marked = mark_up(tree)
    _HEADS_CHOSEN_FOR.of(name).set((tree, heads.get()))
    return Side(name, tree, marked, heads)


def available_space(choice: SpaceChoice) -> WordSpace | None:
    """The chosen space, or None and a warning. A failed download is not tried again until the visitor asks."""
    built_in = choice.is_built_in
    reason = _NO_MODEL.get() if built_in else None
    if reason is None or model_is_present():
        _NO_MODEL.clear()
        try:
            return choice.load()
        except DtkError as error:
            reason = as_sentence(error)
    st.warning(f"SPTK, CSPTK, the roles score and the word average need word vectors. {literal(reason)}")
    if built_in:
        _NO_MODEL.set(reason)
        st.button("Try the download again", on_click=_NO_MODEL.clear)
    return None


def remembered(work: Callable[..., Result], space: WordSpace | None, *arguments: Any) -> Result:
    """`work(space, *arguments)`. Results are shared only for the built-in space, as a cache must not hold uploads."""
    if space is None or isinstance(space, ModelSpace):
        return _shared(work, space, *arguments)
    return slow.run(work, space, *arguments)


@slow.shared(24)
def _shared(work: Callable[..., Any], *arguments: Any) -> Any:
    return work(*arguments)


def scores_of(
    space: WordSpace | None, a: MarkedTree, b: MarkedTree, plain: tuple[Tree, Tree] | None,
    kernels: tuple[KernelSettings, ...], encoder: Encoder,
) -> PairScores:  # fmt: skip
    return compare_pair((a, b), plain, {settings.kernel: settings for settings in kernels}, space, encoder)


def explanation_of(space: WordSpace | None, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> Explanation:
    return explain(a, b, settings, space)


def unknown_words(space: WordSpace, trees: tuple[MarkedTree, ...]) -> tuple[Lemma, ...]:
    return lexicon.unknown_words(trees, space)


def chosen_pair(explanation: Explanation) -> tuple[int, int]:
    """The pair that the visitor opened. At first, the one that best shows what this kernel adds."""
    _forget_pair_of_other_trees(explanation)
    return named_pair(explanation, NODES.get())


def _forget_pair_of_other_trees(explanation: Explanation) -> None:
    labels = [[node.label for node in tree.nodes] for tree in (explanation.left, explanation.right)]
    trees = hashlib.sha256(json.dumps(labels).encode()).hexdigest()[:16]
    earlier_trees, earlier_nodes = _NODES_CHOSEN_FOR.get()
    if earlier_nodes and earlier_nodes == NODES.get() and earlier_trees != trees and not visit().link:
        NODES.set("")
    _NODES_CHOSEN_FOR.set([trees, NODES.get()] if NODES.get() else ["", ""])


def choose_pair(x: int, y: int) -> None:
    NODES.set(f"{x}-{y}")

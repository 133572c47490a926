"""A list of sentences, ranked against sentence A under each kernel."""

import streamlit as st

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.kernels.comparing import rankings
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.model.model_files import model_is_present
from dtk_core.language.spaces import WordSpace
from dtk_core.trees.dependencies.conllu_text import is_conllu
from dtk_core.trees.reading import looks_like_tree, read_tree, scan_trees
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal, show_notices, show_table
from pages.shell.state import text_param
from pages.views.compare.state import COMPARED_NODES, EXAMPLES, Side, remembered, unknown_words
from pages.widgets import controls
from pages.widgets.word_space import show_unknown_words
from pages.work import slow
from pages.work.language_model import parse_sentence

RANKED_LINES = Limit(50, "lines to rank")
RANKED_CHARACTERS = Limit(20_000, "characters in the list to rank")
_BUNDLED = {" ".join(tree.words): tree for tree in map(read_tree, EXAMPLES["candidates"])}
CANDIDATES = text_param("candidates", "\n".join(_BUNDLED), "Sentences or trees, one on each line, or CoNLL-U")


def show_ranking(query: Side, kernels: tuple[KernelSettings, ...], space: WordSpace | None) -> None:
    typed, ranked = st.columns([1, 3], gap="medium")
    with typed:
        text = controls.text_box(CANDIDATES, lines=True, height=260)
    with ranked:
        trees = _read(text)
        if not trees:
            st.caption("Type some sentences to rank.")
            return
        columns = remembered(_rankings, space, query.marked, trees, kernels)
        st.markdown(f"Most like A, “{literal(' '.join(query.tree.words))}”, first:")
        cells = [
            [f"{score:.2f}\u2002{' '.join(trees[place].words)}" for place, score in column]
            for column in columns.values()
        ]
        show_table(["Rank", *columns], [[rank, *row] for rank, row in enumerate(zip(*cells, strict=True), 1)])
        if space is not None:
            show_unknown_words(remembered(unknown_words, space, tuple(map(mark_up, trees))))


def _rankings(
    space: WordSpace | None, query: MarkedTree, trees: tuple[Tree, ...], kernels: tuple[KernelSettings, ...]
) -> dict[str, list[tuple[int, float]]]:
    return rankings(query, trees, kernels, space, slow.give_way)


def _read(text: str) -> tuple[Tree, ...]:
    """A line that cannot be used is named and left out."""
    RANKED_CHARACTERS.check(len(text))
    if is_conllu(text):
        scan = scan_trees(text)
        RANKED_LINES.check(len(scan.found))
        show_notices(f"A sentence is left out: {error}" for error in scan.errors)
        return tuple(scan.trees)
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    RANKED_LINES.check(len(lines))
    trees, faults = [], []
    for number, line in lines:
        try:
            tree = _BUNDLED.get(line) or _tree_of(line)
            COMPARED_NODES.check(tree.size)
            trees.append(tree)
        except InputError as error:
            faults.append(f"Line {number} is left out: {error.cause}")
    show_notices(faults)
    return tuple(trees)


def _tree_of(line: str) -> Tree:
    if not looks_like_tree(line):
        if not model_is_present():
            raise InputError("a plain sentence needs the language model, which is missing; type its tree instead")
        return parse_sentence(line)
    scan = scan_trees(line, None, True)
    if scan.errors:
        raise scan.errors[0]
    if len(scan.trees) != 1:
        raise InputError(f"one tree was expected, and there are {len(scan.trees):,}")
    return scan.trees[0]

"""A list of sentences, ranked against sentence A under each kernel."""

from collections.abc import Iterator

from dtk_core.base.errors import InputError
from dtk_core.base.limits import Limit
from dtk_core.kernels.comparing import rankings
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.model.model_files import model_is_present
from dtk_core.language.spaces import WordSpace
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Columns, Table, Text, caption
from dtk_core.scenes.compare.pair import COMPARED_NODES, Pair
from dtk_core.scenes.examples import CANDIDATES
from dtk_core.scenes.host import Host
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.messages import notice_blocks
from dtk_core.scenes.shared.typed_trees import parse_sentence
from dtk_core.trees.dependencies.conllu_text import is_conllu
from dtk_core.trees.reading import looks_like_tree, scan_trees
from dtk_core.trees.tree import Tree

RANKED_LINES = Limit(50, "lines to rank")
RANKED_CHARACTERS = Limit(20_000, "characters in the list to rank")


def ranking_block(inputs: Inputs, pair: Pair) -> Block:
    return Columns([1, 3], [[inputs.control("candidates", "lines", height=260)], _ranked(inputs, pair)])


def _ranked(inputs: Inputs, pair: Pair) -> Iterator[Block]:
    query, (trees, faults) = pair.sides[0], _read(inputs.host, inputs["candidates"])
    yield from notice_blocks(faults)
    if not trees:
        yield caption("Type some sentences to rank.")
        return
    columns = pair.worked_out(_rankings, inputs.host, query.marked, trees, tuple(pair.kernels.values()))
    yield Text(f"Most like A, “{literal(' '.join(query.tree.words))}”, first:")
    cells = [
        [f"{score:.2f}\u2002{' '.join(trees[place].words)}" for place, score in column] for column in columns.values()
    ]
    yield Table(["Rank", *columns], [[rank, *line] for rank, line in enumerate(zip(*cells, strict=True), 1)])
    yield from pair.unknown_words(tuple(map(mark_up, trees)))


def _rankings(
    space: WordSpace | None, host: Host, query: MarkedTree, trees: tuple[Tree, ...], kernels: tuple[KernelSettings, ...]
) -> dict[str, list[tuple[int, float]]]:
    return rankings(query, trees, kernels, space, host.give_way)


def _read(host: Host, text: str) -> tuple[tuple[Tree, ...], list[str]]:
    """A line that cannot be used is named and left out."""
    RANKED_CHARACTERS.check(len(text))
    if is_conllu(text):
        scan = scan_trees(text)
        RANKED_LINES.check(len(scan.found))
        return tuple(scan.trees), [f"A sentence is left out: {error}" for error in scan.errors]
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    RANKED_LINES.check(len(lines))
    trees, faults = [], []
    for number, line in lines:
        try:
            tree = CANDIDATES.get(line) or _tree_of(host, line)
            COMPARED_NODES.check(tree.size)
            trees.append(tree)
        except InputError as error:
            faults.append(f"Line {number} is left out: {error.cause}")
    return tuple(trees), faults


def _tree_of(host: Host, line: str) -> Tree:
    if not looks_like_tree(line):
        if not model_is_present():
            raise InputError("a plain sentence needs the language model, which is missing; type its tree instead")
        return parse_sentence(host, line)
    scan = scan_trees(line, None, True)
    if scan.errors:
        raise scan.errors[0]
    if len(scan.trees) != 1:
        raise InputError(f"one tree was expected, and there are {len(scan.trees):,}")
    return scan.trees[0]

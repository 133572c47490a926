"""Where a tree kernel's score comes from: the node pairs with the largest shares, and one pair's calculation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from dtk_core.kernels.explain.calculation import BLOCKED, calculate, number
from dtk_core.kernels.explain.explanation import Explanation, NodePair
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import read_node_pair
from dtk_core.render.markdown import literal
from dtk_core.render.plots.node_pairs import MOST_ROWS, heat_map, node_names, subspace_strips
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Columns,
    Control,
    Folded,
    Group,
    Pick,
    Picture,
    Table,
    Text,
    caption,
)
from dtk_core.scenes.compare.pair import Pair

Nodes = tuple[int, int]
_PAIRS_LISTED, _CHILDREN_LISTED, _PAIRS_GATHERED = 12, 6, 5_000


class Chosen(NamedTuple):
    nodes: Nodes
    reason: str = ""
    """Why the page chose it, where the visitor has not."""


def pair_pick(x: int, y: int) -> Pick:
    """With no tab named, a pair of nodes opens its calculation."""
    return {"nodes": f"{x}-{y}", "compare_view": ""}


def named_pair(explanation: Explanation, nodes: str) -> Chosen:
    """The pair as a link names it, or else the one that best shows what this kernel adds."""
    if named := read_node_pair(nodes, explanation.left, explanation.right):
        return Chosen(named)
    record = explanation.settings.record
    kind = "phrase" if record.composes else "word"
    in_part = [pair for pair in explanation.ranked(_PAIRS_GATHERED, kind) if pair.sigma < 1 and record.needs_space]
    for pair in in_part[:1]:
        return Chosen(pair[:2], f"Of the {kind}s that {record.title} matches only in part, these two add most.")
    for pair in explanation.ranked(1):
        return Chosen(pair[:2], "Of all pairs of nodes, this one adds most to the score.")
    return Chosen((0, 0), "No two nodes match. These are the roots.")


def why_block(pair: Pair, explanation: Explanation, chosen: Chosen) -> Block:
    inputs, nodes = pair.inputs, chosen.nodes
    kind = None if inputs["kind"] == "all" else inputs["kind"]
    shares = {kind: f"{kind.capitalize()}s {share:.0%}" for kind, share in explanation.shares_by_kind().items()}
    kinds = inputs.control("kind", options={"all": "All pairs", **shares}, is_labelled=False)
    picture: list[Block] = [_heat_map(explanation, kind, nodes), _heat_map_caption(explanation, kind)]
    ranked = Group(_ranked_scene(explanation, _largest_shares(explanation, kind), nodes), "compare-ranked", None)
    sources: list[Block] = [kinds, Columns([5, 3], [picture, [ranked]], "small")]
    reason = caption(chosen.reason or "This is the pair of nodes that you chose.")
    names = pair.space.dimension_names if pair.space else ()
    steps = [reason, _pickers(explanation, nodes), *_calculation_scene(explanation, nodes, names)]
    return Columns([3, 2], [sources, [Group(steps, "compare-calculation", "xsmall", border=True)]])


def _heat_map(explanation: Explanation, kind: str | None, chosen: Nodes) -> Picture:
    width = len(explanation.right.nodes)
    # Where the map cannot hold every node, it is drawn anew to hold the chosen ones.
    is_cut = max(width, len(explanation.left.nodes)) > MOST_ROWS
    whole = _whole_map(explanation, kind)
    return Picture(
        heat_map(explanation, kind, chosen) if is_cut else whole, "compare-heat", "node-pairs", zoom=1.2,
        click=lambda index: pair_pick(*divmod(index, width)), lit=chosen[0] * width + chosen[1],
        saved=whole if is_cut else None,
    )  # fmt: skip


_whole_map = lru_cache(4)(heat_map)


def _pickers(explanation: Explanation, chosen: Nodes) -> Block:
    def picker(name: str, tree: MarkedTree, index: int, change: Callable[[int], Pick]) -> list[Block]:
        options = {place: f"{place}. {node}" for place, node in enumerate(tree.nodes)}
        return [Control("menu", f"compare-node-{name.lower()}", f"Node of {name}", index, change, options=options)]

    x, y = chosen
    left = picker("A", explanation.left, x, lambda node: pair_pick(node, y))
    return Columns([1, 1], [left, picker("B", explanation.right, y, partial(pair_pick, x))], "xsmall")


def _heat_map_caption(explanation: Explanation, kind: str | None = None) -> Text:
    most = max(sum(kind in (None, node.kind) for node in tree.nodes) for tree in (explanation.left, explanation.right))
    cut = f" Each tree shows only {MOST_ROWS} of its nodes, those in the largest pairs." if most > MOST_ROWS else ""
    return caption(f"Rows are A's nodes and columns are B's. The stronger the blue, the larger the share.{cut}")


@lru_cache(4)
def _largest_shares(explanation: Explanation, kind: str | None = None) -> list[list[NodePair]]:
    """Pairs that read the same, such as each "the" with each "the", count together."""
    alike: dict[tuple[str, str], list[NodePair]] = {}
    for pair in explanation.ranked(_PAIRS_GATHERED, kind):
        alike.setdefault(node_names(explanation, pair.x, pair.y), []).append(pair)
    return sorted(alike.values(), key=lambda pairs: -sum(pair.share for pair in pairs))[:_PAIRS_LISTED]


def _ranked_scene(explanation: Explanation, lines: Sequence[Sequence[NodePair]], chosen: Nodes) -> Iterator[Block]:
    yield caption("Largest shares of the score" if lines else "No pair of these nodes matches.")
    buttons = []
    for pairs in lines:
        lit = "● " if any((pair.x, pair.y) == chosen for pair in pairs) else ""
        times = f" ({len(pairs)} pairs)" if len(pairs) > 1 else ""
        buttons.append(_button(explanation, pairs[0], f"{lit}**{sum(pair.share for pair in pairs):.1%}**", times))
    yield _listed(buttons, "pair-ranked")


def _calculation_scene(explanation: Explanation, chosen: Nodes, dimension_names: Sequence[str]) -> Iterator[Block]:
    found = calculate(explanation, *chosen)
    pair, case = found.pair, "blocked" if found.case == BLOCKED else found.case.lower()
    yield Text(f"**Similarity of the two nodes (σ) = {number(pair.sigma)}** · {case}")
    yield Text(" ".join(map(literal, found.sigma_steps)))
    if found.subspaces:
        rows = [[each.pair, f"{each.head_cosine:.3f}", f"{each.modifier_cosine:.3f}"] for each in found.subspaces]
        yield Table(["Cosines in the subspace of", "heads", "modifiers"], rows)
        yield Picture(subspace_strips(found.subspaces, found.dimension), "compare-subspaces", saveable=False, zoom=1.2)
        names = dimension_names or range(found.dimension)
        listed = (f"{each.pair}: {', '.join(str(names[kept]) for kept in each.dimensions)}" for each in found.subspaces)
        yield Folded("The dimensions that each subspace keeps", [caption(literal(text)) for text in listed])
    yield Text(f"**What the pair adds (Δ) = {number(pair.delta)}** · {pair.share:.1%} of the score")
    if found.delta_steps:
        yield Text(" ".join(map(literal, found.delta_steps)))
        children = found.children[:_CHILDREN_LISTED]
        buttons = [_button(explanation, each, f"Children with **Δ = {number(each.delta)}**:") for each in children]
        yield _listed(buttons, "pair-child")
        yield caption(
            "μ is the depth decay and λ the length decay. “Children” sums, over all runs of children that line up, "
            "the product of their Δ, decayed by the runs' lengths."
        )
    own_a, own_b = map(number, explanation.own)
    yield caption(
        f"All pairs' Δ add up to the raw score, {number(explanation.score.raw)}. Normalised by each tree's score with "
        f"itself: {number(explanation.score.raw)} ÷ √({own_a} × {own_b}) = {explanation.score.normalised:.3f}."
    )


def _button(explanation: Explanation, pair: NodePair, before: str, after: str = "") -> Button:
    names = literal(" ~ ".join(node_names(explanation, pair.x, pair.y)))
    return Button(f"{before} {names}{after}", pair_pick(pair.x, pair.y))


def _listed(buttons: Sequence[Button], key: str) -> Block:
    return Group([replace(each, key=f"{key}-{n}", look="tertiary") for n, each in enumerate(buttons)], gap=None)

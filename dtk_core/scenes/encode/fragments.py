"""The fragments in a vector, and the probe that asks the vector about any fragment."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from dtk_core.base.wording import counted
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.fragments import count_fragments
from dtk_core.encoding.inspection import Answer, ask, fragment_places, heaviest_fragments, near_misses, read_fragments
from dtk_core.render.markdown import literal
from dtk_core.render.plots.encoding import probe_plot
from dtk_core.render.svg import Figure
from dtk_core.render.trees.tree_svg import Look, Looks, tree_svg
from dtk_core.render.vector_figures import signed
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Card,
    Cards,
    Columns,
    Picture,
    Plot,
    Text,
    caption,
    row,
    tree_picture,
)
from dtk_core.trees.tree import Tree

_CARDS = 24
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def fragments_scene(tree: Tree, encoder: Encoder, fragment: str, root_place: str) -> Iterator[Block]:
    """`root_place` is the position in `Tree.walk` of the node whose fragments are listed; empty for all nodes."""
    prepared = encoder.prepare(tree)
    nodes = {str(place): part for place, part in enumerate(prepared.walk()) if isinstance(part, Tree)}
    root = nodes.get(root_place)
    listed = _heaviest(tree, encoder, root)
    chosen = next((each for each in listed if str(each) == fragment), None)
    yield Text(
        f"The vector is the sum of this tree's **{large_count(count_fragments(prepared), 'fragment')}**, each with a "
        "random-looking vector of its own. A fragment is a node with all its children, any of which may go on to "
        f"its own. Each edge multiplies its weight by {math.sqrt(encoder.lam):.2f}, the square root of the decay (λ)."
    )
    looks = {int(root_place): Look(tone="orange", badge="▸")} if root else {}
    looks |= _lit(chosen, root or prepared, int(root_place) if root else 0)
    picks = {int(place): {"fragment_root": "" if place == root_place else place, "fragment": ""} for place in nodes}
    where = f" that start at {literal(root.label)}" if root else ""
    title = Text(f"**The heaviest fragments{where}.** *Read* is the dot product of each with the tree's vector.")
    drawing: list[Block] = [
        tree_picture(prepared, "tree", looks, click=picks.get, zoom=1.2),
        caption("Click a node for the fragments that start there, or a fragment to find it in the tree."),
    ]
    listing: list[Block] = [
        row(title, Button("All nodes", {"fragment_root": "", "fragment": ""})) if root else title,
        Cards([card._replace(chosen=each == chosen) for each, card in listed.items()], "fragments"),
    ]
    yield Columns([2, 3], [drawing, listing])


def probe_scene(tree: Tree, encoder: Encoder, text: str) -> Iterator[Block]:
    prepared, encoded = encoder.prepare(tree), encoder.encode(tree)
    answers = [ask(fragment, prepared, encoded) for fragment in read_fragments(text)]
    if not encoder.lexicalized:
        places = ", ".join(f"{word} is {place}" for word, place in zip(tree.words[:12], prepared.words, strict=False))
        notice = f"Words were replaced by their positions, so ask with those: {places}{', …' * (tree.width > 12)}."
        yield Text(literal(notice), "info")
    for number, answer in enumerate(answers):
        suffix = f"-{number}" if number else ""
        whole = tree_picture(prepared, f"tree{suffix}", _lit(answer.fragment, prepared), heading="The tree")
        part = Picture(_drawn(answer.fragment), f"fragment{suffix}", "fragment", heading="The fragment")
        reading: list[Block] = [
            Text(_verdict(answer)),
            Plot(partial(probe_plot, answer), f"probe{suffix}", 200),
            caption("Each bar is a noise band: about 95% of scores fall inside it. Four times the numbers halve it."),
        ]
        yield Columns([3, 2, 5], [[whole], [part], reading])


def suggestions(tree: Tree) -> dict[str, Tree]:
    branching = [node for node in tree.nodes() if len(node.children) > 1] or [tree]
    rule = Tree(branching[-1].label, branching[-1].child_labels)
    near = {"A rule of the tree": rule, "A near miss": next(near_misses(rule, tree), rule)}
    return near | {"A large fragment": next((node for node in branching if node.size <= 20), rule)}


def large_count(count: int, noun: str) -> str:
    if count >= 10**12:
        return f"about 10{str(round(math.log10(count))).translate(_SUPERSCRIPTS)} {noun}s"
    return counted(count, noun)


@lru_cache(64)
def _heaviest(tree: Tree, encoder: Encoder, root: Tree | None) -> dict[Tree, Card]:
    prepared, encoded = encoder.prepare(tree), encoder.encode(tree)
    return {each: _card(ask(each, prepared, encoded)) for each in heaviest_fragments(prepared, _CARDS, root)}


def _card(answer: Answer) -> Card:
    weight = f"weight {signed(answer.probe.weight)}" + (f" × {answer.count}" if answer.count > 1 else "")
    lines = [weight, f"read {signed(answer.probe.score)}"]
    return Card(_drawn(answer.fragment), lines, False, {"fragment": str(answer.fragment)})


def _drawn(fragment: Tree) -> Figure:
    return tree_svg(fragment, title=f"Fragment {fragment}", align_words=False)


def _lit(fragment: Tree | None, tree: Tree, offset: int = 0) -> Looks:
    places = fragment_places(fragment, tree) if fragment else []
    joined = Look(tone="blue", edge=True)
    return {offset + place: replace(joined, edge=place != places[0]) for place in places}


def _verdict(answer: Answer) -> str:
    times = {0: "is not in the tree", 1: "is in the tree once"}.get(
        answer.count, f"is in the tree {answer.count} times"
    )
    if not answer.is_readable:
        reading = "The bands overlap, so the vector cannot tell for sure: this fragment needs a larger vector."
    elif answer.reads_as_present == bool(answer.count):
        reading = f"The vector rightly says **{'present' if answer.count else 'absent'}**."
    else:
        reading = "This once, the noise is large enough to mislead."
    return (
        f"This fragment {times}, so its dot product should be **{signed(answer.expected)}**, give or take "
        f"{signed(answer.band)} of noise. It is **{signed(answer.probe.score)}**. {reading}"
    )

"""Each phrase's head and the rule that chose it, which the visitor may overrule."""

from collections.abc import Iterator
from functools import partial

from dtk_core.kernels.markup import mark_up, write_heads
from dtk_core.render.svg import shortened
from dtk_core.scenes.blocks import Block, Button, Columns, Control, Pick, Table, caption
from dtk_core.scenes.compare.pair import Side
from dtk_core.scenes.inputs import Inputs

_LONGEST_TEXT = 36


def heads_blocks(inputs: Inputs, sides: tuple[Side, Side], from_arcs: bool) -> Iterator[Block]:
    """`from_arcs` says that the kernels compare dependencies."""
    effect = (
        "every kernel moves, because the dependencies that they compare here are derived from the heads"
        if from_arcs
        else "CSPTK and Roles move; PTK and SPTK take no notice of heads"
    )
    yield caption(
        "A head is a phrase's main word, and it is handed up the tree. Choose another, "
        f"{'' if from_arcs else 'here or by a click on a child above, '}and {effect}."
    )
    yield Columns([1, 1], [_side_blocks(inputs, side) for side in sides])


def head_pick(side: Side, phrase: int, child: int) -> Pick:
    heads = {**side.heads, phrase: child}
    if child == mark_up(side.tree).nodes[phrase].head_child:
        del heads[phrase]
    return {f"heads{side.suffix}": write_heads(heads)}


def _side_blocks(inputs: Inputs, side: Side) -> Iterator[Block]:
    if side.marked.arcs:
        yield caption(f"{side.name} is a dependency tree: its arcs give its heads.")
        return
    yield from _chooser(inputs, side)
    phrases = [(index, node) for index, node in enumerate(side.marked.nodes) if node.is_compound]
    rows = [[_described(side, index), node.pair, node.rule] for index, node in phrases]
    yield Table([f"Phrase of {side.name}", "Head, modifier", "Why that head"], rows)


def _chooser(inputs: Inputs, side: Side) -> Iterator[Block]:
    nodes, name = side.marked.nodes, f"phrase{side.suffix}"
    phrases = {str(n): f"{n}. {_described(side, n)}" for n, node in enumerate(nodes) if len(node.children) > 1}
    if not phrases:
        yield caption(f"No phrase of {side.name} has more than one child, so there is no head to choose.")
        return
    index = int(inputs[name] if inputs[name] in phrases else next(iter(phrases)))
    phrase = inputs.control(name, "menu", label=f"Phrase of {side.name}", value=str(index), options=phrases)
    children = {place: f"{place + 1}. {_described(side, child)}" for place, child in enumerate(nodes[index].children)}
    head = Control(
        "menu", f"child-heads{side.suffix}", f"Its head, in {side.name}", nodes[index].head_child or 0,
        partial(head_pick, side, index), options=children,
    )  # fmt: skip
    yield Columns([1, 1], [[phrase], [head]], "xsmall")
    if side.heads:
        yield Button(f"Put {side.name}'s heads back", {f"heads{side.suffix}": ""})


def _described(side: Side, index: int) -> str:
    return f"{side.marked.nodes[index].label}: {shortened(side.marked.text_under(index), _LONGEST_TEXT)}"

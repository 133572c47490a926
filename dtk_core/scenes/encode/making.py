"""How a vector is made, node by node and ⊙ by ⊙, and what its size does to scores."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.inspection import NodeStep, node_steps
from dtk_core.encoding.settings import DIMENSION
from dtk_core.encoding.toy_convolution import order_effects, work_out
from dtk_core.encoding.vector_size import convergence, separation
from dtk_core.render.markdown import literal
from dtk_core.render.plots.encoding import convergence_plot, separation_plot
from dtk_core.render.trees.tree_svg import Look, tree_svg
from dtk_core.render.vector_figures import convolution_figure, node_figure, rows_figure, signed
from dtk_core.scenes.blocks import (
    Block,
    Button,
    Columns,
    Picture,
    Plot,
    Table,
    Text,
    caption,
    row,
    tree_picture,
)
from dtk_core.scenes.encode.fragments import large_count
from dtk_core.trees.tree import Tree

_NUMBERS_SHOWN = 32
_SIZES = tuple(2**power for power in range(5, 15))


def nodes_scene(tree: Tree, encoder: Encoder, number: int) -> Iterator[Block]:
    steps = _steps(tree, encoder)
    number = min(number, len(steps))
    step = steps[number - 1]
    yield Text(
        "No fragment is ever listed. Each node *n* gets one vector, **SN(*n*)**, that sums all the fragments starting "
        "there, made from its children's in a single step. ⊙ combines two vectors into one of the same size, "
        "and √λ, the square root of the decay, weighs each edge."
    )
    previous = Button("Previous node", {"node": number - 1} if number > 1 else None)
    following = Button("Next node", {"node": number + 1} if number < len(steps) else None)
    looks = {later.place: Look(faded=True) for later in steps[number:]} | {step.place: Look(tone="blue", badge="▸")}
    place = step.place + 1
    for child in step.node.children:
        looks[place] = Look(tone="green", edge=True)
        place += 1 if isinstance(child, str) else child.size
    picks = {one.place: {"node": index} for index, one in enumerate(steps, 1)}
    drawing: list[Block] = [
        row(previous, Text(f"{number} of {len(steps)}", narrow=True), following, centred=True),
        Picture(tree_svg(encoder.prepare(tree), looks), "tree", click=picks.get, zoom=1.2),
    ]
    so_far = sum(one.fragment_count for one in steps[:number])
    making: list[Block] = [
        Text(
            f"SN({literal(step.node.label)}) holds **{large_count(step.fragment_count, 'fragment')}**, and the sum "
            f"now holds {large_count(so_far, 'fragment')}." + (" The vector is complete." * (number == len(steps))),
            centred=True,
        ),
        Picture(node_figure(step), "node", "node-vector", zoom=1.1),
        caption(
            f"The first {len(step.vector)} of {encoder.d:,} numbers: blue above zero, orange below, "
            "each row on its own scale.",
            centred=True,
        ),
    ]
    yield Columns([2, 3], [drawing, making])


def convolution_scene(encoder: Encoder, labels: tuple[str, str, str], size: int, number: int) -> Iterator[Block]:
    """The first two labels are combined in vectors of that size, and that number of the result is worked out."""
    (a, b, _), toy = labels, replace(encoder, d=size).space
    worked, place = work_out(toy, a, b), min(number, size) - 1
    yield Text(
        "**⊙** makes one vector out of two. Each is shuffled in its own fixed way, every number of one is multiplied "
        "by every number of the other, and the products are added along diagonals that wrap around."
    )
    terms = " + ".join(signed(row[(place - index) % size]) for index, row in enumerate(worked.products))
    picks = {index: {"toy_place": index + 1} for index in range(size)}
    working: list[Block] = [
        Picture(convolution_figure(worked, a, b, place), "convolution", "convolution", click=picks.get),
        caption(
            f"Number {place + 1} is {terms.replace('+ −', '− ')} = **{signed(worked.result[place])}**, rounding "
            "aside. Click another number of the result to work it out.",
            centred=True,
        ),
    ]
    rows = [(f"{a} ⊙ {b}", worked.result), (f"{b} ⊙ {a}", work_out(toy, b, a).result)]
    plain, shuffled = (order_effects(encoder.space, labels, shuffle) for shuffle in (False, True))
    order: list[Block] = [
        Text(f"**Order matters.** The two shuffles differ, so {literal(a)} on the left is not as on the right:"),
        Picture(rows_figure(rows, "The two orders"), "orders", saveable=False),
        Table(
            [f"Cosine, with {encoder.d:,} numbers", "no shuffles", "shuffled"],
            [
                ["a ⊙ b against b ⊙ a", signed(plain.swapped), signed(shuffled.swapped)],
                ["(a ⊙ b) ⊙ c against a ⊙ (b ⊙ c)", signed(plain.regrouped), signed(shuffled.regrouped)],
            ],
        ),
        caption("1 means the same vector, and 0 an unrelated one. Unshuffled, order and nesting would be lost."),
    ]
    yield Columns([6, 5], [working, order])


def separation_scene(tree: Tree, encoder: Encoder, pause: Callable[[], object] = lambda: None) -> Iterator[Block]:
    yield Text(
        "We ask the vector about the tree's heaviest fragments (**present**) and about a near miss of each "
        "(**absent**), under several seeds. Present ones should score 1 and absent ones 0. "
        "A decoder works once the two heaps no longer overlap."
    )
    columns: list[list[Block]] = []
    for d in (size for size in (encoder.d // 64, encoder.d // 8, encoder.d) if size >= DIMENSION.low):
        found, own = separation(tree, replace(encoder, d=d), pause), " (your setting)" * (d == encoder.d)
        title = Text(f"**{d:,} numbers**{own}: {found.misread:.0%} misread", centred=True)
        columns.append([title, Plot(partial(separation_plot, found), f"separation-{len(columns)}", 320)])
    yield Columns([1] * len(columns), columns)
    yield caption(
        "Misread means on the wrong side of the dashed line. The outermost bars count all scores beyond them."
    )


def kernel_scene(a: Tree, b: Tree, encoder: Encoder, pause: Callable[[], object] = lambda: None) -> Iterator[Block]:
    found = convergence(a, b, encoder, sorted({*_SIZES, encoder.d}), pause)
    text = Text(
        "A **tree kernel** counts the fragments that two trees share, by weight. Counted exactly, it is "
        f"**{signed(found.exact)}** for these two. One dot product of their vectors gives "
        f"**{signed(found.dots[encoder.d][0])}**, give or take {signed(found.band(encoder.d))}."
    )
    trees = [[tree_picture(encoder.prepare(one), f"{key}-tree")] for key, one in (("first", a), ("second", b))]
    plot = Plot(partial(convergence_plot, found, encoder.d), "convergence", 350)
    yield Columns([1, 1], [[text, Columns([1, 1], trees)], [plot]])


@lru_cache(32)
def _steps(tree: Tree, encoder: Encoder) -> list[NodeStep]:
    # Encoding first turns an overflow into a message.
    encoder.encode(tree)
    return node_steps(encoder.prepare(tree), encoder, _NUMBERS_SHOWN)

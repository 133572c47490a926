"""Compare on a site: the scores, both trees, and the calculation of each pair of nodes of one kind."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from dtk_core.base.limits import Limit
from dtk_core.course.example import Example
from dtk_core.course.parameters import as_text
from dtk_core.kernels.comparing import compare_pair
from dtk_core.kernels.explain.explanation import explain
from dtk_core.kernels.markup import mark_up, read_heads
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.roles.swapping import swapped
from dtk_core.kernels.settings import KERNEL
from dtk_core.language.spaces import default_space
from dtk_core.render.markdown import literal
from dtk_core.render.plots.node_pairs import heat_map, node_names
from dtk_core.render.scenes import node_pairs, roles
from dtk_core.render.scenes.blocks import Block, Button, Buttons, Columns, Picture, Text, caption
from dtk_core.render.scenes.scores import gauges
from dtk_core.render.site.parts import ONLY_IN_APP, Gauges, Group, Part, choice, row
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.marked_tree import is_too_wide, marked_looks, marked_svg

NODES = Limit(120, "nodes in a tree that a site compares")
_SIDES = ("", "_b")


def compare_scene(first: Example) -> Callable[[Example], Iterator[Part]]:
    # A swap doubles all that is worked out, so it is offered where the step is about roles.
    offers_swap = not RECORDS[first["kernel"]].counts_fragments
    return lambda example: _pair(frozenset(example.but(nodes="").values.items())).scene(example["nodes"], offers_swap)


class _Pair:
    """All that stays the same while one pair of nodes after another is opened."""

    def __init__(self, example: Example) -> None:
        self.example, self.kernels = example, example.kernels
        self.trees = example.tree(), example.tree("_b")
        NODES.check(max(tree.size for tree in self.trees))
        a, b = (
            mark_up(tree, read_heads(example[f"heads{side}"])) for tree, side in zip(self.trees, _SIDES, strict=True)
        )
        self.marked, self.space = (a, b), default_space(example["vectors"] == "context")
        self.by_pairs = RECORDS[example["kernel"]].counts_fragments
        self.explanation = explain(
            a, b, self.kernels[example["kernel"] if self.by_pairs else KERNEL.default], self.space
        )
        self.picture = cache(self._picture)

    def scene(self, nodes: str, offers_swap: bool) -> Iterator[Part]:
        chosen = node_pairs.named_pair(self.explanation, nodes)
        yield from self._heading
        if self.example["compare_view"] != "why":
            yield ONLY_IN_APP
        trees: list[list[Block]] = [[self.picture(side, chosen[side]), self._who(side, offers_swap)] for side in (0, 1)]
        yield Group("trees", [Columns([1, 1], trees), self._legend])
        titles = {name: RECORDS[name].title for name in self.kernels}
        yield row("kernels", Text("**Where the score comes from:**"), *choice(self.example, "kernel", titles, nodes=""))
        if not self.by_pairs:
            yield from self._role_shares
            return
        heat = replace(self._heat, lit=chosen[0] * len(self.explanation.right.nodes) + chosen[1])
        ranked = list(node_pairs.ranked_scene(self.explanation, self._largest, chosen))
        sources = Columns([5, 3], [[heat, node_pairs.heat_map_caption(self.explanation)], ranked])
        names = Text(literal("● " + " ~ ".join(node_names(self.explanation, *chosen))))
        yield Group(
            "why", [sources, Group("calculation", [names, *node_pairs.calculation_scene(self.explanation, chosen)])]
        )

    @cached_property
    def _heading(self) -> list[Part]:
        scores = compare_pair(self.marked, self.trees, self.kernels, self.space, self.example.encoder)
        verdict = roles.verdict_scene(self.space, *self.marked, self.kernels["roles"])
        return [Group("scores", [Gauges(list(gauges(scores, self.example["d"])))]), Group("roles", list(verdict))]

    @cached_property
    def _legend(self) -> Text:
        boxes = "" if self.example["plain"] else r"Boxes: type, relation, (head, modifier); \* is empty. "
        return caption(boxes + "● is the pair explained below: click a node for its best partner." * self.by_pairs)

    @cached_property
    def _role_shares(self) -> list[Block]:
        return list(roles.shares_scene(self.space, *self.marked, self.kernels[self.example["kernel"]]))

    @cached_property
    def _largest(self) -> list[list[node_pairs.NodePair]]:
        return node_pairs.largest_shares(self.explanation)

    @cached_property
    def _heat(self) -> Picture:
        left, right = self.explanation.left.nodes, self.explanation.right.nodes
        picks = {
            x * len(right) + y: node_pairs.pair_pick(x, y)
            for x in range(len(left))
            for y in range(len(right))
            if left[x].kind == right[y].kind or self.explanation.shares[x, y]
        }
        return Picture(heat_map(self.explanation), "heat", "node-pairs", picks=picks, zoom=1.2)

    def _picture(self, side: int, lit: int) -> Picture:
        marked, plain = (self.explanation.left, self.explanation.right)[side], self.example["plain"]
        tree = marked.outline() if marked.arcs else self.trees[side]
        sideways = not marked.arcs and is_too_wide(tree, marked, plain)
        figure = marked_svg(tree, marked, plain=plain, chosen=lit if self.by_pairs else None, sideways=sideways)
        name, latex = f"tree-{'ab'[side]}", forest(tree, marked_looks(marked, plain))
        return Picture(figure, name, name, latex, heading="AB"[side], zoom=1.1, picks=self._partners[side])

    @cached_property
    def _partners(self) -> list[dict[int, node_pairs.Pick]]:
        if not self.by_pairs:
            return [{}, {}]
        nodes, picks = (self.explanation.left.nodes, self.explanation.right.nodes), []
        for side, shares in enumerate((self.explanation.shares, self.explanation.shares.T)):
            best = {
                own: max(
                    range(len(row)),
                    key=lambda other: (row[other], nodes[1 - side][other].kind == nodes[side][own].kind),
                )
                for own, row in enumerate(shares.tolist())
            }
            picks.append(
                {own: node_pairs.pair_pick(*((other, own) if side else (own, other))) for own, other in best.items()}
            )
        return picks

    def _who(self, side: int, offers_swap: bool) -> Buttons:
        items: list[Button | Text] = [Text(roles.who_did_what_text(self.marked[side]))]
        if side and offers_swap and not self.by_pairs and (swap := swapped(self.trees[1], self.marked[1])):
            items.append(Button("⇄ Swap", {"tree_b": as_text(swap), "heads_b": ""}))
        return Buttons(items, f"who-{side}", centred=True)


@lru_cache(16)
def _pair(values: frozenset[tuple[str, object]]) -> _Pair:
    return _Pair(Example("compare", dict(values)))

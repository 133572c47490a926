"""The two trees, and what a click on a node does."""

from functools import lru_cache, partial

from dtk_core.kernels.explain.explanation import Explanation
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import arcs_of
from dtk_core.kernels.roles.finding import AGENT, PATIENT, roles
from dtk_core.render.svg import Figure
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.latex import dependency, forest
from dtk_core.render.trees.marked_tree import WIDEST_TOP_DOWN, is_too_wide, marked_looks, marked_svg
from dtk_core.scenes.blocks import Block, Columns, Group, Pick, Picture
from dtk_core.scenes.compare.composition import chosen_phrases, found_pairs, phrases_pick
from dtk_core.scenes.compare.heads import head_pick
from dtk_core.scenes.compare.node_pairs import Nodes, pair_pick
from dtk_core.scenes.compare.pair import Pair, Side
from dtk_core.scenes.compare.roles import who_did_what_block
from dtk_core.trees.tree import Tree

_BOXES = (
    "Each box is a phrase. Under its labels stand its **(head, modifier)**: its main word, and the word that most "
    r"narrows that down, or \* for none. The letter after :: is a word's class. "
)
_ROLE_TONES = {AGENT: "blue", PATIENT: "orange"}


class Drawings:
    def __init__(self, pair: Pair, explanation: Explanation, view: str, chosen: Nodes | None) -> None:
        """`chosen` is the pair of nodes whose calculation is shown."""
        inputs, sides = pair.inputs, pair.sides
        self.sets_heads = inputs["click"] == "head" or view == "heads"
        self.layout, self.plain, self.shows_roles = inputs["layout"], inputs["plain"], pair.kernel == "roles"
        self.phrases = found_pairs(pair).pairs if view == "composition" else None
        if self.phrases is not None:
            phrases = chosen_phrases(pair)
            chosen = phrases and phrases[:2]
        self.sides, self.explanation, self.chosen = sides, explanation, chosen
        self.marked = explanation.left, explanation.right
        self.has_phrases = not explanation.left.arcs
        self.as_arcs = self.layout == "arcs" or (self.layout == "auto" and not self.has_phrases)
        if self.as_arcs:
            self.wide = any(arcs_svg(arcs_of(side.marked).tokens).width > WIDEST_TOP_DOWN for side in sides)
        else:
            self.wide = any(_is_too_wide(self._tree(place), self.marked[place], self.plain) for place in (0, 1))

    def block(self) -> Block:
        draw = self._arcs if self.as_arcs else self._nodes
        both = [Group([draw(place), *self._roles(place)], gap="xxsmall") for place in (0, 1)]
        # Long sentences under arcs need a whole row each.
        is_stacked = self.as_arcs and self.wide
        return Group(both if is_stacked else [Columns([1, 1], [both[:1], both[1:]], "small")], "compare-trees")

    @property
    def legend(self) -> str:
        derived = " and ".join(side.name for side in self.sides if not side.marked.arcs)
        remark = f"The dependencies of {derived} are derived from the phrases, by our head rules. " if derived else ""
        if self.as_arcs:
            return f"{remark}Blue arcs lead to agents, and orange ones to patients. Settings has other drawings."
        boxes = "" if self.plain else _BOXES
        if not self.has_phrases:
            boxes = remark + boxes
        elif boxes:
            boxes += "Thick lines lead to heads. "
        if self.sets_heads:
            return boxes + (
                "Click a node to make it its phrase's head." if self.has_phrases else "Arcs give the heads."
            )
        how = "a node of A and then one of B" if self.phrases is None else "another phrase"
        return boxes + (f"● marks the pair that is explained below. To change it, click {how}." if self.chosen else "")

    def _roles(self, place: int) -> list[Block]:
        return [who_did_what_block(self.sides[place], self.sides[1 - place])] if self.shows_roles else []

    def _tree(self, place: int) -> Tree:
        return self.sides[place].tree if self.has_phrases else self.marked[place].outline()

    def _arcs(self, place: int) -> Picture:
        side = self.sides[place]
        name = f"tree-{side.name.lower()}"
        tokens = arcs_of(side.marked).tokens
        return Picture(arcs_svg(tokens, _tones(side.marked)), f"compare-{name}", name, dependency(tokens), zoom=1.2)

    def _nodes(self, place: int) -> Picture:
        tree, marked, plain = self._tree(place), self.marked[place], self.plain
        sideways = self.has_phrases and (self.wide if self.layout == "auto" else self.layout == "sideways")
        lit = self.chosen[place] if self.chosen and not self.sets_heads else None
        (shown, _), (saved, latex) = (_drawn(tree, marked, plain, node, sideways) for node in (lit, None))
        name = f"tree-{self.sides[place].name.lower()}"
        clickable = self.has_phrases if self.sets_heads else self.chosen is not None
        click = partial(self._clicked, place) if clickable else None
        return Picture(shown, f"compare-{name}", name, latex, zoom=1.1, click=click, saved=saved)

    def _clicked(self, place: int, node: int) -> Pick | None:
        if not 0 <= node < len(self.marked[place].nodes):
            return None
        if self.sets_heads or not self.chosen:
            return _as_head(self.sides[place], node)
        if self.phrases is not None:
            return next((phrases_pick(each) for each in self.phrases if each[place] == node), None)
        partner = self.chosen[1 - place]
        # A node of B joins the chosen node of A if they are of one kind.
        if not place or self.marked[0].nodes[partner].kind != self.marked[1].nodes[node].kind:
            partner = self.explanation.best_partner(node, bool(place), partner)
        return pair_pick(partner, node) if place else pair_pick(node, partner)


_is_too_wide = lru_cache(64)(is_too_wide)


@lru_cache(64)
def _drawn(tree: Tree, marked: MarkedTree, plain: bool, lit: int | None, sideways: bool) -> tuple[Figure, str]:
    """And as LaTeX. A click changes one tree's mark at most, so the rest is at hand."""
    figure = marked_svg(tree, marked, plain=plain, chosen=lit, sideways=sideways)
    return figure, forest(tree, marked_looks(marked, plain))


def _as_head(side: Side, node: int) -> Pick | None:
    """A word or an only child stands for the nearest node above it that has sisters."""
    for index, parent in reversed(list(enumerate(side.marked.nodes))):
        if node in parent.children:
            if len(parent.children) > 1:
                return head_pick(side, index, parent.children.index(node))
            node = index
    return None


def _tones(marked: MarkedTree) -> dict[int, str]:
    return {
        role.filler.position: _ROLE_TONES[role.name] for role in reversed(roles(marked)) if role.name in _ROLE_TONES
    }

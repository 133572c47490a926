"""The two trees, and what a click on a node does."""

import streamlit as st

from dtk_core.kernels.explain.explanation import Explanation
from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.markup import arcs_of
from dtk_core.kernels.roles.finding import AGENT, PATIENT, roles
from dtk_core.render.trees.arcs import arcs_svg
from dtk_core.render.trees.latex import dependency, forest
from dtk_core.render.trees.marked_tree import WIDEST_TOP_DOWN, is_too_wide, marked_looks, marked_svg
from dtk_core.trees.tree import Tree
from pages.shell.state import choice_param, flag_param
from pages.views.compare.heads import choose_head
from pages.views.compare.roles import show_who_did_what
from pages.views.compare.state import Side, choose_pair
from pages.widgets import controls
from pages.widgets.tree_view import show_figure

PLAIN = flag_param("plain", False, "Plain trees", "The trees without their heads and modifiers.")
_LAYOUTS = {"auto": "Best fit", "down": "Top down", "sideways": "Sideways", "arcs": "Arcs"}
LAYOUT = choice_param("layout", tuple(_LAYOUTS), "auto", "How trees are drawn")
_CLICKS = {"pair": "explains a pair", "head": "sets a head"}
CLICK = choice_param("click", tuple(_CLICKS), "pair", "What a click on a node does")
_ROLE_TONES = {AGENT: "blue", PATIENT: "orange"}


def drawing_controls() -> None:
    controls.choice(LAYOUT, _LAYOUTS, "menu", label_visibility="collapsed", width=125)
    controls.toggle(PLAIN)
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.caption("A click", width="content")
        controls.choice(CLICK, _CLICKS, label_visibility="collapsed")


class Drawings:
    def __init__(
        self, sides: tuple[Side, Side], explanation: Explanation, chosen: tuple[int, int] | None, choosing_heads: bool
    ) -> None:
        self.sets_heads = choosing_heads or CLICK.get() == "head"
        self.sides, self.explanation, self.chosen = sides, explanation, chosen
        self.marked = explanation.left, explanation.right
        self.has_phrases = not explanation.left.arcs
        self.as_arcs = LAYOUT.get() == "arcs" or (LAYOUT.get() == "auto" and not self.has_phrases)
        if self.as_arcs:
            self.wide = any(arcs_svg(arcs_of(side.marked).tokens).width > WIDEST_TOP_DOWN for side in sides)
        else:
            self.wide = any(is_too_wide(self._tree(place), self.marked[place], PLAIN.get()) for place in (0, 1))

    def show(self) -> None:
        # Long sentences under arcs need a whole row each.
        with st.container(key="compare-trees"):
            places = (st.container(), st.container()) if self.as_arcs and self.wide else st.columns(2)
        for place, container in enumerate(places):
            with container, st.container(gap="xxsmall"):
                (self._show_arcs if self.as_arcs else self._show_tree)(place)
                show_who_did_what(self.sides[place], self.sides[1 - place])

    @property
    def legend(self) -> str:
        derived = " and ".join(side.name for side in self.sides if not side.marked.arcs)
        remark = f"The dependencies of {derived} are derived from the phrases, by our head rules. " if derived else ""
        if self.as_arcs:
            return f"{remark}Blue arcs lead to agents, and orange ones to patients. **Top down** shows the nodes."
        boxes = "" if PLAIN.get() else r"Boxes: type, relation, (head, modifier); \* is empty. "
        if not self.has_phrases:
            boxes = remark + boxes
        elif boxes:
            boxes += "Thick lines lead to heads. "
        if self.sets_heads:
            return boxes + (
                "Click a node to make it its phrase's head." if self.has_phrases else "Arcs give the heads."
            )
        return boxes + ("● is the pair explained below: click a node of A, then one of B." if self.chosen else "")

    def _tree(self, place: int) -> Tree:
        return self.sides[place].tree if self.has_phrases else self.marked[place].outline()

    def _show_arcs(self, place: int) -> None:
        side = self.sides[place]
        name = f"tree-{side.name.lower()}"
        tokens = arcs_of(side.marked).tokens
        show_figure(arcs_svg(tokens, _tones(side.marked)), f"compare-{name}", name, dependency(tokens), zoom=1.2)

    def _show_tree(self, place: int) -> None:
        tree, marked, plain = self._tree(place), self.marked[place], PLAIN.get()
        sideways = self.has_phrases and (self.wide if LAYOUT.get() == "auto" else LAYOUT.get() == "sideways")
        lit = self.chosen[place] if self.chosen and not self.sets_heads else None
        shown, saved = (marked_svg(tree, marked, plain=plain, chosen=node, sideways=sideways) for node in (lit, None))
        name, latex = f"tree-{self.sides[place].name.lower()}", forest(tree, marked_looks(marked, plain))
        clickable = self.has_phrases if self.sets_heads else self.chosen is not None
        clicked = show_figure(shown, f"compare-{name}", name, latex, clickable, saved=saved, zoom=1.1)
        if clicked is None or not 0 <= clicked < len(marked.nodes):
            return
        if self.sets_heads:
            _make_head(self.sides[place], clicked)
        elif self.chosen:
            x, y = self.chosen
            choose_pair(*((x, clicked) if place else (clicked, self.explanation.best_partner(clicked, y))))
        st.rerun()


def _make_head(side: Side, node: int) -> None:
    """A word or an only child stands for the nearest node above it that has sisters."""
    for index, parent in reversed(list(enumerate(side.marked.nodes))):
        if node in parent.children:
            if len(parent.children) > 1:
                choose_head(side, index, parent.children.index(node))
                return
            node = index


def _tones(marked: MarkedTree) -> dict[int, str]:
    return {
        role.filler.position: _ROLE_TONES[role.name] for role in reversed(roles(marked)) if role.name in _ROLE_TONES
    }

"""The fragments in a vector, and the probe that asks the vector about any fragment."""

import math
from dataclasses import replace

import streamlit as st

from dtk_core.base.errors import DtkError
from dtk_core.encoding.encoder import Encoder
from dtk_core.encoding.fragments import count_fragments
from dtk_core.encoding.inspection import Answer, ask, fragment_places, heaviest_fragments, near_misses, read_fragments
from dtk_core.render.plots.encoding import probe_plot
from dtk_core.render.trees.latex import forest
from dtk_core.render.trees.tree_svg import Look, Looks, tree_svg
from dtk_core.render.vector_figures import signed
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal, show_error
from pages.shell.state import text_param
from pages.views.encode.gallery import Card, show_gallery
from pages.widgets import controls
from pages.widgets.tree_view import is_dark, show_figure, show_plot, show_tree
from pages.work import slow

FRAGMENT = text_param(
    "fragment", "", "Type any fragment",
    "As brackets, such as `(NP DT (NN man))`, where DT is cut off; or as a rule, such as `NP -> DT NN`.",
)  # fmt: skip
ROOT = text_param("fragment_root")
"""The position in `Tree.walk` of the node whose fragments are listed; empty for all nodes."""
_CARDS = 24


def show_fragments(tree: Tree, encoder: Encoder) -> None:
    prepared = encoder.prepare(tree)
    nodes = {str(place): part for place, part in enumerate(prepared.walk()) if isinstance(part, Tree)}
    root = nodes.get(ROOT.get())
    answers = _heaviest(tree, encoder, root)
    chosen = next((answer.fragment for answer in answers if str(answer.fragment) == FRAGMENT.get()), None)
    st.markdown(
        f"The vector is the sum of this tree's **{large_count(count_fragments(prepared), 'fragment')}**, each with a "
        "random-looking vector of its own. A fragment is a node with all its children, any of which may go on to "
        f"its own. Each edge multiplies its weight by {math.sqrt(encoder.lam):.2f}, the square root of the decay (λ)."
    )
    drawing, listing = st.columns([2, 3], gap="medium")
    with drawing:
        looks = {int(ROOT.get()): Look(tone="orange", badge="▸")} if root else {}
        looks = {**looks, **_lit(chosen, root or prepared, int(ROOT.get()) if root else 0)}
        clicked = show_figure(
            tree_svg(prepared, looks), "tree", latex=forest(prepared, looks), clickable=True, zoom=1.2
        )
        st.caption("Click a node for the fragments that start there, or a fragment to find it in the tree.")
        if clicked is not None:
            ROOT.set(str(clicked) if str(clicked) in nodes and str(clicked) != ROOT.get() else "")
            st.rerun()
    with listing:
        with st.container(horizontal=True, vertical_alignment="center"):
            where = f" that start at {literal(root.label)}" if root else ""
            st.markdown(f"**The heaviest fragments{where}.** *Read* is the dot product of each with the tree's vector.")
            if root:
                st.button("All nodes", on_click=ROOT.set, args=("",))
        picked = show_gallery([_card(answer, answer.fragment == chosen) for answer in answers], "fragments")
        if picked is not None:
            FRAGMENT.set(str(answers[picked].fragment))
            st.rerun()


def show_probe(tree: Tree, encoder: Encoder) -> None:
    prepared = encoder.prepare(tree)
    suggestions = _suggestions(prepared)
    first = str(next(iter(suggestions.values())))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = controls.text_box(FRAGMENT, placeholder=first, autocomplete="off").strip() or first
        for title, suggestion in suggestions.items():
            st.button(title, on_click=FRAGMENT.set, args=(str(suggestion),))
    try:
        answers = [_asked(fragment, tree, encoder) for fragment in read_fragments(text)]
    except DtkError as error:
        show_error(error, text)
        return
    if not encoder.lexicalized:
        places = ", ".join(f"{word} is {place}" for word, place in zip(tree.words[:12], prepared.words, strict=False))
        st.info(
            literal(f"Words were replaced by their positions, so ask with those: {places}{', …' * (tree.width > 12)}.")
        )
    for number, answer in enumerate(answers):
        _show_answer(answer, prepared, f"-{number}" if number else "")


def _show_answer(answer: Answer, prepared: Tree, suffix: str) -> None:
    whole, part, reading = st.columns([3, 2, 5], gap="medium")
    with whole:
        st.markdown("**The tree**", text_alignment="center")
        show_tree(prepared, f"tree{suffix}", _lit(answer.fragment, prepared))
    with part:
        st.markdown("**The fragment**", text_alignment="center")
        show_figure(
            tree_svg(answer.fragment, title=f"Fragment {answer.fragment}", align_words=False),
            f"fragment{suffix}",
            "fragment",
        )
    with reading:
        st.markdown(_verdict(answer))
        show_plot(probe_plot(answer, is_dark()), f"probe{suffix}", 200)
        st.caption("Each bar is a noise band: about 95% of scores fall inside it. Four times the numbers halve it.")


def large_count(count: int, noun: str) -> str:
    if count >= 10**12:
        return f"about $10^{{{round(math.log10(count))}}}$ {noun}s"
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@slow.shared(64)
def _heaviest(tree: Tree, encoder: Encoder, root: Tree | None) -> list[Answer]:
    prepared, encoded = encoder.prepare(tree), encoder.encode(tree)
    return [ask(fragment, prepared, encoded) for fragment in heaviest_fragments(prepared, _CARDS, root)]


@slow.shared(128)
def _asked(fragment: Tree, tree: Tree, encoder: Encoder) -> Answer:
    return ask(fragment, encoder.prepare(tree), encoder.encode(tree))


@slow.shared(64)
def _suggestions(tree: Tree) -> dict[str, Tree]:
    branching = [node for node in tree.nodes() if len(node.children) > 1] or [tree]
    rule = Tree(branching[-1].label, branching[-1].child_labels)
    suggestions = {"A rule of the tree": rule, "A near miss": next(near_misses(rule, tree), rule)}
    return suggestions | {"A large fragment": next((node for node in branching if node.size <= 20), rule)}


def _lit(fragment: Tree | None, tree: Tree, offset: int = 0) -> Looks:
    places = fragment_places(fragment, tree) if fragment else []
    joined = Look(tone="blue", edge=True)
    return {offset + place: replace(joined, edge=place != places[0]) for place in places}


def _card(answer: Answer, chosen: bool) -> Card:
    weight = f"weight {signed(answer.probe.weight)}" + (f" × {answer.count}" if answer.count > 1 else "")
    figure = tree_svg(answer.fragment, title=f"Fragment {answer.fragment}", align_words=False)
    return Card(figure, [weight, f"read {signed(answer.probe.score)}"], chosen)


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

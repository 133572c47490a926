"""Who did what in each sentence, the verdict on the two, and where the roles score comes from."""

import math

import numpy as np
import streamlit as st

from dtk_core.kernels.marked import MarkedTree
from dtk_core.kernels.roles.binding import SIZES, estimates
from dtk_core.kernels.roles.explaining import TOPIC, RoleExplanation, explain_roles
from dtk_core.kernels.roles.swapping import swapped
from dtk_core.kernels.roles.verdict import KEPT, SWAPPED, role_changes, verdict, who_did_what
from dtk_core.kernels.settings import KernelSettings
from dtk_core.language.spaces import WordSpace
from dtk_core.render.plots.roles import binding_plot
from dtk_core.render.vector_figures import signed
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import literal, show_table
from pages.shell.state import set_values
from pages.shell.tree_parameters import completed, tree_values
from pages.views.compare.state import Side, remembered
from pages.widgets.tree_view import is_dark, show_plot

_VERBS_LISTED = 4
_WHY_CSPTK_MISSES = (
    "CSPTK misses a swap because it adds up matching fragments wherever they stand: each phrase finds its twin in "
    "the other role."
)


def show_who_did_what(side: Side, other: Side) -> None:
    frames = who_did_what(side.marked)
    said = "; ".join(map(str, frames[:_VERBS_LISTED])) + "; …" * (len(frames) > _VERBS_LISTED)
    with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="small"):
        with st.container(key=f"who-{side.name.lower()}", width="content"):
            st.markdown(f"**{literal(said)}**" if said else "No verb, so nobody does anything.", width="content")
        swap = swapped(side.tree, side.marked)
        if swap is not None and not (side.name == "A" and swap == other.tree):
            st.button(
                "Swap into B" if side.name == "A" else "Swap", key=f"swap-{side.name.lower()}", type="tertiary",
                icon=":material/swap_horiz:", help=literal(f"Makes B “{' '.join(swap.words)}”"), on_click=_set_b,
                args=(swap,),
            )  # fmt: skip


def _set_b(tree: Tree) -> None:
    set_values({name: value for name, value in completed(tree_values(tree, "_b")).items() if name != "step"})


def show_verdict(sides: tuple[Side, Side], settings: KernelSettings, space: WordSpace | None) -> None:
    a, b = (side.marked for side in sides)
    found = verdict(role_changes(a, b))
    with st.container(key="compare-verdict", border=True, gap="xxsmall"):
        if list(found) == [KEPT]:
            found = {"the same roles": found[KEPT]}
        parts = (f"**{kind.capitalize()}:** {literal(text)}." for kind, text in found.items())
        st.markdown(" ".join(parts) or "Neither has a verb, so there are no roles to compare.")
        if space is not None:
            explanation = remembered(_explained, space, a, b, settings)
            terms = (
                f"{'−' if share <= -0.0005 else '+'}\xa0{abs(share):.3f}\xa0{part}"
                for part, share in explanation.shares.items()
            )
            st.markdown(f"**Roles {signed(explanation.score, 3)}** = {' '.join(terms).removeprefix('+').strip()}")
            weight = math.sqrt(math.prod(meaning.beta for meaning in explanation.meanings))
            if 0 < weight < settings.role_weight / 3:
                st.caption(
                    f"Roles count for only {weight:.0%} here, as they do in long sentences and fragments. "
                    f"Taken alone, they agree by {signed(explanation.agreement)}, where 1 is fully."
                )
        if SWAPPED in found:
            st.caption(_WHY_CSPTK_MISSES)


def show_role_shares(sides: tuple[Side, Side], settings: KernelSettings, space: WordSpace) -> None:
    a, b = (side.marked for side in sides)
    explanation = remembered(_explained, space, a, b, settings)
    shares, vectors = st.columns(2, gap="large")
    with shares:
        st.markdown("**A share for each role**")
        rows = [
            [
                part,
                *("all words" if part == TOPIC else words.get(part, "–") for words in explanation.words),
                signed(share, 3),
            ]
            for part, share in explanation.shares.items()
        ]
        show_table(["Part", "In A", "In B", "Share"], [*rows, ["Roles score", "", "", f"{explanation.score:.3f}"]])
        weights = " and ".join(f"{meaning.beta:.0%}" for meaning in explanation.meanings)
        st.caption(
            "A role adds as far as its words are alike in both sentences, and takes away where the agent's words turn "
            f"up as the patient's. Roles make up {weights} of A and B: less in a long sentence or a fragment."
        )
    with vectors:
        st.markdown("**The roles as one vector: Σ role ⊙ words**")
        found = remembered(_estimates, space, a, b, settings)
        show_plot(binding_plot(SIZES, found, explanation.agreement, is_dark()), "role-vectors", 260)
        st.caption(
            "Here the two papers meet. The ⊙ that packs a tree on the Encode page binds each role to its words. As d "
            f"grows, the two vectors' dot product nears the roles' exact agreement, {signed(explanation.agreement, 3)} "
            "(dashed). Each dot is another seed."
        )


def _explained(space: WordSpace, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> RoleExplanation:
    return explain_roles(a, b, settings, space)


def _estimates(space: WordSpace, a: MarkedTree, b: MarkedTree, settings: KernelSettings) -> np.ndarray:
    return estimates(*explain_roles(a, b, settings, space).meanings)

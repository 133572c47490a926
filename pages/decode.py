"""Decode: a tree goes into a vector, and the chart gets it back."""

import streamlit as st

from dtk_core.decoding.diagnosis import Attempt
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.tree import Tree
from pages.shell import parameters
from pages.shell.state import Param, choice_param, set_values, visit
from pages.views.decode import decode_views
from pages.views.decode.vector_files import uploaded_vector_input, vector_file_panel
from pages.widgets import controls
from pages.widgets.diagnosis import diagnosis_panel
from pages.widgets.grammar_choice import GrammarChoice, chosen_grammar, grammar_controls, grammar_warnings
from pages.widgets.player import chart_player
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_comparison
from pages.work.decoding_runs import Outcome, Request, traced_outcome

VIEWS = {
    "trees": "Trees",
    "why": "Why it failed",
    "candidates": "Final candidates",
    "all": "All four decoders",
    "vector": "Vector file",
}
VIEW = choice_param("view", tuple(VIEWS), "trees")
TUCKED_AWAY: tuple[Param, ...] = (
    parameters.DECAY, parameters.NOISE, parameters.SEED, parameters.LEXICALIZED, parameters.BEAM,
    parameters.INCOMPLETE_BEAM, parameters.BUDGET, parameters.AS_PRINTED, parameters.ROOT_VARIETY, parameters.RERANK,
)  # fmt: skip


def main() -> None:
    with st.container(key="decode-top", gap="xsmall"):
        with st.container():
            source: Tree | EncodedTree = uploaded_vector_input() or tree_input()
        tree = source if isinstance(source, Tree) else None
        grammar = chosen_grammar(tree)
        request = Request(
            source,
            source.encoder if isinstance(source, EncodedTree) else parameters.current_encoder(),
            parameters.DECODER.get(),
            grammar.grammar,
            parameters.current_search_settings(),
            parameters.NOISE.get(),
        )
        settings_row(request, grammar)
        with st.container(key="decode-verdict", gap="xxsmall"):
            grammar_warnings(grammar, tree, labels_only=request.decoder == "residual")
            done = traced_outcome(request)
            verdict_row(done)
            st.caption(hint(request))
        step, jump = parameters.STEP.get(), visit().jumps
        chart_player(done.payload, len(done.encoded.words), position=step, jump=jump)
    closer_looks(request, done)


def settings_row(request: Request, grammar: GrammarChoice) -> None:
    with st.container(key="decode-settings", horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.choice(parameters.DECODER, parameters.DECODER_TITLES)
        if request.gold:
            controls.slider(parameters.DIMENSION, parameters.DIMENSION_STEPS)
        controls.slider(parameters.FILTER, parameters.FILTER_STEPS, disabled=request.decoder == "residual")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            label = f"Grammar: {grammar.title.lower()}"
            if not parameters.PROJECTOR.get() and (panel := controls.panel(label, "grammar-panel")):
                with panel.container(width=480):
                    grammar_controls(grammar, request.gold)
            label = f"More settings ({count} changed)" if (count := len(changed_settings())) else "More settings"
            if panel := controls.panel(label, "settings-panel"):
                with panel:
                    more_settings(request)


def more_settings(request: Request) -> None:
    vector, search = st.container(width=560).columns(2, gap="medium")
    with vector:
        st.markdown("**The vector**")
        if request.gold:
            controls.slider(parameters.DECAY, parameters.DECAY_STEPS)
        controls.slider(parameters.NOISE, parameters.NOISE_STEPS)
        if request.gold:
            controls.number_box(parameters.SEED)
            controls.toggle(parameters.LEXICALIZED)
        controls.toggle(parameters.PROJECTOR)
    with search:
        st.markdown("**The search**")
        if request.decoder != "residual":
            controls.slider(parameters.BEAM)
        if request.decoder == "cyk+":
            controls.slider(parameters.INCOMPLETE_BEAM, disabled=request.settings.as_printed)
        controls.slider(parameters.BUDGET, parameters.BUDGET_STEPS)
        if request.decoder != "residual":
            for switch in (parameters.AS_PRINTED, parameters.ROOT_VARIETY, parameters.RERANK):
                controls.toggle(switch)
    defaults = {param.name: param.default for param in changed_settings()}
    st.button("Reset these settings", disabled=not defaults, on_click=set_values, args=(defaults,))


def changed_settings() -> list[Param]:
    return [param for param in TUCKED_AWAY if param.get() != param.default]


def verdict_row(done: Outcome) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        decode_views.show_verdict(done)
        failed = done.expected is not None and not done.exact
        label, view = ("Why it failed", "why") if failed else ("See the trees", "trees")
        st.button(f"{label} ↓", key="to-tabs-verdict", type="tertiary", on_click=VIEW.set, args=(view,))


def hint(request: Request) -> str:
    """What the setting that was changed last does; at first, what the decoder does."""
    changed = controls.last_change()
    if changed and changed.meaning and changed is not parameters.DECODER:
        return f"**{changed.label}:** {changed.meaning}"
    return parameters.DECODER_MEANINGS[request.decoder]


def closer_looks(request: Request, done: Outcome) -> None:
    view, place = controls.tabs(VIEW, VIEWS)
    with place:
        if view == "trees":
            show_comparison(done.expected, done.result.tree, "result", done.result.pieces)
        elif view == "why":
            explain(request)
        elif view == "candidates":
            decode_views.show_candidates(request, done)
        elif view == "all":
            decode_views.show_all_decoders(request)
        else:
            vector_file_panel(done.encoded)


def explain(request: Request) -> None:
    if request.gold is None:
        st.info("A diagnosis compares the chart with the original tree, and a vector from a file comes without one.")
        return
    attempt = Attempt(request.gold, request.decoder, request.grammar, request.encoder, request.settings, request.noise)
    diagnosis_panel(attempt, "diagnosis")


main()

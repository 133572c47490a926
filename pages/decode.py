"""Decode: a tree goes into a vector, and the chart gets it back."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtk_core.decoding.diagnosis import Attempt
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.render.scenes.by_grammar import covering
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree
from pages.shell import parameters
from pages.shell.quick_part import quick_part
from pages.shell.state import choice_param, visit
from pages.views.decode import by_grammar, results
from pages.views.decode.two_trees import two_trees_panel
from pages.views.decode.vector_files import Given, grammar_hint, uploaded_vector_input, vector_file_panel
from pages.widgets import controls
from pages.widgets.diagnosis import diagnosis_panel
from pages.widgets.grammar_choice import (
    GrammarChoice,
    chosen_grammar,
    grammar_controls,
    grammar_warnings,
    grammar_with_words,
)
from pages.widgets.player import chart_player, wordless_view
from pages.widgets.settings_panel import decoder_choice, more_settings, setting_control
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import show_comparison
from pages.widgets.vocabulary_choice import chosen_vocabulary, vocabulary_input
from pages.work.decoding_runs import Outcome, traced_outcome

VIEWS = {
    "trees": "Trees",
    "why": "Why it failed",
    "readings": "Readings",
    "candidates": "Final candidates",
    "all": "All decoders",
    "two": "Two trees",
    "vector": "Vector file",
}
VIEW = choice_param("view", tuple(VIEWS), "trees")


def main() -> None:
    with st.container(key="decode-top", gap="xsmall"):
        textbook = grammar_with_words()
        with st.container():
            source: Tree | Given = uploaded_vector_input() or tree_input(drafter=by_grammar.drafter(textbook))
        grammar = chosen_grammar(source if isinstance(source, Tree) else source.gold)
        attempt = attempt_on(source, grammar)
        textbook = covering(textbook, attempt) if attempt.record.needs_words else None
        sliders = settings_row(attempt, grammar, isinstance(source, Given) and source.is_bare)
        # The other views have widgets of their own.
        quick = (parameters.SETUP["d"], parameters.SETUP["p"]) if VIEW.get() == "trees" and not textbook else ()
        quick_part(lambda: show_result(source, grammar, textbook, sliders), quick)


def attempt_on(source: Tree | Given, grammar: GrammarChoice) -> Attempt:
    setup = parameters.current_setup()
    if isinstance(source, Given) and not source.encoded.words:
        setup = setup.but(decoder="wordless")
    vocabulary = None if setup.record.needs_words else chosen_vocabulary().vocabulary
    if isinstance(source, Tree):
        return Attempt.of(setup, source, grammar.grammar, vocabulary)
    return Attempt.of(setup, source.gold or source.encoded, grammar.grammar, vocabulary, source.encoded)


def show_result(source: Tree | Given, grammar: GrammarChoice, textbook: CFG | None, sliders: DeltaGenerator) -> None:
    attempt = attempt_on(source, grammar)
    with sliders:
        for name in ("p",) if attempt.given else ("d", "p"):
            setting_control(name, attempt)
    done = traced_outcome(attempt)
    with st.container(key="decode-result", gap="xsmall"):
        with st.container(key="decode-verdict", gap="xxsmall"):
            show_warnings(attempt, grammar, done)
            payload = verdict_row(attempt, done, textbook)
            st.caption(by_grammar.summary(attempt, textbook, done) if textbook else hint(attempt))
        if not attempt.record.needs_words:
            wordless_view(payload)
        else:
            chart_player(payload, len(done.encoded.words), position=parameters.STEP.get(), jump=visit().jumps)
    closer_looks(attempt, done, textbook)


def show_warnings(attempt: Attempt, grammar: GrammarChoice, done: Outcome) -> None:
    # Without a place of their own they would move the verdict, which then shows twice until the run ends.
    with st.container(gap="xxsmall"):
        grammar_warnings(grammar, attempt.gold, labels_only=not attempt.record.needs_rules)
        if not attempt.record.needs_words and (obstacle := chosen_vocabulary().obstacle):
            st.warning(f"{obstacle} Until then, the built-in one is in use.")
        grammar_hint(attempt, done.result)


def settings_row(attempt: Attempt, grammar: GrammarChoice, is_bare: bool) -> DeltaGenerator:
    """Gives the place of the sliders."""
    with st.container(key="decode-settings", horizontal=True, vertical_alignment="bottom", gap="medium"):
        decoder_choice()
        sliders = st.container(key="decode-sliders", horizontal=True, gap="medium")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            label = f"Grammar: {grammar.title.lower()}" if attempt.record.needs_words else "Vocabulary and grammar"
            if not parameters.PROJECTOR.get() and (panel := controls.panel(label, "grammar-panel")):
                with panel.container(width=480):
                    if not attempt.record.needs_words:
                        vocabulary_input()
                    grammar_controls(grammar, attempt.gold)
            more_settings(
                attempt.setup, ENCODER_SETTINGS if attempt.given and not is_bare else (), extras=[parameters.PROJECTOR]
            )
    return sliders


def verdict_row(attempt: Attempt, done: Outcome, textbook: CFG | None) -> str | None:
    """Gives the chart to show."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        results.show_verdict(done)
        label, view = ("Why it failed", "why") if done.failed else ("See the trees", "trees")
        st.button(f"{label} ↓", key="to-tabs-verdict", type="tertiary", on_click=VIEW.set, args=(view,))
        if textbook and by_grammar.chart_choice() == "grammar":
            return by_grammar.grammar_payload(attempt, textbook, done)
    return done.payload


def hint(attempt: Attempt) -> str:
    """What the setting that was changed last does; at first, what the decoder does."""
    changed = controls.last_change()
    if changed and changed.meaning and changed is not parameters.DECODER:
        return f"**{changed.label}:** {changed.meaning}"
    return attempt.record.meaning


def closer_looks(attempt: Attempt, done: Outcome, textbook: CFG | None) -> None:
    absent = {"why": not done.failed, "readings": textbook is None, "two": bool(attempt.given)}
    view, place = controls.tabs(VIEW, {name: title for name, title in VIEWS.items() if not absent.get(name)})
    with place:
        if view == "trees":
            show_comparison(done.expected, done.result.tree, "result", done.result.pieces, len(done.result.trees) > 1)
        elif view == "why":
            diagnosis_panel(attempt, "diagnosis")
        elif view == "readings" and textbook:
            by_grammar.show_rivals(attempt, textbook, done)
        elif view == "candidates":
            results.show_candidates(attempt, done)
        elif view == "all":
            results.show_all_decoders(attempt)
        elif view == "two":
            two_trees_panel(attempt)
        else:
            vector_file_panel(done.encoded, attempt.gold)


main()

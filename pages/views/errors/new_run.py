"""The form for a new run: a decoder on a treebank, or a parser against gold trees."""

import streamlit as st

from dtk_core.experiments.parser_errors.pairing import pair_trees, with_failures
from dtk_core.experiments.parser_errors.scoring import OWN_PARSER, ParserEvaluation, Sources, plan_pairs
from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.store.runs import StoredRun
from dtk_core.trees.reading import Tally
from pages.shell.state import choice_param
from pages.views.errors.addresses import HOW_MANY, RUN_DIMENSION, SUBJECT, SUBJECTS, VIEW, next_setup
from pages.views.runs.opened import ON_SHOW, OpenRun
from pages.views.runs.starting import start, start_decoding
from pages.views.runs.tree_files import UPLOADED_TREES, CheckedFiles, check_predictions, files_input, findings_in
from pages.views.runs.treebank import CLEAN, Trees, broken_files_obstacle, treebank_controls, trees_input
from pages.widgets import controls
from pages.widgets.settings_panel import decoder_choice, more_settings, setting_control
from pages.work import slow
from pages.work.language_model import get_parser

_PREDICTIONS = {"builtin": "The built-in parser's", "upload": "Your files"}
_SAMPLE_NAMES = {"bundled": "our sentences", "penn": "the Penn sample"}
PREDICTED = choice_param("predicted", tuple(_PREDICTIONS), "builtin", "Predicted trees")


def show() -> None:
    is_decoder = controls.choice(SUBJECT, SUBJECTS, label_visibility="collapsed") == "decoder"
    if run := _decoder_form() if is_decoder else _parser_form():
        ON_SHOW.set(OpenRun(run).key)
        VIEW.set("failures")
        st.rerun()


def _decoder_form() -> StoredRun | None:
    source = treebank_controls(HOW_MANY)
    with st.container(key="decode-settings", horizontal=True, vertical_alignment="center", gap="medium"):
        decoder_choice()
        controls.slider(RUN_DIMENSION)
        setting_control("p", next_setup())
        more_settings(next_setup())
    return start_decoding(source, [next_setup()]) if _is_asked(source.obstacle) else None


def _parser_form() -> StoredRun | None:
    gold_column, predicted_column = st.columns(2, gap="large")
    predicted, obstacle = CheckedFiles(), ""
    with gold_column:
        gold = trees_input("Gold trees")
        controls.toggle(CLEAN)
    with predicted_column:
        if controls.choice(PREDICTED, _PREDICTIONS) == "upload":
            predicted = files_input("predicted", "A parser's trees", check_predictions)
            obstacle = "" if predicted.files else "Upload the predicted trees first, in the order of the gold ones."
        else:
            st.caption("It is given the gold trees' words, and nothing else.")
    if not _is_asked(gold.obstacle or obstacle or broken_files_obstacle(gold.upload, predicted)):
        return None
    if not predicted.files:
        get_parser()
    with st.spinner("Reading the trees"):
        evaluation = slow.run(_planned, gold, predicted, CLEAN.get())
    name = evaluation.sources.predicted if predicted.files else OWN_PARSER.capitalize()
    return start(evaluation, f"{name} against {evaluation.sources.gold}")


def _planned(gold: Trees, predicted: CheckedFiles, clean: bool) -> ParserEvaluation:
    tallies = Tally(UPLOADED_TREES), Tally(UPLOADED_TREES)
    wanted = list(tallies[0].trees_of(gold.findings(clean)))
    given = list(tallies[1].trees_of(with_failures(findings_in(predicted.files, clean))))
    notices = [f"skipped as broken: {error}" for tally in tallies for error in tally.errors]
    notices += [str(notice) for tally in tallies for notice in tally.notices]
    gold_name = _SAMPLE_NAMES.get(gold.sample or "", ", ".join(gold.names[:2]))
    sources = Sources(gold_name, ", ".join(predicted.names[:2]) or OWN_PARSER, tuple(notices))
    if predicted.files:
        return plan_pairs(pair_trees(wanted, given), sources, clean=False)
    sentences = tuple(Sentence(str(each.tree), each.source, each.line or None) for each in wanted)
    return ParserEvaluation(sentences, (None,) * len(sentences), sources)


def _is_asked(obstacle: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        is_asked = st.button("Run", type="primary", disabled=bool(obstacle), icon=":material/play_arrow:")
        st.caption(obstacle or "It goes on if you close this tab, and is kept under Past runs.")
    return is_asked and not obstacle

"""The form for a new run: a decoder on a treebank or on a model's vectors for it, or parsers against gold trees."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from dtk_core.base.text import TextFile
from dtk_core.decoding.setup import ENCODER_SETTINGS
from dtk_core.experiments.parser_errors.pairing import pair_trees, with_failures
from dtk_core.experiments.parser_errors.scoring import (
    OWN_PARSER,
    ParserEvaluation,
    Sources,
    check_own_parser_fits,
    plan_pairs,
)
from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.store.exchange import import_scored, is_saved_run
from dtk_core.store.runs import StoredRun, add_run
from dtk_core.trees.reading import Tally
from pages.shell.keeping import workspace
from pages.shell.state import choice_param
from pages.views.errors.addresses import HOW_MANY, RUN_DIMENSION, SUBJECT, SUBJECTS, VIEW, next_setup
from pages.views.errors.systems import OTHERS
from pages.views.runs.given_vectors import vectors_input
from pages.views.runs.opened import ON_SHOW, OpenRun
from pages.views.runs.starting import start, start_decoding
from pages.views.runs.tree_files import UPLOADED_TREES, CheckedFiles, check_predictions, files_input, findings_in
from pages.views.runs.treebank import (
    CLEAN,
    Trees,
    broken_files_obstacle,
    treebank_controls,
    trees_input,
    with_vocabulary,
)
from pages.widgets import controls
from pages.widgets.shared_inputs import decoder_choice, more_settings, setting_control
from pages.work import slow
from pages.work.language_model import get_parser

_PREDICTIONS = {"builtin": "The built-in parser's", "upload": "Your files"}
_GOES_ON = "It goes on if you close this tab, and is kept under Past runs."
_SAMPLE_NAMES = {"bundled": "our sentences", "penn": "the Penn sample"}
PREDICTED = choice_param("predicted", tuple(_PREDICTIONS), "builtin", "Predicted trees")


def show() -> None:
    is_decoder = controls.choice(SUBJECT, SUBJECTS, label_visibility="collapsed") == "decoder"
    if runs := _decoder_form() if is_decoder else _parser_form():
        *others, last = (OpenRun(run).key for run in runs)
        ON_SHOW.set(last)
        OTHERS.set(others or "")
        VIEW.set("changes" if others else "failures")
        st.rerun()


def _decoder_form() -> list[StoredRun]:
    columns = st.columns(2, gap="large")
    source, setup = treebank_controls(HOW_MANY, columns), next_setup()
    with columns[1]:
        given = vectors_input()
    with columns[0]:
        source = source if setup.record.needs_words else with_vocabulary(source)
    with st.container(key="decode-settings", horizontal=True, vertical_alignment="center", gap="medium"):
        decoder_choice()
        if given is None:
            controls.slider(RUN_DIMENSION)
        elif given.needs_settings:
            setting_control("lam", setup)
            setting_control("seed", setup, width=150)
        setting_control("p", setup)
        fixed = () if given is None else ("lam", "seed") if given.needs_settings else ENCODER_SETTINGS
        more_settings(setup, without=fixed)
    if given:
        selection, obstacle = replace(source.selection, vectors_file=given.name), source.obstacle or given.obstacle
        source = replace(source, selection=selection, obstacle=obstacle, vectors=partial(given.read, setup))
    return [start_decoding(source, [setup])] if _is_asked(source.obstacle) else []


def _parser_form() -> list[StoredRun]:
    gold_column, predicted_column = st.columns(2, gap="large")
    predicted, obstacle = CheckedFiles(), ""
    with gold_column:
        gold = trees_input("Gold trees")
        controls.toggle(CLEAN)
    with predicted_column:
        if controls.choice(PREDICTED, _PREDICTIONS) == "upload":
            predicted = files_input("predicted", "Parsers' trees", check_predictions)
            obstacle = "" if predicted.files else "Upload the predicted trees first."
            if not predicted.files:
                st.caption("To compare systems, upload a file for each: trees, CoNLL-U or a saved run.")
        else:
            st.caption("It is given the gold trees' words, and nothing else.")
    if not _is_asked(
        gold.obstacle or obstacle or broken_files_obstacle(gold.upload, predicted), len(predicted.systems)
    ):
        return []
    if not predicted.files:
        get_parser()
    with st.spinner("Reading the trees"):
        # All are read before any starts, so that a fault in one leaves no run behind.
        planned = [slow.run(_planned, gold, files, CLEAN.get()) for files in predicted.systems or [()]]
    if planned[0] and not planned[1:]:
        return [start(planned[0], _title(planned[0]))]
    with st.spinner("Scoring the trees"):
        return [_finished(evaluation, files[0]) for evaluation, files in zip(planned, predicted.systems, strict=True)]


def _finished(evaluation: ParserEvaluation | None, file: TextFile) -> StoredRun:
    """The trees are there, so scoring them is quick, and the comparison can open whole."""
    own = workspace()
    if evaluation:
        return add_run(own, slow.run(evaluation.finish, slow.give_way), _title(evaluation))
    return slow.run(import_scored, own, file.text, file.name, slow.give_way)[-1]


def _title(evaluation: ParserEvaluation) -> str:
    name = evaluation.sources.predicted
    return f"{name.capitalize() if name == OWN_PARSER else name} against {evaluation.sources.gold}"


def _planned(gold: Trees, files: Sequence[TextFile], clean: bool) -> ParserEvaluation | None:
    """None for a saved run, which has its own gold trees."""
    if files and is_saved_run(files[0].text):
        return None
    tallies = Tally(UPLOADED_TREES), Tally(UPLOADED_TREES)
    wanted = list(tallies[0].trees_of(gold.findings(clean)))
    given = list(tallies[1].trees_of(with_failures(findings_in(files, clean))))
    notices = [f"skipped as broken: {error}" for tally in tallies for error in tally.errors]
    notices += [str(notice) for tally in tallies for notice in tally.notices]
    gold_name = _SAMPLE_NAMES.get(gold.sample or "", ", ".join(gold.names[:2]))
    sources = Sources(gold_name, ", ".join(file.name for file in files[:2]) or OWN_PARSER, tuple(notices))
    if files:
        return plan_pairs(pair_trees(wanted, given), sources, clean=False)
    for each in wanted[:1]:
        check_own_parser_fits(each.tree)
    sentences = tuple(Sentence(str(each.tree), each.source, each.line or None) for each in wanted)
    return ParserEvaluation(sentences, (None,) * len(sentences), sources)


def _is_asked(obstacle: str, runs: int = 1) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        is_asked = st.button("Run", type="primary", disabled=bool(obstacle), icon=":material/play_arrow:")
        st.caption(obstacle or ("Each is kept under Past runs." if runs > 1 else _GOES_ON))
    return is_asked and not obstacle

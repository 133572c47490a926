"""Setting up a treebank's sweep over any two axes, and choosing the one on show."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.setup import SETTINGS
from dtk_core.experiments.reconstruction import paper
from dtk_core.experiments.reconstruction.axes import AXES
from dtk_core.experiments.reconstruction.plan import SENTENCES
from dtk_core.store.runs import StoredRun, runs_of
from pages.shell.keeping import workspace
from pages.shell.parameters import DECODER_TITLES, SETUP, current_setup
from pages.shell.safe_text import errors_shown, show_notices
from pages.shell.state import Param, as_text, choices_param, number_param, visit
from pages.views.runs import files
from pages.views.runs.opened import SWEEP_ON_SHOW
from pages.views.runs.picking import pick
from pages.views.runs.starting import found_or_started, progress_panel, start_decoding
from pages.views.runs.titles import provenance
from pages.views.runs.tree_files import UPLOADED_TREES
from pages.views.runs.treebank import treebank_controls, with_vocabulary
from pages.views.sweep.axes import curve_axes, fixed_sliders
from pages.views.sweep.results import show_papers_tables, show_results
from pages.widgets import controls
from pages.widgets.shared_inputs import more_settings


def _values_param(
    setting: str, name: str, label: str, default: tuple[float, ...], options: tuple[float, ...] = ()
) -> Param[tuple[str, ...]]:
    texts = [[as_text(value) for value in values] for values in (options or AXES[setting].values, default)]
    return choices_param(name, texts[0], texts[1], label, SETTINGS[setting].meaning)


_WORDS = {"words": "Lexicalised", "positions": "Unlexicalised"}
HOW_MANY = number_param("sweep_limit", replace(SENTENCES, high=UPLOADED_TREES.most), 30)
SWEPT_DECODERS = choices_param("decoders", tuple(RECORDS), ("cyk-debinarized", "cyk+"), "Decoders")
SWEPT = {
    "d": _values_param("d", "ds", "Vector sizes (d)", (512, 1024, 2048, 4096), (256, 512, *paper.DIMENSIONS)),
    "p": _values_param("p", "ps", "Rule filters (p)", (2,)),
    "lam": _values_param("lam", "lams", "Decays (λ)", (0.4, 0.6, 0.8)),
    "noise": _values_param("noise", "noises", "Noise levels", (0, 1, 2)),
    "bits": _values_param("bits", "bit_counts", "Bits", (1, 2, 32)),
}
"""Length needs no values, since every run has sentences of each."""
SWEPT_WORDS = choices_param(
    "words", tuple(_WORDS), ("words",), "Words in the vector",
    "Lexicalised, the vector holds the words themselves; unlexicalised, only their positions.",
)  # fmt: skip


def show() -> None:
    trees_place, row = st.container(), st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with row:
        axes = curve_axes()
    with errors_shown():
        _set_up(axes, trees_place, row)
    files.show_import_error()
    sweeps = {run.id: run for run in runs_of(workspace()) if _is_sweep(run)}
    if sweeps:
        titles = {run.id: f"{run.title}. {provenance(run)}" for run in sweeps.values()}
        run = sweeps[pick(st.selectbox, "Sweep on show", SWEEP_ON_SHOW, titles, label_visibility="collapsed")]
        with st.container():
            progress_panel(run)
        if run.done:
            show_results(run, axes)
            show_notices(run.head.notices)
            files.export_buttons(run)
            files.show_command(run)
    show_papers_tables()


def _is_sweep(run: StoredRun) -> bool:
    return run.origin == "sweep" or len(run.head.setups) > 1 or run.id == SWEEP_ON_SHOW.get()


def _set_up(axes: tuple[str, str], trees_place: DeltaGenerator, row: DeltaGenerator) -> None:
    with trees_place.expander("Trees and grammar: use our sentences, your own treebank or NLTK's Penn sample"):
        source = treebank_controls(HOW_MANY)
    setup, decoders = current_setup(), SWEPT_DECODERS.get()
    with row:
        # In one order whichever axis comes first, so that swapping them finds the same run.
        swept = {name: sorted(map(SETUP[name].read, controls.choices(SWEPT[name]))) for name in SWEPT if name in axes}
        fixed_sliders(axes, setup.varied(decoder=decoders))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choices = {
            "decoder": controls.choices(SWEPT_DECODERS, DECODER_TITLES),
            **swept,
            "lexicalized": [each == "words" for each in controls.choices(SWEPT_WORDS, _WORDS)],
        }
        more_settings(setup, without=choices, decoders=decoders)
        buttons = st.container(horizontal=True, width="content")
    with st.container():
        if not all(RECORDS[name].needs_words for name in decoders):
            source = with_vocabulary(source)
    setups = setup.varied(**choices)
    obstacle = source.obstacle or ("" if setups else "Choose at least one of each.")
    with buttons:
        is_asked = st.button("Run the sweep", type="primary", disabled=bool(obstacle))
        files.import_button()
    if obstacle:
        st.caption(obstacle)
        return
    is_wanted = visit().link is not None or not SWEEP_ON_SHOW.get()
    if is_asked:
        SWEEP_ON_SHOW.set(start_decoding(source, setups, "sweep").id)
    elif is_wanted and source.is_our_own:
        SWEEP_ON_SHOW.set(found_or_started(source, setups, "sweep")[0].id)

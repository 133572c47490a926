"""A treebank's curves and tables over vector sizes and rule filters, beside the paper's."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.settings import FILTER
from dtk_core.encoding.settings import DIMENSION
from dtk_core.experiments.reconstruction import paper
from dtk_core.experiments.reconstruction.paper import Point
from dtk_core.experiments.reconstruction.plan import SENTENCES, Plan
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.summary import MEASURES
from dtk_core.experiments.reconstruction.sweeps import sweep_points
from dtk_core.experiments.reconstruction.tables import varying_settings
from dtk_core.render.plots.reconstruction import sweep_curves
from dtk_core.store.runs import StoredRun, runs_of
from dtk_core.trees.grammar import Grammar
from pages.shell.keeping import workspace
from pages.shell.links import open_page
from pages.shell.parameters import DECODER_TITLES, current_setup
from pages.shell.safe_text import errors_shown, show_notices, show_table
from pages.shell.slots import InputSlot
from pages.shell.state import choice_param, choices_param, number_param, set_values, visit
from pages.views.runs import files
from pages.views.runs.opened import ON_SHOW, SWEEP_ON_SHOW, OpenRun
from pages.views.runs.picking import pick
from pages.views.runs.starting import found_or_started, progress_panel, start_decoding
from pages.views.runs.titles import provenance
from pages.views.runs.tree_files import UPLOADED_TREES
from pages.views.runs.treebank import treebank_controls
from pages.widgets import controls
from pages.widgets.settings_panel import more_settings
from pages.widgets.tree_view import is_dark, show_plot

_WORDS = {"words": "Lexicalised", "positions": "Unlexicalised"}
HOW_MANY = number_param("sweep_limit", replace(SENTENCES, high=UPLOADED_TREES.most), 30)
SWEPT_DECODERS = choices_param("decoders", DECODERS, ("cyk-debinarized", "cyk+"), "Decoders")
SWEPT_DIMENSIONS = choices_param(
    "ds",
    ("256", "512", *map(str, paper.DIMENSIONS)),
    ("512", "1024", "2048", "4096"),
    "Vector sizes (d)",
    DIMENSION.meaning,
)
SWEPT_FILTERS = choices_param("ps", ("1.25", "1.5", "2", "2.5", "4"), ("2",), "Rule filters (p)", FILTER.meaning)
SWEPT_WORDS = choices_param(
    "words", tuple(_WORDS), ("words",), "Words in the vector",
    "Lexicalised, the vector holds the words themselves; unlexicalised, only their positions.",
)  # fmt: skip
MEASURE = choice_param("measure", tuple(MEASURES), "exact", "Measure")
_AXES = {"d": "Vector size (d)", "p": "Rule filter (p)"}
ALONG = choice_param("along", tuple(_AXES), "d", "Curves over")
_FIXED_AT = InputSlot("curves at", 2.0)


def show() -> None:
    with errors_shown():
        _set_up()
    files.show_import_error()
    sweeps = {run.id: run for run in runs_of(workspace()) if _is_sweep(run)}
    if sweeps:
        titles = {run.id: f"{run.title}. {provenance(run)}" for run in sweeps.values()}
        run = sweeps[pick(st.selectbox, "Sweep on show", SWEEP_ON_SHOW, titles, label_visibility="collapsed")]
        with st.container():
            progress_panel(run)
        show_notices(run.head.notices)
        if run.done:
            _show_results(run)
            files.export_buttons(run)
            files.show_command(run)
    with st.expander("The paper's Tables 1 to 5"):
        st.caption(f"Ferrone, Zanzotto and Carreras; {paper.CONDITIONS}.")
        for measure in ("exact", "precision", "recall"):
            _show_tables([], paper.paper_points(measure), measure)


def _is_sweep(run: StoredRun) -> bool:
    return run.origin == "sweep" or len(run.head.setups) > 1 or run.id == SWEEP_ON_SHOW.get()


def _set_up() -> None:
    with st.expander("Trees and grammar: use our sentences, your own treebank or NLTK's Penn sample"):
        source = treebank_controls(HOW_MANY)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choices = {
            "decoder": controls.choices(SWEPT_DECODERS, DECODER_TITLES),
            "d": sorted(map(int, controls.choices(SWEPT_DIMENSIONS))),
            "p": sorted(map(float, controls.choices(SWEPT_FILTERS))),
            "lexicalized": [each == "words" for each in controls.choices(SWEPT_WORDS, _WORDS)],
        }
        more_settings(current_setup(), without=choices, decoders=SWEPT_DECODERS.get())
        setups = current_setup().varied(**choices)
        obstacle = source.obstacle or ("" if setups else "Choose at least one of each.")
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


def _show_results(run: StoredRun) -> None:
    setups = run.head.setups
    results = [OpenRun(run, index).findings.results for index in range(len(setups))]
    evaluation = Evaluation(Plan((), Grammar(frozenset()), setups), [dict(each) for each in results])
    place = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with place:
        measure = controls.choice(MEASURE, MEASURES)
        along = controls.choice(ALONG, _AXES)
    ours, papers = sweep_points(evaluation, measure), paper.paper_points(measure)
    if not ours:
        return
    fixed = "p" if along == "d" else "d"
    titles = {value: f"{value:,g}" for value in sorted({getattr(point, fixed) for point in ours})}
    with place:
        at = pick(st.segmented_control, f"At {_AXES[fixed].lower()}", _FIXED_AT.of(fixed), titles, required=True)
    curves = [[point for point in points if getattr(point, fixed) == at] for points in (ours, papers)]
    figure = sweep_curves(curves[0], curves[1], along, MEASURES[measure], DECODER_TITLES, is_dark())
    event = show_plot(figure, "sweep-curves", on_select="rerun", selection_mode="points")
    for clicked in event.selection.points[:1]:
        if 0 <= (place_in_curves := clicked.get("customdata", -1)) < len(curves[0]):
            _open_failures(run, curves[0][place_in_curves])
    others = set(varying_settings(evaluation.plan.setups)) - {"decoder", "lexicalized", "d", "p"}
    aside = f" Only the first {' and '.join(sorted(others))} is shown; the CSV has every run." if others else ""
    st.caption(
        f"Bars and brackets are 95% confidence intervals. The paper's figures were {paper.CONDITIONS}. "
        f"The sentences and the grammar differ, so this is no replication. "
        f"Click a point for its failures; the Errors page lists them all.{aside}"
    )
    _show_tables(ours, papers, measure)


def _open_failures(run: StoredRun, point: Point) -> None:
    setup = run.head.setups[0].but(decoder=point.decoder, lexicalized=point.lexicalized, d=point.d, p=point.p)
    ON_SHOW.set(OpenRun(run, run.head.setups.index(setup)).key)
    set_values({"errors_view": "failures"})
    open_page("errors")


def _show_tables(ours: Sequence[Point], papers: Sequence[Point], measure: str) -> None:
    """A table for each decoder, lexicalised and not: of our figures with the paper's beside them, or of the paper's."""
    printed = {(point.decoder, point.lexicalized, point.d, point.p): point.value for point in papers}
    with st.container(horizontal=True, gap="large"):
        for decoder, lexicalized in dict.fromkeys((point.decoder, point.lexicalized) for point in ours or papers):
            own = {
                (each.d, each.p): each
                for each in ours or papers
                if (each.decoder, each.lexicalized) == (decoder, lexicalized)
            }
            number, filters = paper.table_number(decoder, measure), sorted({p for _, p in own})
            is_beside = bool(ours and number)
            header = ["d", *(title for p in filters for title in [f"p = {p:g}", *["paper"] * is_beside])]
            rows = []
            for d in sorted({d for d, _ in own}):
                rows.append([f"{d:,}"])
                for p in filters:
                    theirs = printed.get((decoder, lexicalized, d, p))
                    rows[-1] += [_cell(own.get((d, p))), *[f"{theirs:.1%}" if theirs else "–"] * is_beside]
            words = "lexicalised" if lexicalized else "unlexicalised"
            with st.container(width="content", gap="xxsmall"):
                source = f" (the paper's Table {number})" if number else ""
                st.markdown(f"**{DECODER_TITLES[decoder]}, {words}**  \n{MEASURES[measure]}{source}")
                show_table(header, rows)


def _cell(point: Point | None) -> str:
    if point is None:
        return "–"
    return f"{point.value:.1%}" + (
        " ({:.0f}–{:.0f})".format(*(100 * end for end in point.interval)) if point.interval else ""
    )

"""One tree's chance of coming back, for each vector size and rule filter."""

import streamlit as st

from dtk_core.base.csv_export import csv_bytes
from dtk_core.base.memo import SizedCache
from dtk_core.base.settings import Setting
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.settings import FILTER
from dtk_core.experiments.reconstruction.results import round_trip
from dtk_core.experiments.reconstruction.sweeps import Square, chance_map
from dtk_core.render.payloads.player import position_at
from dtk_core.render.plots.reconstruction import chance_squares
from pages.shell import parameters
from pages.shell.links import open_page
from pages.shell.slots import InputSlot
from pages.shell.state import number_param
from pages.views.runs.picking import pick
from pages.widgets import controls
from pages.widgets.grammar_choice import chosen_grammar, grammar_controls, grammar_warnings
from pages.widgets.job_panel import job_panel
from pages.widgets.settings_panel import decoder_choice, more_settings
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import is_dark, show_plot
from pages.work import slow
from pages.work.decoding_runs import check_size

JOB = "tree map"
DIMENSIONS = (128, 256, 512, 1024, 2048, 4096, 8192)
FILTERS = (1.25, 1.5, 2.0, 2.5, 4.0)
SEEDS = number_param(
    "seeds", Setting("seeds", "seeds", 5, 1, 20, "Each seed draws other random vectors, and so other noise.")
)
_SQUARE = InputSlot("square", 0)
_finished = SizedCache(64)


def show() -> None:
    tree = tree_input()
    grammar = chosen_grammar(tree)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        decoder_choice()
        controls.number_box(SEEDS, width=140)
        if panel := controls.panel(f"Grammar: {grammar.title.lower()}", "grammar-panel"):
            with panel:
                grammar_controls(grammar, tree)
        more_settings(parameters.current_setup(), without=["seed"])
    attempt = parameters.current_setup().but(d=DIMENSIONS[-1], p=FILTER.default, seed=0).attempt(tree, grammar.grammar)
    grammar_warnings(grammar, tree, labels_only=not attempt.record.needs_rules)
    check_size(tree.width, DIMENSIONS[-1])
    squares = _finished.get((attempt, SEEDS.get())) or _squares_so_far(attempt, SEEDS.get())
    if squares:
        _show_map(squares, attempt)


def _squares_so_far(attempt: Attempt, seeds: int) -> tuple[Square, ...]:
    def work(job: slow.Job) -> None:
        filters = FILTERS if attempt.heeds("p") else (attempt.settings.p,)
        tree, grammar, setup = attempt.original, attempt.grammar, attempt.setup
        for square in chance_map(tree, grammar, setup, DIMENSIONS, filters, range(seeds), job.progress):
            job.items.append(square)
        _finished.put((attempt, seeds), tuple(job.items), 1)

    job = slow.current_job(JOB)
    if job is None or job.about != (attempt, seeds) or (job.state == "cancelled" and st.button("Start again")):
        job = slow.start(JOB, "Squares", work, about=(attempt, seeds), ends_with_tab=True)
    job_panel(JOB)
    if not job.running:
        return tuple(job.items)
    _growing_map(job)
    return ()


@st.fragment(run_every=1.5)
def _growing_map(job: slow.Job) -> None:
    if squares := tuple(job.items):
        figure = chance_squares(squares, job.about[0].heeds("p"), is_dark(), DIMENSIONS)
        show_plot(figure, "growing-map", config={"staticPlot": True})


def _show_map(squares: tuple[Square, ...], attempt: Attempt) -> None:
    filter_matters = attempt.heeds("p")
    st.caption(
        "Each square counts the seeds with which the tree came back exactly. "
        "Click one to watch it in the player, at the cell that lost the tree if a seed failed."
    )
    figure = chance_squares(squares, filter_matters, is_dark(), DIMENSIONS)
    event = show_plot(
        figure, "chance-map", on_select="rerun", selection_mode="points", config={"displayModeBar": False}
    )
    for point in event.selection.points[:1]:
        _watch(squares[point["point_index"]], attempt)
    titles = {
        at: f"d = {each.d:,}{f', p = {each.p:g}' * filter_matters}: {each.successes} of {len(each.seeds)}"
        for at, each in enumerate(squares)
    }
    rows = [(each.d, each.p, len(each.seeds), each.successes) for each in squares]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = pick(st.selectbox, "Or choose a square", _SQUARE, titles, width=260)
        if st.button("Watch it in the player"):
            _watch(squares[chosen], attempt)
        table = csv_bytes(("d", "p", "seeds", "exact"), rows)
        st.download_button("Map as CSV", table, "map.csv", "text/csv", on_click="ignore", icon=":material/download:")


def _watch(square: Square, attempt: Attempt) -> None:
    settings = {"d": square.d, "p": square.p, "seed": square.telling_seed}
    lost = slow.run(round_trip, attempt.but(**settings), slow.give_way).diagnosis if square.failed_seeds else None
    step = f"{position_at(lost.start, lost.end)}_gold" if lost else ""
    open_page("decode", {**settings, "step": step, "vector": ""}, note="A square from Sweep")

"""One tree's chance of coming back, for each vector size and rule filter."""

from dataclasses import dataclass

import streamlit as st

from dtk_core.base.csv_export import csv_bytes
from dtk_core.base.memo import SizedCache
from dtk_core.base.settings import Setting
from dtk_core.experiments.reconstruction.plan import Setup
from dtk_core.experiments.reconstruction.sweeps import Square, chance_map
from dtk_core.render.plots.reconstruction import chance_squares
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.tree import Tree
from pages.shell import parameters
from pages.shell.links import open_page
from pages.shell.state import number_param
from pages.views.runs.picking import pick
from pages.views.runs.settings import current_setup, more_settings
from pages.widgets import controls
from pages.widgets.grammar_choice import chosen_grammar, grammar_controls, grammar_warnings
from pages.widgets.tree_input import tree_input
from pages.widgets.tree_view import is_dark, show_plot
from pages.work.decoding_runs import check_size
from pages.work.jobs import Job, current_job, job_panel, start_job

JOB = "tree map"
DIMENSIONS = (128, 256, 512, 1024, 2048, 4096, 8192)
FILTERS = (1.25, 1.5, 2.0, 2.5, 4.0)
SEEDS = number_param(
    "seeds", Setting("seeds", "seeds", 5, 1, 20, "Each seed draws other random vectors, and so other noise.")
)
_finished = SizedCache(64)


@dataclass(frozen=True)
class _Request:
    tree: Tree
    grammar: Grammar
    setup: Setup
    seeds: tuple[int, ...]


def show() -> None:
    tree = tree_input()
    grammar = chosen_grammar(tree)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.choice(parameters.DECODER, parameters.DECODER_TITLES)
        controls.number_box(SEEDS, width=140)
        if panel := controls.panel(f"Grammar: {grammar.title.lower()}", "grammar-panel"):
            with panel:
                grammar_controls(grammar, tree)
        more_settings(swept="seed")
    setup = current_setup().but(d=DIMENSIONS[-1], p=parameters.FILTER.default, seed=0)
    grammar_warnings(grammar, tree, labels_only=setup.decoder == "residual")
    check_size(tree.width, DIMENSIONS[-1])
    request = _Request(tree, grammar.grammar, setup, tuple(range(SEEDS.get())))
    squares = _finished.get(request) or _squares_so_far(request)
    if squares:
        _show_map(squares, setup.decoder != "residual")


def _squares_so_far(request: _Request) -> tuple[Square, ...]:
    def work(job: Job) -> None:
        filters = (request.setup.settings.p,) if request.setup.decoder == "residual" else FILTERS
        for square in chance_map(
            request.tree, request.grammar, request.setup, DIMENSIONS, filters, request.seeds, job.progress
        ):
            job.items.append(square)
        _finished.put(request, tuple(job.items), 1)

    job = current_job(JOB)
    if job is None or job.about != request or (job.state == "cancelled" and st.button("Start again")):
        job = start_job(JOB, "Squares", work, about=request)
    job_panel(JOB)
    if not job.running:
        return tuple(job.items)
    _growing_map(job)
    return ()


@st.fragment(run_every=1.5)
def _growing_map(job: Job) -> None:
    if squares := tuple(job.items):
        figure = chance_squares(squares, job.about.setup.decoder != "residual", is_dark(), DIMENSIONS)
        show_plot(figure, "growing-map", config={"staticPlot": True})


def _show_map(squares: tuple[Square, ...], filter_matters: bool) -> None:
    st.caption(
        "Each square counts the seeds with which the tree came back exactly. "
        "Click one to watch it in the player, with a seed that failed if there is one."
    )
    figure = chance_squares(squares, filter_matters, is_dark(), DIMENSIONS)
    event = show_plot(
        figure, "chance-map", on_select="rerun", selection_mode="points", config={"displayModeBar": False}
    )
    for point in event.selection.points[:1]:
        _watch(squares[point["point_index"]])
    titles = {
        at: f"d = {each.d:,}{f', p = {each.p:g}' * filter_matters}: {each.successes} of {len(each.seeds)}"
        for at, each in enumerate(squares)
    }
    rows = [(each.d, each.p, len(each.seeds), each.successes) for each in squares]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = pick(st.selectbox, "Or choose a square", "square", titles, width=260)
        if st.button("Watch it in the player"):
            _watch(squares[chosen])
        table = csv_bytes(("d", "p", "seeds", "exact"), rows)
        st.download_button("Map as CSV", table, "map.csv", "text/csv", on_click="ignore", icon=":material/download:")


def _watch(square: Square) -> None:
    open_page("decode", {"d": square.d, "p": square.p, "seed": square.telling_seed, "step": "", "vector": ""})

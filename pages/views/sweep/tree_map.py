"""One tree's chance of coming back, over any two axes."""

from math import prod
from typing import NamedTuple

import streamlit as st

from dtk_core.base.memo import SizedCache
from dtk_core.base.settings import Setting
from dtk_core.base.tables.csv_export import csv_bytes
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.setup import DEFAULT_SETUP
from dtk_core.experiments.reconstruction.axes import AXES, LENGTH
from dtk_core.experiments.reconstruction.results import round_trip, unfinished_note
from dtk_core.experiments.reconstruction.sweeps import Square, attempt_at, chance_grid
from dtk_core.render.payloads.player import position_at
from dtk_core.render.plots.reconstruction import chance_squares
from dtk_core.scenes.decode.outcome import check_size
from dtk_core.scenes.inputs import setup_values
from dtk_core.scenes.shared.grammar_choice import chosen_grammar, grammar_controls, grammar_warnings, with_own_rules
from dtk_core.scenes.shared.typed_trees import new_tree
from dtk_core.scenes.shared.vocabulary_choice import VocabularyChoice, chosen_vocabulary
from pages.shell import parameters
from pages.shell.slots import InputSlot
from pages.shell.state import number_param
from pages.views.runs.picking import pick
from pages.views.sweep.axes import fixed_sliders, map_axes
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.figures import is_dark, show_plot
from pages.widgets.host import HOST, open_page, tab_inputs
from pages.widgets.job_panel import job_panel
from pages.widgets.shared_inputs import decoder_choice, more_settings, tree_input, vocabulary_input
from pages.work import slow

JOB = "tree map"
SEEDS = number_param(
    "seeds", Setting("seeds", "seeds", 5, 1, 20, "Each seed draws other random vectors, and so other noise.")
)
_SQUARE = InputSlot("square", 0)
_LENGTH_NOTE = " To get each length, the tree is cut short or joined with our sentences. Its rules are in the grammar."
_finished = SizedCache(64)


class _Map(NamedTuple):
    attempt: Attempt
    names: tuple[str, str]
    seeds: int

    @property
    def axes(self) -> dict[str, tuple[float, ...]]:
        """One that makes no difference to this decoder has a single value."""
        heeds, values = self.attempt.heeds, self.attempt.values
        return {name: AXES[name].values if heeds(name) else (values[name],) for name in self.names}


def show() -> None:
    tree = tree_input()
    grammar, setup = chosen_grammar(tab_inputs(), tree), parameters.current_setup()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        decoder_choice()
        names = map_axes()
        controls.number_box(SEEDS, width=125)
        fixed_sliders(names, [setup])
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if panel := controls.panel(f"Grammar: {grammar.title.lower()}", "grammar-panel"):
            with panel:
                show_blocks(grammar_controls(tab_inputs(), grammar, tree))
        more_settings(setup, without=["seed", *names])
        words = VocabularyChoice() if setup.record.needs_words else chosen_vocabulary(tab_inputs())
        if not setup.record.needs_words:
            with st.popover("Vocabulary"):
                vocabulary_input()
        st.caption("Each square counts the seeds with which the tree came back exactly.", width="stretch")
    if words.obstacle:
        st.caption(words.obstacle)
        return
    # What the map varies must not tell two requests for it apart.
    unused = {name: DEFAULT_SETUP.values[name] for name in (*names, "seed") if name != LENGTH}
    chosen = _Map(Attempt.of(setup.but(**unused), tree, grammar.grammar, words.vocabulary), names, SEEDS.get())
    if LENGTH not in names:
        show_blocks(grammar_warnings(grammar, tree, labels_only=not setup.record.needs_rules))
    check_size(int(max(chosen.axes.get(LENGTH, [tree.width]))), chosen.attempt.encoder.d)
    if squares := _finished.get(chosen) or _squares_so_far(chosen):
        _show_map(squares, chosen)


def _squares_so_far(chosen: _Map) -> tuple[Square, ...]:
    def work(job: slow.Job) -> None:
        for square in chance_grid(chosen.attempt, chosen.axes, range(chosen.seeds), job.progress):
            job.items.append(square)
        _finished.put(chosen, tuple(job.items), 1)

    job = slow.current_job(JOB)
    if job is None or job.about != chosen or (job.state == "cancelled" and st.button("Start again")):
        job = slow.start(JOB, "Squares", work, about=chosen, ends_with_tab=True)
    job_panel(JOB)
    if not job.running:
        return tuple(job.items)
    _growing_map(job)
    return ()


@st.fragment(run_every=1.5)
def _growing_map(job: slow.Job) -> None:
    if squares := tuple(job.items):
        show_plot(chance_squares(squares, job.about.axes, is_dark()), "growing-map", config={"staticPlot": True})


def _show_map(squares: tuple[Square, ...], chosen: _Map) -> None:
    figure = chance_squares(squares, chosen.axes, is_dark())
    event = show_plot(
        figure, "chance-map", on_select="rerun", selection_mode="points", config={"displayModeBar": False}
    )
    for point in event.selection.points[:1]:
        _watch(squares[point["point_index"]], chosen)
    hint = "Click a square to watch it on Decode. If a seed failed, you see where the tree was lost."
    st.caption(hint + _LENGTH_NOTE * (LENGTH in chosen.names))
    titles = {at: _title(square, chosen) for at, square in enumerate(squares)}
    unfinished = unfinished_note(len(squares), prod(map(len, chosen.axes.values())), "squares")
    rows = [(*each.place, len(each.seeds), each.successes, unfinished) for each in squares]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        at = pick(st.selectbox, "Or choose a square", _SQUARE, titles, width=290)
        if st.button("Watch it in the player"):
            _watch(squares[at], chosen)
        table = csv_bytes((*chosen.names, "seeds", "exact", "unfinished"), rows)
        st.download_button("Map as CSV", table, "map.csv", "text/csv", on_click="ignore", icon=":material/download:")


def _title(square: Square, chosen: _Map) -> str:
    place = zip(chosen.names, square.place, strict=True)
    values = ", ".join(f"{AXES[name].symbol} = {value:,g}" for name, value in place if chosen.attempt.heeds(name))
    return f"{values}: {square.successes} of {len(square.seeds)}"


def _watch(square: Square, chosen: _Map) -> None:
    attempt = attempt_at(chosen.attempt, dict(zip(chosen.names, square.place, strict=True), seed=square.telling_seed))
    lost = None
    if square.failed_seeds:
        lost = HOST.run(lambda: round_trip(attempt, slow.give_way), not attempt.record.needs_words).diagnosis
    values = setup_values(attempt.setup)
    if LENGTH in chosen.names:
        values |= new_tree(attempt.original) | with_own_rules(tab_inputs())
    step = f"{position_at(lost.start, lost.end)}_gold" if lost else ""
    open_page("decode", {**values, "step": step, "vector": ""})

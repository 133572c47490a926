"""The Tasks page's first tab: how well each method's scores for sentence pairs follow gold scores."""

from typing import Any

import streamlit as st

from dtk_core.base.limits import Limit
from dtk_core.base.wording import counted
from dtk_core.experiments.tasks.methods import similarity_methods
from dtk_core.experiments.tasks.pairs import Pair, PairSet, read_pairs
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.experiments.tasks.similarity import SimilarityResult, run_similarity
from dtk_core.render.plots.tasks import interval_figure, scatter_figure
from dtk_core.scenes.shared.word_space import SpaceChoice, unknown_words_blocks
from pages.shell.safe_text import literal, show_notices, show_table
from pages.shell.state import choice_param, text_param
from pages.views.tasks import own_tables, runs
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.figures import is_dark, show_plot
from pages.work import slow

PAGE_PAIRS = Limit(10_000, "pairs on this page", "`dtk sts` takes more")
_SOURCES = {"pairs": "Everyday pairs", "roles": "Role swaps", "upload": "Upload", "paste": "Paste"}
_BUNDLED = {
    "pairs": ("pairs.tsv", "48 model-labelled pairs, scored from 0 (unrelated) to 5 (the same meaning)."),
    "roles": (
        "roles-held-out.tsv",
        "100 model-labelled pairs that share their words: 1 where the roles are kept, 0 where they are swapped. "
        "No setting was chosen on them.",
    ),
}
_TITLES = {method.name: method.title for method in similarity_methods()}
_FORMAT = "Two columns of sentences, and a column of gold scores if you have one: TSV, CSV or xlsx."
_WORST = 5
SOURCE = choice_param("pairs", tuple(_SOURCES), "pairs", "Sentence pairs")
PASTED = text_param("pairs_text", label="One pair on each line", meaning=_FORMAT)
METHOD = choice_param("pairs_method", tuple(_TITLES), "tuned", "Method to inspect")


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = controls.choice(SOURCE, _SOURCES)
        setup = runs.setup_input()
    if source in _BUNDLED:
        st.caption(_BUNDLED[source][1])
    result: Any
    space = setup.space
    if source in _BUNDLED and setup.space.is_built_in:
        setup.store()
        with st.spinner("Parsing and scoring the pairs"):
            result = _bundled_result(source, setup)
    else:
        data = read_pairs(*runs.bundled(_BUNDLED[source][0])) if source in _BUNDLED else _own_pairs(source)
        words = data and runs.RunWords(f"Score {counted(len(data.pairs), 'pair')}", "Scoring pairs", data.name)

        def work(store: SentenceStore, job: slow.Job) -> SimilarityResult:
            assert data is not None
            return run_similarity(data, similarity_methods(setup.by_name), store, progress=job.progress)

        result, space = runs.background_run("similarity", setup, data, words or None, work)
        if data and result and result.name == data.name:
            show_notices([notice for notice in result.notices if notice not in data.notices])
    if result:
        _show_result(result, space)


@slow.shared(8)
def _bundled_result(source: str, setup: runs.Setup) -> SimilarityResult:
    data = read_pairs(*runs.bundled(_BUNDLED[source][0]))
    return run_similarity(data, similarity_methods(setup.by_name), setup.loaded_store(), progress=slow.give_way)


def _own_pairs(source: str) -> PairSet | None:
    if source == "upload":
        upload = own_tables.upload_input("pairs-upload", "A table of sentence pairs", _FORMAT)
    else:
        example = "The dog bit the man.; The man was bitten by the dog.; 5"
        text = controls.text_box(PASTED, lines=True, placeholder=example, max_chars=1_000_000)
        upload = own_tables.Upload("pasted text", text.encode(errors="replace")) if text.strip() else None
    if upload is None:
        st.caption(_FORMAT)
        return None
    data = own_tables.read_asking(source, upload, read_pairs)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        own_tables.header_choice(source)
        if data:
            first = data.pairs[0]
            gold = "no gold score" if first.gold is None else f"gold {first.gold:g}"
            st.caption(literal(f"The first pair reads: {first.first[:100]} | {first.second[:100]} | {gold}"))
    if data:
        PAGE_PAIRS.check(len(data.pairs), data.name)
        show_notices(data.notices)
    return data


def _show_result(result: SimilarityResult, space: SpaceChoice) -> None:
    correlated = any(estimate.value is not None for estimate in result.pearson.values())
    if correlated:
        _show_correlations(result)
    else:
        st.info("A correlation needs at least three pairs with gold scores that differ. Each pair's scores are below.")
    show_blocks(unknown_words_blocks(result.unknown))
    runs.explain_methods(result.methods, result.made_with)
    name = controls.choice(METHOD, _TITLES, "menu", width=260)
    method = next(method for method in result.methods if method.name == name)
    runs.show_made_with(method, result.made_with)
    inspected = runs.Inspected(method, space)
    if correlated:
        _show_disagreements(result, inspected)
    with st.expander(f"The scores of {counted(len(result.pairs), 'pair')}", expanded=not correlated):
        _show_all_pairs(result, inspected)
    with st.container(horizontal=True):
        runs.export_button("Scores as CSV", "similarity-scores.csv", result.pair_table)
        if correlated:
            runs.export_button("Correlations as CSV", "similarity-correlations.csv", result.summary_table)


def _show_correlations(result: SimilarityResult) -> None:
    table, plot = st.columns([2, 3], gap="medium")
    with table:
        rows = [
            # On a phone a cell may wrap, but not inside its interval.
            (one.title, *(str(found[one.name]).replace(", ", ",\xa0") for found in (result.pearson, result.spearman)))
            for one in result.methods
        ]
        show_table(("Method", "Pearson", "Spearman"), rows)
    with plot:
        figure = interval_figure(result.methods, result.pearson, "Pearson correlation with gold", is_dark())
        show_plot(figure, "correlations", 410)
    st.caption(
        f"Agreement with the gold scores of {len(result.graded):,} pairs: 1 is perfect and 0 is none. Pearson compares "
        "the scores, and Spearman their ranks. The bars and the figures in [ ] are 95% intervals. "
        "An ablation is a kernel with one part left out, which shows what that part adds."
    )


def _show_disagreements(result: SimilarityResult, inspected: runs.Inspected) -> None:
    method = inspected.method
    worst = result.disagreements(method.name)[:_WORST]
    plot, listing = st.columns(2, gap="medium")
    with plot:
        figure = scatter_figure(result, method, [one.place for one in worst], is_dark())
        event = show_plot(figure, f"scatter-{result.name}", 400, on_select="rerun", selection_mode="points")
        clicked = [point.get("customdata") for point in event.selection.points]
        if clicked and isinstance(clicked[0], int) and clicked[0] < len(result.pairs):
            _show_pair(result, clicked[0], inspected, "clicked")
        else:
            st.caption("Click a point to see its pair.")
    with listing:
        st.markdown("**Worst disagreements**")
        for rank, (place, predicted, error) in enumerate(worst, 1):
            verdict = f"{predicted:.1f} on the gold scale: too {'high' if error > 0 else 'low'}"
            _show_pair(result, place, inspected, f"worst-{rank}", f"{rank}. ", verdict)


def _show_pair(
    result: SimilarityResult, place: int, inspected: runs.Inspected, key: str, rank: str = "", verdict: str = ""
) -> None:
    method = inspected.method
    pair: Pair = result.pairs[place]
    facts = [f"Score {result.scores[method.name][place]:.2f}" + (f", or {verdict}" if verdict else "")]
    facts += [] if pair.gold is None else [f"Gold {pair.gold:g}"]
    if method.name == "tuned-roles" and (swap := result.swaps.get(place)):
        facts.append(f"Swap found: {swap}")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.text(f"{rank}{pair.first}\n{pair.second}")
            st.caption(literal(". ".join(facts) + "."))
        runs.compare_button(pair.first, pair.second, inspected, f"compare-{key}")


def _show_all_pairs(result: SimilarityResult, inspected: runs.Inspected) -> None:
    columns: dict[str, object] = {
        "First sentence": [pair.first for pair in result.pairs],
        "Second sentence": [pair.second for pair in result.pairs],
    }
    if result.graded:
        columns["Gold"] = [pair.gold for pair in result.pairs]
    columns |= {one.title: result.scores[one.name].round(3) for one in result.methods}
    event = st.dataframe(columns, key=f"all-{result.name}", on_select="rerun", selection_mode="single-row")
    chosen = [place for place in event.selection.rows if place < len(result.pairs)]
    st.caption("Tick a row to open that pair.")
    _show_pair(result, chosen[0] if chosen else 0, inspected, "chosen")

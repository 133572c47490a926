"""The Decode page's verdict, and its closer looks at a result."""

import streamlit as st

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.render.scenes.blocks import Verdict
from dtk_core.render.scenes.decoding import marks_of, share_text, summary, verdict
from dtk_core.render.trees.comparison import compare
from dtk_core.trees.scoring.scores import score_brackets
from pages.shell import parameters
from pages.shell.parameters import DECODER_TITLES
from pages.shell.safe_text import show_table
from pages.shell.state import flag_param, text_param
from pages.widgets import controls
from pages.widgets.tree_view import show_comparison, show_pieces, show_tree
from pages.work.decoding_runs import Outcome, outcome

CANDIDATE = text_param("candidate", "1", "Show candidate")
EVERY_NOISE = flag_param("every_noise", False, "Try a range of noise levels", "Decodes the vector again at each level.")
_NOISE_LEVELS = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


def show_verdict(done: Outcome) -> None:
    st.html(verdict(done).html)


def show_candidates(attempt: Attempt, done: Outcome) -> None:
    candidates = done.result.candidates
    if not candidates:
        st.caption("The last cell holds no complete tree, so there is nothing to rank.")
        show_pieces(done.result.pieces, "candidate-pieces")
        return
    st.caption(f"The trees over the whole sentence, {_ranking(attempt)}. The first is the answer.")
    header = ["Rank", "Root", "Score in the chart", "Dot product with the vector", "Distance to the vector"]
    rows = [
        [rank, one.tree.label, f"{one.chart_score:.3g}", f"{one.dot:.4g}", share_text(one.distance)]
        for rank, one in enumerate(candidates, 1)
    ]
    if done.expected:
        header.append("Against the original")
        for row, one in zip(rows, candidates, strict=True):
            score = score_brackets(done.expected, one.tree)
            row.append("✓ exact" if score.exact else f"✗ F1 {score.f1:.0%}")
    show_table(header, rows)
    ranks = [str(rank) for rank in range(1, len(candidates) + 1)]
    rank = CANDIDATE.get() if CANDIDATE.get() in ranks else ranks[0]
    if len(ranks) > 1:
        st.segmented_control(options=ranks, default=rank, required=True, **controls.bound(CANDIDATE, lambda text: rank))
    show_comparison(done.expected, candidates[int(rank) - 1].tree, "candidate")


def show_all_decoders(attempt: Attempt) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        controls.slider(parameters.SETUP["noise"], key="noise-of-all", width=360)
        every_noise = controls.toggle(EVERY_NOISE)
    if every_noise:
        _show_noise_table(attempt)
    # Long sentences need the page's whole width to stay legible.
    across = 3 if len(attempt.words) <= 7 else 2 if len(attempt.words) <= 16 else 1
    decoders = [name for name in RECORDS if attempt.words or not RECORDS[name].needs_words]
    places = [place for _ in range(0, len(decoders), across) for place in st.columns(across, border=True)]
    for place, decoder in zip(places, decoders, strict=False):
        with place:
            done = outcome(attempt.but(decoder=decoder))
            title = f"<strong>{DECODER_TITLES[decoder]}</strong>"
            st.html(f'<p class="dtk-verdict">{title}</p>' + Verdict(marks_of(done)).html)
            if tree := done.result.tree:
                marks = compare(done.expected if done.expected and done.expected.width == tree.width else tree, tree)
                show_tree(tree, f"decoder-{list(RECORDS).index(decoder)}", marks.reconstructed)
                if done.score and not done.exact:
                    st.caption(f"F1 {done.score.f1:.0%}. Marks: {marks.legend}")
            else:
                show_pieces(done.result.pieces, f"decoder-{list(RECORDS).index(decoder)}-pieces")
                st.caption(summary(done))


def _show_noise_table(attempt: Attempt) -> None:
    with st.spinner("Decoding at each level"):
        rows = [
            [title, *(_brief(outcome(attempt.but(decoder=decoder, noise=level))) for level in _NOISE_LEVELS)]
            for decoder, title in DECODER_TITLES.items()
            if attempt.words or not RECORDS[decoder].needs_words
        ]
    show_table(["Noise", *(f"{level:g}" for level in _NOISE_LEVELS)], rows)
    st.caption("Noise is a share of the vector's own length. No tree can be verified against a noisy vector.")


def _brief(done: Outcome) -> str:
    if done.result.distance is None:
        return "✗ not parsed"
    if done.score is None:
        return f"{share_text(done.result.distance)} away"
    return "✓ exact" if done.exact else f"✗ F1 {done.score.f1:.0%}"


def _ranking(attempt: Attempt) -> str:
    if attempt.heeds("rerank") and not attempt.settings.rerank:
        return "in the chart's order"
    if attempt.heeds("as_printed") and attempt.settings.as_printed:
        return "each encoded again and ranked by its dot product with the vector, as the paper prints it"
    return "each encoded again and ranked by its distance to the vector"

"""The Decode page's verdict, and its closer looks at a result."""

from html import escape

import streamlit as st

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.result import DecodeResult
from dtk_core.render.trees.comparison import compare
from dtk_core.trees.scores import score_brackets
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
    st.html(f'<p class="dtk-verdict" role="status">{_marks(done)}<span>{escape(_summary(done))}</span></p>')


def show_candidates(attempt: Attempt, done: Outcome) -> None:
    candidates = done.result.candidates
    if not candidates:
        st.caption("The last cell holds no complete tree, so there is nothing to rank.")
        show_pieces(done.result.pieces, "candidate-pieces")
        return
    st.caption(f"The trees over the whole sentence, {_ranking(attempt)}. The first is the answer.")
    header = ["Rank", "Root", "Score in the chart", "Dot product with the vector", "Distance to the vector"]
    rows = [
        [rank, one.tree.label, f"{one.chart_score:.3g}", f"{one.dot:.4g}", _share(one.distance)]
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
    across = 4 if len(attempt.words) <= 7 else 2 if len(attempt.words) <= 16 else 1
    places = [place for _ in range(0, len(DECODERS), across) for place in st.columns(across, border=True)]
    for place, decoder in zip(places, DECODERS, strict=False):
        with place:
            done = outcome(attempt.but(decoder=decoder))
            title = f"<strong>{DECODER_TITLES[decoder]}</strong>"
            st.html(f'<p class="dtk-verdict">{title}</p><p class="dtk-verdict">{_marks(done)}</p>')
            if tree := done.result.tree:
                marks = compare(done.expected or tree, tree)
                show_tree(tree, f"decoder-{DECODERS.index(decoder)}", marks.reconstructed)
                if done.score and not done.exact:
                    st.caption(f"F1 {done.score.f1:.0%}. Marks: {marks.legend}")
            else:
                show_pieces(done.result.pieces, f"decoder-{DECODERS.index(decoder)}-pieces")
                st.caption(_summary(done))


def _show_noise_table(attempt: Attempt) -> None:
    with st.spinner("Decoding at each level"):
        rows = [
            [title, *(_brief(outcome(attempt.but(decoder=decoder, noise=level))) for level in _NOISE_LEVELS)]
            for decoder, title in DECODER_TITLES.items()
        ]
    show_table(["Noise", *(f"{level:g}" for level in _NOISE_LEVELS)], rows)
    st.caption("Noise is a share of the vector's own length. No tree can be verified against a noisy vector.")


def _brief(done: Outcome) -> str:
    if done.result.distance is None:
        return "✗ not parsed"
    if done.score is None:
        return f"{_share(done.result.distance)} away"
    return "✓ exact" if done.exact else f"✗ F1 {done.score.f1:.0%}"


def _marks(done: Outcome) -> str:
    result, marks = done.result, []
    if result.tree is None:
        marks.append(("bad", "✗ Not parsed", result.verdict))
    else:
        if done.expected:
            exactness = ("good", "✓ Exact") if done.exact else ("bad", "✗ Not exact")
            marks.append((*exactness, "Compared with the original, which the decoder never saw."))
        tone = "plain" if done.expected else "good" if result.verified else "bad"
        marks.append((tone, _verification(result), result.verdict))
    return "".join(f'<span class="dtk-mark {tone}" title="{escape(why)}">{text}</span>' for tone, text, why in marks)


def _verification(result: DecodeResult) -> str:
    return f"{'✓ Verified' if result.verified else 'Not verified'} · distance {_share(result.distance or 0.0)}"


def _summary(done: Outcome) -> str:
    result, score = done.result, done.score
    if result.tree is None:
        return result.verdict.removeprefix("Not parsed: ").capitalize()
    if done.exact and result.verified:
        return f"The whole tree came back from {done.encoded.d:,} numbers, and encodes to the same vector again."
    if score is None or done.exact:
        return result.verdict
    if score.f1 == 1:
        return "Every bracket is right, but a tag or the order of stacked labels is not."
    return (
        f"{score.matched_brackets} of {score.gold_brackets} brackets came back: "
        f"precision {score.precision:.0%}, recall {score.recall:.0%}, F1 {score.f1:.0%}."
    )


def _ranking(attempt: Attempt) -> str:
    if attempt.heeds("rerank") and not attempt.settings.rerank:
        return "in the chart's order"
    if attempt.heeds("as_printed") and attempt.settings.as_printed:
        return "each encoded again and ranked by its dot product with the vector, as the paper prints it"
    return "each encoded again and ranked by its distance to the vector"


def _share(distance: float) -> str:
    if distance >= 10:
        return "over 1,000%"
    return f"{distance:.0%}" if distance >= 0.1 or distance < 1e-5 else f"{100 * distance:.2g}%"

"""Closer looks at a result: the final candidates, and all decoders side by side."""

from collections.abc import Iterator, Sequence

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.settings import PCFG_WORDS
from dtk_core.render.trees.comparison import compare
from dtk_core.scenes.blocks import Block, Busy, Columns, Html, Table, Verdict, caption, row, tree_picture
from dtk_core.scenes.decode.outcome import Outcome, marks_of, outcome, share_text, summary
from dtk_core.scenes.host import Host
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.trees import comparison_blocks, pieces_blocks
from dtk_core.trees.scoring.scores import score_brackets

_NOISE_LEVELS = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


def candidates_blocks(inputs: Inputs, attempt: Attempt, done: Outcome) -> Iterator[Block]:
    candidates = done.result.candidates
    if not candidates:
        yield caption("The last cell holds no complete tree, so there is nothing to rank.")
        yield from pieces_blocks(done.result.pieces, "candidate-pieces")
        return
    yield caption(f"The trees over the whole sentence, {_ranking(attempt)}. The first is the answer.")
    header = ["Rank", "Root", "Score in the chart", "Dot product with the vector", "Distance to the vector"]
    rows = [
        [rank, one.tree.label, f"{one.chart_score:.3g}", f"{one.dot:.4g}", share_text(one.distance)]
        for rank, one in enumerate(candidates, 1)
    ]
    if attempt.record.needs_counts:
        header[2:4] = "Score", "Log probability"
        for cells, one in zip(rows, candidates, strict=True):
            cells[3] = f"{one.log_probability:.4g}".replace("-inf", "not in the grammar")
    if done.expected:
        header.append("Against the gold tree")
        for cells, one in zip(rows, candidates, strict=True):
            score = score_brackets(done.expected, one.tree)
            cells.append("✓ exact" if score.exact else f"✗ F1 {score.f1:.0%}")
    yield Table(header, rows)
    ranks = {str(rank): str(rank) for rank in range(1, len(candidates) + 1)}
    shown = ranks.get(inputs["candidate"], "1")
    if len(ranks) > 1:
        yield inputs.control("candidate", "segments", value=shown, options=ranks)
    yield from comparison_blocks(done.expected, candidates[int(shown) - 1].tree, "candidate")


def all_decoders_blocks(inputs: Inputs, attempt: Attempt) -> Iterator[Block]:
    yield row(inputs.control("noise", key="noise-of-all", width=360), inputs.control("every_noise"), gap="large")
    decoders = [name for name, record in RECORDS.items() if attempt.words or not record.needs_words]
    decoders = [name for name in decoders if len(attempt.words) <= PCFG_WORDS.most or not RECORDS[name].needs_counts]
    if inputs["every_noise"]:
        yield Busy("Decoding at each level", lambda: _noise_table(inputs.host, attempt, decoders))
    # Long sentences need the page's whole width to stay legible.
    across = 3 if len(attempt.words) <= 7 else 2 if len(attempt.words) <= 16 else 1
    panels = [_decoder(inputs.host, attempt.but(decoder=name), f"decoder-{n}") for n, name in enumerate(decoders)]
    for first in range(0, len(panels), across):
        yield Columns([1] * across, panels[first : first + across], "small", border=True)


def _decoder(host: Host, attempt: Attempt, key: str) -> Iterator[Block]:
    done = outcome(host, attempt)
    yield Html(f'<p class="dtk-verdict"><strong>{attempt.record.title}</strong></p>' + Verdict(marks_of(done)).html)
    if tree := done.result.tree:
        marks = compare(done.expected if done.expected and done.expected.width == tree.width else tree, tree)
        yield tree_picture(tree, key, marks.reconstructed)
        if done.score and not done.exact:
            yield caption(f"F1 {done.score.f1:.0%}. Marks: {marks.legend}")
    else:
        yield from pieces_blocks(done.result.pieces, f"{key}-pieces")
        yield caption(summary(done))


def _noise_table(host: Host, attempt: Attempt, decoders: Sequence[str]) -> Iterator[Block]:
    rows = [
        [RECORDS[name].title, *(_brief(outcome(host, attempt.but(decoder=name, noise=at))) for at in _NOISE_LEVELS)]
        for name in decoders
    ]
    yield Table(["Noise", *(f"{level:g}" for level in _NOISE_LEVELS)], rows)
    yield caption("Noise is a share of the vector's own length. No tree can be verified against a noisy vector.")


def _brief(done: Outcome) -> str:
    if done.result.distance is None:
        return "✗ not parsed"
    if done.score is None:
        return f"{share_text(done.result.distance)} away"
    return "✓ exact" if done.exact else f"✗ F1 {done.score.f1:.0%}"


def _ranking(attempt: Attempt) -> str:
    if attempt.record.needs_counts:
        return "ranked by a score: the log probability, plus trust times how well the tree fits the vector"
    if attempt.heeds("rerank") and not attempt.settings.rerank:
        return "in the chart's order"
    if attempt.heeds("as_printed") and attempt.settings.as_printed:
        return "each encoded again and ranked by its dot product with the vector, as the paper prints it"
    return "each encoded again and ranked by its distance to the vector"

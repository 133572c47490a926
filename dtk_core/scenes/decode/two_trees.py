"""Two trees in one vector, added or blended."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.mixing import Blended, blends, mixed
from dtk_core.encoding.settings import BLEND
from dtk_core.scenes.blocks import Block, Busy, Table, Text, caption, row
from dtk_core.scenes.decode.outcome import Outcome, check_size, decoded, share_text, verdict
from dtk_core.scenes.host import Host, kept
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.trees import comparison_blocks
from dtk_core.trees.tree import Tree

_BLEND_BUDGET = 0.15
"""No tree reproduces a blend, so a search would spend all it is given, at every stop."""
_READINGS = {0: "the first tree", 1: "the second tree", None: "neither tree"}


def two_trees_blocks(inputs: Inputs, attempt: Attempt) -> Iterator[Block]:
    other, is_sum = TreeInput(inputs, "_b"), inputs["mix"] == "sum"
    yield other.block("A second sentence or tree, or another reading of the first")
    share = [] if is_sum else [inputs.control("blend", width=420)]
    yield row(inputs.control("mix"), *share, align="bottom", gap="large")
    check_size(len(attempt.words) + other.tree.width, attempt.encoder.d)
    if is_sum:
        yield from _sum_blocks(inputs.host, attempt, other.tree)
    else:
        yield Busy("Decoding", lambda: _blend_blocks(inputs.host, attempt, other.tree, inputs["blend"]))


def _sum_blocks(host: Host, attempt: Attempt, other: Tree) -> Iterator[Block]:
    # The paper's decoders look for one tree, and would find the same reading of a sentence twice.
    attempt = attempt.but(decoder="residual") if attempt.record.needs_rules else attempt
    done = _sum(host, attempt, other)
    yield verdict(done)
    told = ", and both sentences' words in a row" * attempt.record.needs_words
    yield caption(
        f"The {attempt.decoder} decoder gets the two vectors added up{told}. It is not told that there are two."
    )
    yield from comparison_blocks(None, done.result.tree, "sum", done.result.pieces, len(done.result.trees) > 1)


def _blend_blocks(host: Host, attempt: Attempt, other: Tree, chosen: float) -> Iterator[Block]:
    is_quick = _has_words(attempt, other)
    shares = tuple(sorted({*BLEND.steps, chosen})) if is_quick else (chosen,)
    stops = _blends(host, attempt.but(budget=min(attempt.settings.budget, _BLEND_BUDGET)), other, shares)
    shown = stops[shares.index(chosen)]
    outcome = f"**At {shown.share:g}, the {shown.result.decoder} decoder gives {_READINGS[shown.reading]}.**"
    if is_quick:
        yield Text(f"{outcome} Over the whole range: {_ranges(stops)}.")
        gaps = ("–" if (gap := stop.result.distance) is None else share_text(gap) for stop in stops)
        winners = ({0: "first", 1: "second", None: "–"}[stop.reading] for stop in stops)
        yield Table(["Blend", *(f"{share:g}" for share in shares)], [["Comes back", *winners], ["Distance", *gaps]])
    else:
        yield Text(
            outcome + " The two sentences differ, so the decoder is told no words." * (other.words != attempt.words)
        )
    yield from comparison_blocks(None, shown.result.tree, "blend", shown.result.pieces, len(shown.result.trees) > 1)


def _ranges(stops: Sequence[Blended]) -> str:
    ranges = []
    for reading, run in groupby(stops, lambda stop: stop.reading):
        first, *more = (f"{stop.share:g}" for stop in run)
        ranges.append(f"{_READINGS[reading]} " + (f"from {first} to {more[-1]}" if more else f"at {first}"))
    return ", ".join(ranges)


@kept(32)
def _sum(host: Host, attempt: Attempt, other: Tree) -> Outcome:
    return host.run(lambda: decoded(mixed(attempt, other), False, host.give_way), not attempt.record.needs_words)


@kept(32)
def _blends(host: Host, attempt: Attempt, other: Tree, shares: tuple[float, ...]) -> list[Blended]:
    return host.run(lambda: blends(attempt, other, shares, host.give_way), not _has_words(attempt, other))


def _has_words(attempt: Attempt, other: Tree) -> bool:
    """Whether the decoder of a blend is given any."""
    return attempt.record.needs_words and other.words == attempt.words

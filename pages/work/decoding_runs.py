"""Encoding and decoding for a page: cached, bounded, and in the visitor's turn."""

from dataclasses import dataclass, replace

from dtk_core.base.errors import LimitError
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.result import DecodeResult
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.settings import DIMENSION
from dtk_core.render.payloads.player import PLAYER_WORDS, player_payload
from dtk_core.trees.scores import Score, score_brackets
from dtk_core.trees.tree import Tree
from pages.work import slow

WORDS_TIMES_DIMENSION = 2**22
"""A chart's memory grows with both: this allows 64 words at d = 65,536, and any sentence at 8,192."""


@dataclass(frozen=True)
class Outcome:
    encoded: EncodedTree
    result: DecodeResult
    expected: Tree | None
    """What a perfect decoder of this kind returns: for `cyk`, the binarised tree."""
    score: Score | None
    payload: str | None = None
    """The trace as the player reads it. Unlike the trace itself, it is small to keep and quick to send."""

    @property
    def exact(self) -> bool:
        return self.expected is not None and self.result.tree == self.expected

    @property
    def failed(self) -> bool:
        return self.expected is not None and not self.exact


@slow.shared(128)
def traced_outcome(attempt: Attempt) -> Outcome:
    """With a payload for the player, where the sentence is short enough for one."""
    return slow.run_anywhere(_decoded, attempt, trace=len(attempt.words) <= PLAYER_WORDS.most)


@slow.shared(256)
def outcome(attempt: Attempt) -> Outcome:
    return slow.run_anywhere(_decoded, attempt, trace=False)


def _decoded(attempt: Attempt, trace: bool) -> Outcome:
    check_size(len(attempt.words), attempt.encoder.d)
    result = attempt.run(trace=trace, in_full=attempt.gold_cells, progress=slow.give_way)
    payload = player_payload(result, attempt.encoded, attempt.settings, attempt.gold) if trace else None
    expected = attempt.expected if attempt.gold else None
    score = score_brackets(expected, result.tree) if expected else None
    return Outcome(attempt.encoded, replace(result, trace=None), expected, score, payload)


def largest_dimension(words: int) -> int:
    return min(WORDS_TIMES_DIMENSION // words, DIMENSION.high)


def check_size(words: int, d: int) -> None:
    if d > largest_dimension(words):
        raise LimitError(
            f"for {words} words, the app decodes up to a vector size (d) of {largest_dimension(words):,}; "
            "lower d, or use the `dtk decode` command"
        )

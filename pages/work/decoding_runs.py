"""Encoding and decoding for a page: cached, bounded, and in the visitor's turn."""

from collections.abc import Callable

from dtk_core.base.errors import LimitError
from dtk_core.decoding.attempt import Attempt
from dtk_core.encoding.settings import DIMENSION
from dtk_core.render.payloads.player import PLAYER_WORDS
from dtk_core.render.scenes.decoding import Outcome, decoded
from pages.work import slow

WORDS_TIMES_DIMENSION = 2**22
"""A chart's memory grows with both: this allows 64 words at d = 65,536, and any sentence at 8,192."""


@slow.shared(128)
def traced_outcome(attempt: Attempt) -> Outcome:
    """With a payload for the player, where the sentence is short enough for one."""
    return _run(attempt, trace=len(attempt.words) <= PLAYER_WORDS.most or not attempt.record.needs_words)


@slow.shared(256)
def outcome(attempt: Attempt) -> Outcome:
    return _run(attempt, trace=False)


def _run(attempt: Attempt, trace: bool) -> Outcome:
    return (slow.run_anywhere if attempt.record.needs_words else slow.run_large)(_decoded, attempt, trace)


def run_search(has_words: bool, work: Callable[[], slow.Result]) -> slow.Result:
    """For other work that decodes. A search that is given no words is large."""
    return (slow.run if has_words else slow.run_large)(work)


def _decoded(attempt: Attempt, trace: bool) -> Outcome:
    check_size(len(attempt.words), attempt.encoder.d)
    return decoded(attempt, trace, slow.give_way)


def largest_dimension(words: int) -> int:
    return min(WORDS_TIMES_DIMENSION // max(words, 1), DIMENSION.high)


def check_size(words: int, d: int) -> None:
    if d > largest_dimension(words):
        raise LimitError(
            f"for {words} words, the app decodes up to a vector size (d) of {largest_dimension(words):,}; "
            "lower d, or use the `dtk decode` command"
        )

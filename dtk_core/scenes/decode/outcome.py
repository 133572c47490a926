"""A decoding as it is shown: its verdict, and its trace for the player."""

from dataclasses import dataclass, replace
from functools import partial

from dtk_core.base.errors import LimitError
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.base.wording import counted
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.vocabulary import GAP
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.settings import BITS, DIMENSION
from dtk_core.render.payloads.player import PLAYER_WORDS, player_payload
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.scenes.blocks import Mark, Verdict
from dtk_core.scenes.host import Host, kept
from dtk_core.trees.scoring.scores import Score, score_brackets
from dtk_core.trees.tree import Tree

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
    """The trace as the player or the wordless view reads it. Unlike the trace, it is small and quick to send."""

    @property
    def exact(self) -> bool:
        return self.expected is not None and self.result.tree == self.expected

    @property
    def failed(self) -> bool:
        return self.expected is not None and not self.exact


@kept(128)
def traced_outcome(host: Host, attempt: Attempt, guesses: tuple[str, ...]) -> Outcome:
    """With a payload for the player, where the sentence is short enough for one."""
    return _run(host, attempt, len(attempt.words) <= PLAYER_WORDS.most or not attempt.record.needs_words, guesses)


@kept(256)
def outcome(host: Host, attempt: Attempt) -> Outcome:
    return _run(host, attempt, trace=False)


def _run(host: Host, attempt: Attempt, trace: bool, guesses: tuple[str, ...] = ()) -> Outcome:
    check_size(len(attempt.words), attempt.encoder.d)
    return host.run(
        partial(decoded, attempt, trace, host.give_way, guesses), not attempt.record.needs_words, pickles=True
    )


def largest_dimension(words: int) -> int:
    return min(WORDS_TIMES_DIMENSION // max(words, 1), DIMENSION.high)


def check_size(words: int, d: int) -> None:
    if d > largest_dimension(words):
        raise LimitError(
            f"for {words} words, the app decodes up to a vector size (d) of {largest_dimension(words):,}; "
            "lower d, or use the `dtk decode` command"
        )


def decoded(
    attempt: Attempt, trace: bool, progress: Progress = ignore_progress, guesses: tuple[str, ...] = ()
) -> Outcome:
    result = attempt.run(trace=trace, in_full=attempt.gold_cells, progress=progress, guesses=guesses)
    if result.is_noise and not attempt.given:
        result = replace(result, verdict=f"{result.verdict.partition(': ')[0]}: {_cause_of_noise(attempt)}")
    payload = None
    if trace and attempt.record.needs_words:
        payload = player_payload(result, attempt.encoded, attempt.settings, attempt.gold)
    elif trace:
        payload = wordless_payload(result, attempt.encoded.d)
    expected = attempt.expected if attempt.gold else None
    score = score_brackets(expected, result.tree) if expected else None
    return Outcome(attempt.encoded, replace(result, trace=None, steps=()), expected, score, payload)


def _cause_of_noise(attempt: Attempt) -> str:
    """The page has just made this vector, so its seed and its encoder are not in doubt."""
    others = {
        ", or the vector is too damaged": bool(attempt.noise or attempt.dropped) or attempt.bits < BITS.default,
        ", or the vocabulary lacks its words": bool(attempt.missing_words),
    }
    too_few = f"Most likely {attempt.encoder.d:,} numbers are too few for its tree"
    return f"nothing in this vector stands above the noise. {too_few}{''.join(filter(others.get, others))}."


def verdict(done: Outcome) -> Verdict:
    return Verdict(marks_of(done), summary(done))


def marks_of(done: Outcome) -> list[Mark]:
    result, marks = done.result, []
    if not result.trees:
        marks.append(("bad", "✗ Not parsed", result.verdict))
    else:
        if done.expected:
            exactness = ("good", "✓ Exact") if done.exact else ("bad", "✗ Not exact")
            marks.append((*exactness, "Compared with the gold tree, which the decoder never saw."))
        tone = "plain" if done.expected else "good" if result.verified else "bad"
        marks.append((tone, _verification(result), result.verdict))
    if result.scale != 1:
        marks.append(("plain", f"Scale {result.scale:.3g}", "The vector as a multiple of what the encoder would make."))
    return [Mark(*mark) for mark in marks]


def _verification(result: DecodeResult) -> str:
    return f"{'✓ Verified' if result.verified else 'Not verified'} · distance {share_text(result.distance or 0.0)}"


def summary(done: Outcome) -> str:
    result, score = done.result, done.score
    if result.tree is None or result.is_noise or GAP in result.tree.words:
        cause = result.verdict.partition(": ")[2]
        return cause[0].upper() + cause[1:]
    if done.expected and result.tree.words != done.expected.words:
        return "Some words are missing, wrong or out of order."
    if done.exact and result.verified:
        if not RECORDS[result.decoder].needs_words:
            return f"The words, their order and the tree came back from {done.encoded.d:,} numbers."
        return f"The whole tree came back from {done.encoded.d:,} numbers, and encodes to the same vector again."
    if score is None or done.exact:
        return result.verdict
    if score.f1 == 1:
        return "Every bracket is right, but a tag or the order of stacked labels is not."
    wrong = score.found_brackets - score.matched_brackets
    extra = f", plus {counted(wrong, 'wrong one')}" * bool(wrong)
    return (
        f"{score.matched_brackets} of {counted(score.gold_brackets, 'bracket')} came back{extra}: "
        f"precision {score.precision:.0%}, recall {score.recall:.0%}, F1 {score.f1:.0%}."
    )


def share_text(distance: float) -> str:
    if distance >= 10:
        return "over 1,000%"
    return f"{distance:.0%}" if distance >= 0.1 or distance < 1e-5 else f"{100 * distance:.2g}%"

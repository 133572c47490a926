"""Encoding and decoding for a page: cached, bounded, and in the visitor's turn."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from dtk_core.base.errors import LimitError
from dtk_core.base.progress import Progress
from dtk_core.decoding.decode import decode
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.settings import DIMENSION
from dtk_core.render.payloads.player import PLAYER_WORDS, player_payload
from dtk_core.trees.binarizing import binarize
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.scores import Score, score_brackets
from dtk_core.trees.tree import Tree
from pages.work.caches import shared_cache
from pages.work.fairness import give_way, is_crowded
from pages.work.helper_processes import run_on_helper

WORDS_TIMES_DIMENSION = 2**22
"""A chart's memory grows with both: this allows 64 words at d = 65,536, and any sentence at 8,192."""


@dataclass(frozen=True)
class Request:
    """Everything that decides a decoding. `source` is a tree to encode first, or a vector that came without one."""

    source: Tree | EncodedTree
    encoder: Encoder
    decoder: str
    grammar: Grammar
    settings: SearchSettings
    noise: float = 0.0

    @property
    def gold(self) -> Tree | None:
        return self.source if isinstance(self.source, Tree) else None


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


@shared_cache(128)
def traced_outcome(request: Request) -> Outcome:
    """With a payload for the player, where the sentence is short enough for one."""
    return _run_somewhere(request, trace=len(request.source.words) <= PLAYER_WORDS.most)


@shared_cache(256)
def outcome(request: Request) -> Outcome:
    return _run_somewhere(request, trace=False)


def _run_somewhere(request: Request, trace: bool) -> Outcome:
    check_size(len(request.source.words), request.encoder.d)
    if is_crowded():
        # A helper has the built-in rules already, and thousands of rules are slow to send.
        builtin, rules = builtin_grammar().rules, request.grammar.rules
        has_builtin = builtin <= rules
        lighter = replace(request, grammar=Grammar(rules - builtin)) if has_builtin else request
        if done := run_on_helper(partial(_run_as_helper, lighter, has_builtin, trace)):
            return done
    return _run(request, trace, give_way)


def _run_as_helper(request: Request, add_builtin: bool, trace: bool, progress: Progress) -> Outcome:
    return _run(replace(request, grammar=_known_grammar(request.grammar, add_builtin)), trace, progress)


@lru_cache(48)
def _known_grammar(grammar: Grammar, add_builtin: bool) -> Grammar:
    """The same object each time, with what it has worked out about its rules."""
    return builtin_grammar() | grammar if add_builtin else grammar


def _run(request: Request, trace: bool, progress: Progress) -> Outcome:
    source, gold = request.source, request.gold
    encoded = (
        request.encoder.encode(source, RECORDS[request.decoder].needs_binary) if isinstance(source, Tree) else source
    )
    if request.noise:
        encoded = encoded.with_noise(request.noise)
    result = decode(encoded, request.decoder, request.grammar, request.settings, trace=trace, progress=progress)
    payload = player_payload(result, encoded, request.settings, gold) if trace else None
    expected = binarize(gold) if gold and request.decoder == "cyk" else gold
    score = score_brackets(expected, result.tree) if expected else None
    return Outcome(encoded, replace(result, trace=None), expected, score, payload)


def largest_dimension(words: int) -> int:
    return min(WORDS_TIMES_DIMENSION // words, DIMENSION.high)


def check_size(words: int, d: int) -> None:
    if d > largest_dimension(words):
        raise LimitError(
            f"for {words} words, the app decodes up to a vector size (d) of {largest_dimension(words):,}; "
            "lower d, or use the `dtk decode` command"
        )

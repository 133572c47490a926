"""One way in to every decoder."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError, WrongType
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.trace import Observer, TraceRecorder
from dtk_core.decoding.decoders import DECODER, decoder_named
from dtk_core.decoding.guesses import checked_guesses
from dtk_core.decoding.judging import judge
from dtk_core.decoding.paper.chart import ChartSearch
from dtk_core.decoding.paper.scorer import Scorer, VectorScorer
from dtk_core.decoding.result import DecodeResult, Search
from dtk_core.decoding.scale import Signal, estimate_scale, rescaled
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.grammars.grammar import Grammar, Rule
from dtk_core.trees.tree import Span, Tree


def decode(
    encoded: EncodedTree,
    decoder: str = DECODER.default,
    grammar: Grammar | None = None,
    settings: SearchSettings | None = None,
    *,
    vocabulary: Vocabulary | Iterable[str] | None = None,
    guesses: Iterable[str] = (),
    trace: bool = False,
    in_full: Collection[tuple[int, int]] = (),
    observer: Observer | None = None,
    progress: Progress = ignore_progress,
    **overrides: Any,
) -> DecodeResult:
    """Recover a tree from its vector and its words, or with the wordless decoder from its vector and a `vocabulary`.

    `grammar` is the built-in one unless given; the residual decoder reads only its labels, and the PCFG decoder its
    counts or probabilities too. Any field of `SearchSettings` may be given by name, as in `p=2, m=2`. `in_full` names
    cells whose dropped candidates the trace lists at length; the search never hears of them. `guesses` are words for
    the wordless decoder to try beside its vocabulary.
    """
    if not isinstance(encoded, EncodedTree):
        raise WrongType.of(encoded, "an EncodedTree, from Encoder.encode or EncodedTree(vector, words, encoder)")
    if not isinstance(grammar, Grammar | None):
        raise WrongType.of(grammar, "a Grammar, from read_grammar(text) or Grammar.from_trees(trees)")
    if trace and observer:
        raise ValueError("ask for a trace or give an observer, not both")
    record = decoder_named(decoder)
    settings = replace(settings or SearchSettings(), **overrides)
    grammar = grammar or builtin_grammar()
    scorer = VectorScorer(encoded)
    withheld = () if record.needs_words else encoded.terminals
    if not record.needs_words:
        encoded, signal = encoded.without_words(), Signal()
    elif encoded.words and record.needs_counts:
        signal = Signal()
    elif encoded.words:
        signal = estimate_scale(encoded, grammar_for(encoded, decoder, grammar).tags, scorer)
    else:
        raise InputError(
            f"{record.title} needs the words of the sentence, and this vector has none; the wordless decoder does not"
        )
    encoded = rescaled(encoded, signal.scale)
    recorder = TraceRecorder(encoded.terminals, encoded.noise, in_full) if trace and record.needs_words else None
    still_valid = scorer if signal.scale == 1 else None
    found = search(
        encoded, decoder, grammar, settings, recorder or observer, still_valid, progress, vocabulary, trace, guesses
    )
    judged = judge(found, signal, encoded, record, withheld)

    def restored(tree: Tree, start: int = 0) -> Tree:
        if encoded.words and not encoded.lexicalized:
            tree = tree.with_words(encoded.words[start : start + tree.width])
        return debinarize(tree) if encoded.binarized and not record.keeps_helpers else tree

    candidates = tuple(replace(candidate, tree=restored(candidate.tree)) for candidate in judged.candidates)
    return DecodeResult(
        decoder,
        candidates[0].tree if candidates else None,
        judged.distance,
        judged.verified,
        judged.verdict,
        candidates,
        tuple(Span(restored(node, start), start, end) for node, start, end in judged.pieces),
        found.budget_spent,
        recorder.trace() if recorder else None,
        given=(encoded, settings) if trace else None,
        scale=judged.scale,
        is_noise=judged.is_noise,
        steps=found.steps,
    )


def search(
    encoded: EncodedTree,
    decoder: str,
    grammar: Grammar,
    settings: SearchSettings,
    observer: Observer | None = None,
    scorer: Scorer | None = None,
    progress: Progress = ignore_progress,
    vocabulary: Vocabulary | Iterable[str] | None = None,
    trace: bool = False,
    guesses: Iterable[str] = (),
) -> Search:
    """Run a decoder, and leave its trees as the vector has them. Only the paper's decoders take another scorer."""
    run: Callable[..., Search] = decoder_named(decoder).search
    if not decoder_named(decoder).needs_words:
        known = vocabulary if isinstance(vocabulary, Vocabulary | None) else Vocabulary(vocabulary)
        run = partial(run, vocabulary=known, trace=trace, guesses=checked_guesses(guesses))
    if scorer and isinstance(run, ChartSearch):
        run = replace(run, scorer=scorer)
    with np.errstate(over="ignore", invalid="ignore"):
        return run(encoded, grammar_for(encoded, decoder, grammar), settings, observer, progress)


def grammar_for(encoded: EncodedTree, decoder: str, grammar: Grammar) -> Grammar:
    """The grammar in the form that the vector's tree has."""
    if decoder_named(decoder).needs_counts:
        return grammar
    if encoded.labels and not decoder_named(decoder).needs_rules:
        # A wide rule's helper is a label too, and only the rule shows that there is one.
        wide = Grammar(frozenset(Rule(label, (label,) * 3) for label in encoded.labels.phrases if encoded.binarized))
        grammar = grammar.with_labels(encoded.labels) | wide
    if encoded.binarized:
        return grammar.binarized
    # The caller may have binarised the tree by hand, and the grammar too.
    return grammar.binarized | grammar if decoder_named(decoder).needs_binary else grammar

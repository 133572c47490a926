"""One way in to every decoder."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from dtk_core.base.errors import WrongType
from dtk_core.base.progress import Progress, ignore_progress
from dtk_core.charts.trace import Observer, TraceRecorder
from dtk_core.decoding.decoders import DECODER, decoder_named
from dtk_core.decoding.paper.chart import ChartSearch
from dtk_core.decoding.paper.scorer import Scorer
from dtk_core.decoding.result import DecodeResult, Search
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.verification import verify
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.grammar import Grammar, Rule
from dtk_core.trees.grammar_reading import builtin_grammar
from dtk_core.trees.tree import Span, Tree


def decode(
    encoded: EncodedTree,
    decoder: str = DECODER.default,
    grammar: Grammar | None = None,
    settings: SearchSettings | None = None,
    *,
    trace: bool = False,
    in_full: Collection[tuple[int, int]] = (),
    observer: Observer | None = None,
    progress: Progress = ignore_progress,
    **overrides: Any,
) -> DecodeResult:
    """Recover a tree from its vector and its words.

    `grammar` is the built-in one unless given; the residual decoder reads only its labels. Any field of
    `SearchSettings` may be given by name, as in `p=2, m=2`. `in_full` names cells whose dropped candidates
    the trace lists at length; the search never hears of them.
    """
    if not isinstance(encoded, EncodedTree):
        raise WrongType.of(encoded, "an EncodedTree, from Encoder.encode or EncodedTree(vector, words, encoder)")
    if not isinstance(grammar, Grammar | None):
        raise WrongType.of(grammar, "a Grammar, from read_grammar(text) or Grammar.from_trees(trees)")
    if trace and observer:
        raise ValueError("ask for a trace or give an observer, not both")
    record = decoder_named(decoder)
    settings = replace(settings or SearchSettings(), **overrides)
    recorder = TraceRecorder(encoded.terminals, encoded.noise, in_full) if trace else None
    found = search(encoded, decoder, grammar or builtin_grammar(), settings, recorder or observer, progress=progress)

    def restored(tree: Tree, start: int = 0) -> Tree:
        if not encoded.lexicalized:
            tree = tree.with_words(encoded.words[start : start + tree.width])
        return debinarize(tree) if encoded.binarized and not record.keeps_helpers else tree

    candidates = tuple(replace(candidate, tree=restored(candidate.tree)) for candidate in found.candidates)
    pieces = tuple(Span(restored(node, start), start, end) for node, start, end in found.pieces)
    distance: float | None = None
    if candidates:
        distance, verified, verdict = verify(found.candidates[0].tree, encoded, found.candidates[0].distance)
    elif found.budget_spent:
        verified, verdict = False, "Not parsed: the budget of work ran out first."
    else:
        verified, verdict = False, "Not parsed: no tree covers the whole sentence."
    if record.needs_binary and not encoded.binarized and not verified:
        verdict += " This decoder finds only binary trees, and the tree was not binarised when it was encoded."
    tree = candidates[0].tree if candidates else None
    recorded = recorder.trace() if recorder else None
    return DecodeResult(
        decoder, tree, distance, verified, verdict, candidates, pieces, found.budget_spent, recorded,
        given=(encoded, settings) if trace else None,
    )  # fmt: skip


def search(
    encoded: EncodedTree,
    decoder: str,
    grammar: Grammar,
    settings: SearchSettings,
    observer: Observer | None = None,
    scorer: Scorer | None = None,
    progress: Progress = ignore_progress,
) -> Search:
    """Run a decoder, and leave its trees as the vector has them. Only the paper's decoders take another scorer."""
    run = decoder_named(decoder).search
    if scorer and isinstance(run, ChartSearch):
        run = replace(run, scorer=scorer)
    with np.errstate(over="ignore", invalid="ignore"):
        return run(encoded, grammar_for(encoded, decoder, grammar), settings, observer, progress)


def grammar_for(encoded: EncodedTree, decoder: str, grammar: Grammar) -> Grammar:
    """The grammar in the form that the vector's tree has."""
    if encoded.labels and not decoder_named(decoder).needs_rules:
        # A wide rule's helper is a label too, and only the rule shows that there is one.
        wide = Grammar(frozenset(Rule(label, (label,) * 3) for label in encoded.labels.phrases if encoded.binarized))
        grammar = grammar.with_labels(encoded.labels) | wide
    if encoded.binarized:
        return grammar.binarized
    # The caller may have binarised the tree by hand, and the grammar too.
    return grammar.binarized | grammar if decoder_named(decoder).needs_binary else grammar

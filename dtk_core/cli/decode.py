import math
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from dtk_core.base.errors import InputError
from dtk_core.base.text import source_name
from dtk_core.base.wording import counted
from dtk_core.cli.console import notify, print_json, progress_bar
from dtk_core.cli.inputs import GrammarFiles, NoClean, SkipBroken, load_grammar, universal_grammar
from dtk_core.cli.options import with_flags
from dtk_core.cli.vector_inputs import VocabularyFile, load_given, load_vocabulary, with_words_of
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.decoders import Decoder
from dtk_core.decoding.diagnosis.other_settings import other_settings_by_words
from dtk_core.decoding.guesses import guess_verdict, read_guesses
from dtk_core.decoding.label_sets import has_universal_tags
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.scale import fitting_decay
from dtk_core.decoding.settings import PCFG_WORDS
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, SETTINGS
from dtk_core.decoding.vocabulary import GAP
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.dependencies.mapping import ROOT_LABEL
from dtk_core.trees.grammar_reading import NO_COUNTS, counts_of
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.tree import Tree

_DECAYS_TRIED = 5
"""For so many vectors, where none is verified."""


@with_flags({name: each for name, each in SETTINGS.items() if name != "d"})
def command(
    file: Annotated[
        str, typer.Argument(metavar="VECTORS", help="A file from `dtk encode`, or a bare .npy; - is standard input.")
    ],
    words: Annotated[
        str | None, typer.Option("--words", metavar="FILE", help="For vectors without words: a sentence a line.")
    ] = None,
    vocabulary: VocabularyFile = None,
    guess: Annotated[
        list[str] | None,
        typer.Option("--guess", metavar="WORD", help="For --decoder wordless: a word to try. May be repeated."),
    ] = None,
    grammar: GrammarFiles = None,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give each tree with its distance and verdict.")] = False,
    conllu: Annotated[bool, typer.Option("--conllu", help="Print dependency trees as CoNLL-U.")] = False,
    binarized: Annotated[
        bool, typer.Option("--binarized", help="Say that a bare array's trees were binarised.")
    ] = False,
    **settings: Any,
) -> None:
    """Recover the trees: one a line, and an empty line where there is none.

    --lam, --seed, --spelled and --unlexicalized say how a bare array was made. The trees of a sum share a line.
    """
    setup = DEFAULT_SETUP.but(**settings)
    encoding = {name: value for name, value in settings.items() if name in ENCODER_SETTINGS}
    vectors = load_given(file, encoding, binarized or setup.record.needs_binary)
    if words:
        vectors = with_words_of(words, vectors)
    if setup.record.needs_words and not all(each.words for each in vectors):
        raise InputError("holds no words: give them with --words FILE, or use --decoder wordless", source_name(file))
    known = load_vocabulary(vocabulary, [setup])
    guesses = read_guesses(" ".join(guess or ()))
    if guesses and setup.record.needs_words:
        raise InputError("--guess is for --decoder wordless; the other decoders are told the words")
    if conllu and as_json:
        raise typer.BadParameter("choose one of --json and --conllu")
    universal = (conllu or not grammar) and has_universal_tags(vectors[0])
    rules = (
        universal_grammar([setup]) if universal and not grammar else load_grammar(grammar, not no_clean, skip_broken)
    )
    if universal and not grammar and not setup.record.needs_words:
        notify(["without hints the wordless decoder joins few dependents: name a treebank with --grammar"])
    if setup.record.needs_counts:
        notify([NO_COUNTS] * (not counts_of(rules)))
        for number, encoded in enumerate(vectors, 1):
            PCFG_WORDS.check(len(encoded.words), f"{source_name(file)}, vector {number:,}")
    results = []
    with progress_bar("Decoding") as progress:
        for number, encoded in enumerate(vectors, 1):
            results.append(result := Attempt.of(setup, encoded, rules, known).run(guesses=guesses))
            if conllu:
                print(_conllu(result, encoded.words, universal, setup.record.keeps_helpers), end="")
            elif not as_json:
                print(*result.trees)
            progress(number, len(vectors))
    if as_json:
        print_json({"results": [_summary(result) for result in results]})
    notify([*_notices(results, setup.record), *filter(None, [_advice(results, vectors, setup.record, rules)])])
    for number, result in enumerate(results, 1):
        notify(f"vector {number:,}: {guess_verdict(result, each)}" for each in guesses)


def _notices(results: Sequence[DecodeResult], decoder: Decoder) -> Iterator[str]:
    verified, noise = sum(each.verified for each in results), [each for each in results if each.is_noise]
    tally, of_all = f"{verified:,} of {len(results):,} verified", f"of {counted(len(results), 'vector')}"
    if decoder.needs_counts:
        yield tally + ", which is usual for a model's vectors: only a tree's exact vector can be" * (not verified)
        if noise:
            yield f"{len(noise):,} {of_all} fitted no parse better than chance, which left the choice to the grammar"
        return
    yield tally + (f". {results[-1].verdict}" if not verified else "")
    if noise and (verified or not results[-1].is_noise):
        yield f"{len(noise):,} of them: {noise[0].verdict}"
    if gaps := sum(bool(each.gaps) for each in results):
        yield f"{counted(gaps, 'tree')} with gaps, shown as {GAP}; --vocabulary or --guess can give the missing words"
    if scales := [each.scale for each in results if each.scale != 1]:
        extent = " to ".join(dict.fromkeys(f"{scale:.3g}" for scale in (min(scales), max(scales))))
        yield f"{len(scales):,} {of_all} had {extent} times the encoder's scale"


def _advice(
    results: Sequence[DecodeResult], vectors: Sequence[EncodedTree], decoder: Decoder, grammar: Grammar
) -> str | None:
    """The one change that would mend most of the failures."""
    is_verified = any(each.verified for each in results)
    for result, encoded in zip(() if is_verified else results[:_DECAYS_TRIED], vectors, strict=False):
        tree = result.tree and (debinarize(result.tree) if decoder.keeps_helpers else result.tree)
        if tree and (lam := fitting_decay(tree, encoded)):
            return f"these vectors seem to have been made with --lam {lam:g}"
    is_noise = not is_verified and 2 * sum(each.is_noise for each in results) > len(results)
    if is_noise and grammar.tags and (other := other_settings_by_words(vectors, grammar)):
        return f"these vectors seem to have been made {other.clause(vectors[0])}"
    if decoder.needs_words and not decoder.needs_counts and 2 * sum(each.is_far_off for each in results) > len(results):
        return "few of the trees found are near their vectors; if a model predicted the vectors, use --decoder pcfg"
    return None


def _conllu(result: DecodeResult, words: Sequence[str], universal: bool, keeps_helpers: bool) -> str:
    """A sentence that was not decoded keeps its place, with every word under the first."""
    from dtk_core.kernels.markup import as_dependencies

    if not result.trees:
        return "# decoded = no\n" + conllu_text(Tree(ROOT_LABEL, words or [GAP]))
    trees = (debinarize(tree) if keeps_helpers else tree for tree in result.trees)
    return "".join(conllu_text(tree if universal else as_dependencies(tree)) for tree in trees)


def _summary(result: DecodeResult) -> dict[str, Any]:
    distance = result.distance if result.distance is not None and math.isfinite(result.distance) else None
    tree = str(result.tree) if result.tree else None
    summary = {"tree": tree, "distance": distance, "verified": result.verified, "verdict": result.verdict}
    return summary | {"scale": result.scale, "pieces": [str(piece.node) for piece in result.pieces]}

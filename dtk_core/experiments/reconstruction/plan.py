"""What an evaluation is to do: which sentences, with which grammar, under which settings."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtk_core.base.errors import InputError, LimitError
from dtk_core.base.limits import Limit
from dtk_core.base.settings import Setting
from dtk_core.base.wording import counted
from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.setup import RUNS as RUNS
from dtk_core.decoding.setup import SETTINGS, Setup
from dtk_core.decoding.vocabulary import Vocabulary
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.storage import with_sentences
from dtk_core.experiments.reconstruction.given_vectors import closeness, vector_notice
from dtk_core.trees.dependencies.labels import universal_labels
from dtk_core.trees.dependencies.mapping import ROOT_LABEL, is_dependency_tree
from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.grammar_reading import NO_COUNTS, builtin_grammar, counts_of
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.notations.assembling import Fault
from dtk_core.trees.notations.round_brackets import parse_round
from dtk_core.trees.notations.scanning import PlacedTree
from dtk_core.trees.notations.writing import grammar_text
from dtk_core.trees.reading import TREES
from dtk_core.trees.tree import Tree

SPLIT = Setting(
    "split", "split", 0.0, 0.0, 0.99,
    "This share of the trees, from the start, gives its rules to the grammar; only the rest are decoded.",
)  # fmt: skip
MAX_WORDS = Setting(
    "longest sentence", "longest sentence", 40, 1, 100_000, "Longer sentences are left out, and counted."
)
SENTENCES = Setting("sentences", "sentences", 200, 1, 10**9, "At most this many sentences are decoded, from the start.")
GIVEN_BYTES = Limit(128 * 2**20, "bytes of given vectors in one evaluation")
"""A saved run holds them, and has to open again."""
SAMPLES = ("bundled", "penn")
_ALWAYS_FINGERPRINTED = (
    "decoder", "d", "lam", "seed", "lexicalized", "p", "m", "incomplete_beam", "as_printed", "root_variety", "rerank",
    "budget", "noise",
)  # fmt: skip
"""Journals of format 1 hold a digest of these. Any other setting counts only where it is changed."""


def tree_from(line: str) -> Tree:
    """The inverse of `str(tree)`."""
    try:
        if line.startswith("("):
            tree, end, _ = parse_round(line, 0, len(line))
            if end == len(line):
                return tree
    except (Fault, LimitError) as fault:
        raise InputError(f"a saved tree cannot be read: {fault.cause}") from None
    raise InputError(f"{line[:40]!r} is not one tree")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A tree kept as its line of text, which takes a tenth of the memory."""

    text: str
    source: str | None = None
    line: int | None = None
    vector: str | None = None
    """A vector from elsewhere, to decode in place of the tree's own: little-endian float32, in Base64."""
    cosine: float | None = None
    mean_cosine: float | None = None
    """That vector's cosine to the tree's own, and the cosine of the mean of the other sentences' own vectors."""

    def attempt(self, setup: Setup, grammar: Grammar, vocabulary: Vocabulary | None = None) -> Attempt:
        tree = self.tree
        if self.vector is None:
            return Attempt.of(setup, tree, grammar, vocabulary)
        try:
            numbers = np.frombuffer(base64.b64decode(self.vector, validate=True), "<f4")
        except ValueError as error:
            raise InputError("a sentence's vector cannot be read") from error
        given = EncodedTree(numbers, tree.words, setup.encoder, setup.record.needs_binary)
        return Attempt.of(setup, tree, grammar, vocabulary, given)

    @property
    def without_vector(self) -> tuple[object, ...]:
        """Its fields, as the store keeps them."""
        about_vector = () if self.cosine is None else (None, self.cosine, self.mean_cosine)
        return self.text, self.source, self.line, *about_vector

    @property
    def tree(self) -> Tree:
        return tree_from(self.text)

    @property
    def has_arcs(self) -> bool:
        return self.text.startswith(f"({ROOT_LABEL}") and is_dependency_tree(self.tree)

    @property
    def wording(self) -> str:
        """The words, without reading the tree."""
        return " ".join(part.rstrip(")") for part in self.text.split(" ") if not part.startswith("("))

    @property
    def width(self) -> int:
        """Each space is followed by a bracket or by a word."""
        return self.text.count(" ") - self.text.count(" (")


@dataclass(frozen=True)
class Selection:
    """Where the sentences and the grammar come from. The file names are only ever shown, never opened."""

    files: tuple[str, ...] = ()
    sample: str | None = None
    grammar_files: tuple[str, ...] = ()
    split: float = SPLIT.default
    add_test_rules: bool = False
    max_words: int | None = None
    limit: int | None = None
    clean: bool = True
    skip_broken: bool = False
    vocabulary_file: str | None = None
    vectors_file: str | None = None

    def __post_init__(self) -> None:
        SPLIT.check(self.split)
        for setting, value in ((MAX_WORDS, self.max_words), (SENTENCES, self.limit)):
            if value is not None:
                setting.check(value)
        if self.sample not in (None, *SAMPLES):
            raise InputError(f"there is no sample {self.sample!r}; choose from {', '.join(SAMPLES)}")

    @property
    def grammar_title(self) -> str:
        parts = [*self.grammar_files, *[f"the first {self.split:.0%} of the trees"] * bool(self.split)] or ["built-in"]
        return " + ".join(parts + ["the test trees' rules"] * self.add_test_rules)


@dataclass(frozen=True)
class Plan:
    sentences: tuple[Sentence, ...]
    grammar: Grammar
    setups: tuple[Setup, ...]
    selection: Selection = field(default_factory=Selection)
    notices: tuple[str, ...] = ()
    """What was left out, and why."""
    vocabulary: Vocabulary | None = None
    """For a decoder that is not told the words; None is the built-in one."""

    def attempt(self, setup: Setup, index: int) -> Attempt:
        return self.sentences[index].attempt(setup, self.grammar, self.vocabulary)

    @property
    def size(self) -> int:
        return len(self.sentences) * len(self.setups)

    @property
    def needs_counts(self) -> bool:
        return any(setup.record.needs_counts for setup in self.setups)

    @property
    def grammar_text(self) -> str:
        """To save: with the counts, where a decoder reads them."""
        return grammar_text(self.grammar) + (self.grammar.counts.text if self.needs_counts else "")

    @cached_property
    def fingerprint(self) -> str:
        """Equal for plans whose results are equal."""
        digest = hashlib.sha256(
            json.dumps([[_fingerprinted(each) for each in self.setups], sorted(self.grammar.rules)]).encode()
        )
        for sentence in self.sentences:
            digest.update((sentence.text + (sentence.vector or "")).encode("utf-8", "replace"))
        if self.needs_counts:
            digest.update(self.grammar.counts.digest.encode())
        if self.vocabulary:
            digest.update(self.vocabulary.text.encode("utf-8", "replace"))
        return digest.hexdigest()[:32]


def _fingerprinted(setup: Setup) -> dict[str, Any]:
    return {
        name: value
        for name, value in setup.values.items()
        if name in _ALWAYS_FINGERPRINTED or value != SETTINGS[name].default
    }


def make_plan(
    trees: Iterable[TreeLike | PlacedTree],
    setups: Sequence[Setup],
    grammar: Grammar | None = None,
    selection: Selection | None = None,
    vocabulary: Vocabulary | None = None,
    vectors: Sequence[EncodedTree] = (),
) -> Plan:
    """Splits, drops long sentences and takes the first so many, in that order.

    With neither a grammar nor a split, the grammar is the built-in one, or for dependency trees the universal labels.
    `vectors`, one for each of the trees, are decoded in place of the trees' own, and give every setup their encoder.
    """
    selection = selection or Selection()
    placed = (each if isinstance(each, PlacedTree) else PlacedTree(as_tree(each), None, 0) for each in trees)
    everything = [Sentence(str(each.tree), each.source, each.line or None) for each in placed]
    TREES.check(len(everything))
    cut = min(max(round(selection.split * len(everything)), 1), len(everything) - 1) if selection.split else 0
    short = [each for each in everything[cut:] if each.width <= (selection.max_words or each.width)]
    chosen = short[: selection.limit]
    if not everything or (selection.split and not cut):
        raise InputError("a split needs at least two trees" if everything else "there are no trees to decode")
    if not chosen:
        raise InputError(f"no sentence has at most {counted(selection.max_words or 0, 'word')}, so none can be decoded")

    about_vectors = None
    if vectors:
        setups = _setups_for(vectors[0], setups, selection.vectors_file)
        chosen, about_vectors = _with_vectors(chosen, everything, vectors, setups, ", ".join(selection.files) or None)

    built_in = universal_labels if chosen[0].has_arcs else builtin_grammar
    grammar = grammar or (Grammar(frozenset()) if cut else built_in())
    grammar |= Grammar.from_trees(each.tree for each in everything[:cut])
    grammar = grammar.with_rules_of(each.tree for each in (chosen if selection.add_test_rules else ()))
    needs_counts = any(setup.record.needs_counts for setup in setups)
    if grammar.counts.uses and not needs_counts:
        # They hold the treebank's words, which a run should not carry about for nothing.
        grammar = Grammar(grammar.rules)
    grammar.check_limits()
    left_out = {
        "went into the grammar": cut,
        f"had more than {counted(selection.max_words or 0, 'word')}": len(everything) - cut - len(short),
        f"came after the first {selection.limit}": len(short) - len(chosen),
    }
    reasons = "; ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
    notices = (f"the run takes {len(chosen):,} of {len(everything):,} trees: {reasons}",) if reasons else ()
    remarks = about_vectors, NO_COUNTS * (needs_counts and not counts_of(grammar))
    return Plan(tuple(chosen), grammar, tuple(setups), selection, (*notices, *filter(None, remarks)), vocabulary)


def _setups_for(given: EncodedTree, setups: Sequence[Setup], source: str | None) -> list[Setup]:
    for setup in setups:
        if setup.record.needs_binary != given.binarized:
            wanted = "binarised" if setup.record.needs_binary else "not binarised"
            raise InputError(f"{setup.record.title} is scored on vectors of trees that are {wanted}", source)
    return list(dict.fromkeys(replace(setup, encoder=given.encoder) for setup in setups))


def _with_vectors(
    chosen: Sequence[Sentence], everything: Sequence[Sentence], vectors: Sequence[EncodedTree],
    setups: Sequence[Setup], source: str | None,
) -> tuple[list[Sentence], str | None]:  # fmt: skip
    """With a notice, if one thing is wrong with them all."""
    paired = with_sentences(vectors, [tuple(each.wording.split(" ")) for each in everything], source)
    GIVEN_BYTES.check(len(chosen) * paired[0].vector.nbytes)
    given = {id(sentence): vector for sentence, vector in zip(everything, paired, strict=True)}
    pairs = [(each.tree, given[id(each)]) for each in chosen]
    near = closeness(pairs)
    sentences = [
        replace(each, vector=base64.b64encode(given[id(each)].vector.astype("<f4").tobytes()).decode(), **it._asdict())
        for each, it in zip(chosen, near, strict=True)
    ]
    return sentences, vector_notice(pairs, near, setups)

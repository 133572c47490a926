"""The distributed-tree encoder: Eq. 4 and 5 of the paper."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from dtk_core.base import limits
from dtk_core.base.errors import InputError
from dtk_core.base.settings import check_fields, declare
from dtk_core.encoding import wear
from dtk_core.encoding.settings import BITS, BLEND, DECAY, DIMENSION, DROPPED, LEXICALIZED, SEED, SPELLED
from dtk_core.encoding.space import Spectra, Vectors, VectorSpace, vector_space
from dtk_core.trees import binarizing
from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.grammars.grammar import Labels
from dtk_core.trees.tree import Tree, label_of


@dataclass(frozen=True)
class Encoder:
    """Packs trees into vectors of `d` numbers. Unlexicalised, it puts each word's position in the word's place.

    Spelled, it builds each tagged word's vector from the word's letters.
    """

    d: int = declare(DIMENSION)
    lam: float = declare(DECAY)
    seed: int = declare(SEED)
    lexicalized: bool = declare(LEXICALIZED)
    spelled: bool = declare(SPELLED)

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def space(self) -> VectorSpace:
        return vector_space(self.d, self.seed, self.spelled and self.lexicalized)

    @property
    def recorded(self) -> dict[str, Any]:
        """The settings for a saved file. Those of the paper's encoder are as files of version 1 have them."""
        return {name: value for name, value in asdict(self).items() if name != "spelled" or value}

    def terminals(self, words: Sequence[str]) -> tuple[str, ...]:
        """What stands for each word in the vector."""
        return tuple(words) if self.lexicalized else tuple(str(position + 1) for position in range(len(words)))

    def prepare(self, tree: TreeLike, binarize: bool = False) -> Tree:
        """The tree exactly as it goes into the vector."""
        tree = as_tree(tree)
        if not self.lexicalized:
            tree = tree.with_words(self.terminals(tree.words))
        return binarizing.binarize(tree) if binarize else tree

    def encode(self, tree: TreeLike, binarize: bool = False) -> EncodedTree:
        tree = as_tree(tree)
        limits.WORDS.check(tree.width)
        vector = self.vector(self.prepare(tree, binarize))
        if not is_usable(vector):
            raise InputError(f"with decay (λ) {self.lam:g} this tree's vector overflows; lower the decay")
        return EncodedTree(vector, tree.words, self, binarize)

    def vector(self, prepared: Tree) -> Vectors:
        """DT(tree), the sum of SN(n) over its nodes, for a tree that needs no more preparing."""
        total = np.zeros(self.d, np.float32)
        self._visit_nodes(prepared, lambda node, vector: np.add(total, vector, out=total))
        return total

    def node_vectors(self, prepared: Tree) -> Vectors:
        """SN(n), a row for each node in the order of `Tree.nodes`."""
        found: dict[Tree, Vectors] = {}
        self._visit_nodes(prepared, found.setdefault)
        return np.stack([found[node] for node in prepared.nodes()])

    def _visit_nodes(self, tree: Tree, report: Callable[[Tree, Vectors], object]) -> None:
        """Eq. 4: SN(n) = head(n) ⊙ ((x₁ ⊙ x₂) ⊙ x₃ …), where xᵢ = √λ (label(nᵢ) + SN(nᵢ))."""
        space, lam, edge = self.space, self.lam, np.float32(math.sqrt(self.lam))

        def operand(child: Tree | str, below: Vectors | None, spectra: Callable[[Vectors], Spectra]) -> Spectra:
            def compute() -> Spectra:
                label = space.label(label_of(child))
                return spectra(edge * (label if below is None else label + below))

            if isinstance(child, Tree) and child.is_preterminal:
                return space.remember((spectra.__name__, lam, child.label, *child.children), compute, of_word=True)
            return compute()

        def node_vector(node: Tree, below: list[Vectors | None]) -> Vectors:
            if node.is_preterminal:
                word = space.right_spectra(edge * space.word(label_of(node.children[0])))
                return space.convolve(space.head_spectrum(node.label), word)
            last = len(below) - 1
            sequence = operand(node.children[0], below[0], space.left_spectra if last else space.right_spectra)
            for place in range(1, last + 1):
                bound = space.convolve(sequence, operand(node.children[place], below[place], space.right_spectra))
                sequence = space.left_spectra(bound) if place < last else space.right_spectra(bound)
            return space.convolve(space.head_spectrum(node.label), sequence)

        def visit(node: Tree, below: list[Vectors | None]) -> Vectors | None:
            # Tagged words recur from tree to tree and take nearly half of the work, so they are remembered.
            if node.is_preterminal:
                name = lam, node.label, *node.children
                vector = space.remember(name, lambda: node_vector(node, below), of_word=True)
            else:
                vector = node_vector(node, below)
            report(node, vector)
            return vector

        with np.errstate(over="ignore", invalid="ignore"):
            tree.fold(lambda word: None, visit)


@dataclass(frozen=True, eq=False)
class EncodedTree:
    """All that a decoder may know: the vector, the words and the settings. Never the tree."""

    vector: Vectors
    words: tuple[str, ...]
    """Empty where the vector comes without its sentence."""
    encoder: Encoder
    binarized: bool = False
    labels: Labels | None = None
    """Only from a file: the labels that its trees draw on, for a decoder whose grammar may lack them."""

    def __post_init__(self) -> None:
        with np.errstate(over="ignore"):
            vector = np.array(self.vector, dtype=np.float32)
        if vector.shape != (self.encoder.d,):
            raise InputError(f"the vector has shape {vector.shape}, but its vector size (d) is {self.encoder.d}")
        if not is_usable(vector):
            raise InputError("the vector holds values that are not finite, or too large to score")
        limits.WORDS.check(len(self.words))
        vector.flags.writeable = False
        object.__setattr__(self, "vector", vector)
        object.__setattr__(self, "words", tuple(self.words))

    @property
    def d(self) -> int:
        return self.encoder.d

    @property
    def lam(self) -> float:
        return self.encoder.lam

    @property
    def seed(self) -> int:
        return self.encoder.seed

    @property
    def lexicalized(self) -> bool:
        return self.encoder.lexicalized

    @property
    def terminals(self) -> tuple[str, ...]:
        return self.encoder.terminals(self.words)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.vector.astype(np.float64)))

    @property
    def noise(self) -> float:
        """The standard deviation of a dot product with this vector, per unit of the probe's norm."""
        return self.norm / math.sqrt(self.d)

    def with_noise(self, level: float, seed: int = 0) -> EncodedTree:
        """The vector moved by `level` times its own length in a random direction."""
        direction = self.encoder.space.directions([str(seed)])[0]
        return replace(self, vector=self.vector + np.float32(level * self.norm) * direction)

    def with_bits(self, bits: int) -> EncodedTree:
        """The vector with only so many bits to a number. One bit keeps the signs alone."""
        return replace(self, vector=wear.with_bits(self.vector, BITS.check(bits)))

    def with_dropped(self, share: float) -> EncodedTree:
        """The vector with this share of its numbers lost."""
        return replace(self, vector=wear.with_dropped(self.vector, DROPPED.check(share), self.encoder.space))

    def without_words(self) -> EncodedTree:
        return replace(self, words=())

    def __add__(self, other: EncodedTree) -> EncodedTree:
        """Both trees in one vector, with one sentence's words after the other's."""
        self._check_alike(other)
        if not self.lexicalized:
            raise InputError("unlexicalised vectors cannot be added, as both number their words from 1")
        words = self.words + other.words if self.words and other.words else ()
        return replace(self, vector=self.vector + other.vector, words=words)

    def blend(self, other: EncodedTree, share: float) -> EncodedTree:
        """The point at `share` of the way to another reading of the sentence. Of two sentences, no words are kept."""
        self._check_alike(other)
        part = np.float32(BLEND.check(share))
        words = self.words if self.words == other.words else ()
        return replace(self, vector=(1 - part) * self.vector + part * other.vector, words=words)

    def _check_alike(self, other: EncodedTree) -> None:
        if not isinstance(other, EncodedTree) or (self.encoder, self.binarized) != (other.encoder, other.binarized):
            raise InputError("only vectors that were encoded with the same settings can be added or blended")


def is_usable(vector: Vectors) -> bool:
    """Whether the vector is finite, with room in float32 for the products that scoring takes."""
    return bool(np.abs(vector).max() < 1e15)

"""A setup put to work on one sentence."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from dtk_core.base.errors import InputError
from dtk_core.decoding.decode import decode, grammar_for
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.scale import cosine, estimate_scale, rescaled
from dtk_core.decoding.setup import Setup
from dtk_core.decoding.variants import variants
from dtk_core.decoding.visible import VisibleError, visible_error
from dtk_core.decoding.vocabulary import Vocabulary, builtin_vocabulary
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.encoding.settings import BITS
from dtk_core.encoding.spelling import SPELLED_BYTES, spelling_of
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.given import TreeLike, as_tree
from dtk_core.trees.grammars.grammar import Grammar
from dtk_core.trees.grammars.rule_counts import RuleCounts
from dtk_core.trees.tree import Tree, width_of


@dataclass(frozen=True, init=False, kw_only=True)
class Attempt(Setup):
    """One round trip from a tree to its vector and back, with everything that fixes its outcome."""

    gold: Tree | None
    grammar: Grammar
    given: EncodedTree | None = None
    """A vector from elsewhere, which is decoded in place of the tree's own."""
    vocabulary: Vocabulary | None = None
    """For a decoder that is not told the words; None is the built-in one."""
    counts: RuleCounts | None = field(default=None, init=False)
    """The grammar's, where they matter: grammars with the same rules are equal whatever their counts are."""

    def __init__(
        self,
        gold: Tree | None,
        decoder: str,
        grammar: Grammar,
        *more: Any,
        given: EncodedTree | None = None,
        vocabulary: Vocabulary | None = None,
        **named: Any,
    ) -> None:
        """After the grammar come the other fields of `Setup`: encoder, settings, noise, bits, dropped."""
        super().__init__(decoder, *more, **named)
        counts = grammar.counts if self.record.needs_counts else None
        self.__dict__.update(gold=gold, grammar=grammar, given=given, vocabulary=vocabulary, counts=counts)

    @classmethod
    def of(
        cls,
        setup: Setup,
        gold: TreeLike | EncodedTree,
        grammar: Grammar,
        vocabulary: Vocabulary | None = None,
        given: EncodedTree | None = None,
    ) -> Self:
        """On a tree, on a vector without one, or on a vector `given` for a tree. A vector brings its encoder."""
        own = {each.name: getattr(setup, each.name) for each in fields(Setup)}
        tree, given = (None, gold) if isinstance(gold, EncodedTree) else (as_tree(gold), given)
        own["encoder"] = (given or setup).encoder
        return cls(tree, grammar=grammar, given=given, vocabulary=vocabulary, **own)

    @property
    def setup(self) -> Setup:
        return Setup(**{each.name: getattr(self, each.name) for each in fields(Setup)})

    @property
    def original(self) -> Tree:
        """`gold`, for what cannot do without it."""
        if self.gold is None:
            raise InputError("this needs the gold tree, and a vector from a file comes without one")
        return self.gold

    @property
    def words(self) -> tuple[str, ...]:
        return (self.given or self.original).words

    @property
    def missing_words(self) -> list[str]:
        """The gold tree's words that the decoder cannot find, as its vocabulary lacks them."""
        if self.record.needs_words or not (self.gold and self.encoder.lexicalized):
            return []
        known = self.vocabulary or builtin_vocabulary()
        unlisted = [word for word in dict.fromkeys(self.gold.words) if word not in known]
        if self.encoder.spelled:
            return [word for word in unlisted if len(spelling_of(word)) > SPELLED_BYTES.most]
        return [word for word in unlisted if word not in variants(known)]

    @cached_property
    def encoded(self) -> EncodedTree:
        encoded = self.given or self.encoder.encode(self.original, self.record.needs_binary)
        if self.noise:
            encoded = encoded.with_noise(self.noise)
        if self.bits < BITS.default:
            encoded = encoded.with_bits(self.bits)
        return encoded.with_dropped(self.dropped) if self.dropped else encoded

    @cached_property
    def prepared(self) -> Tree:
        """The tree as the vector and the chart have it."""
        return self.encoder.prepare(self.original, self.record.needs_binary)

    @cached_property
    def expected(self) -> Tree:
        """What the decoder returns when it is right."""
        if not self.record.needs_words:
            # Of an unlexicalised vector, only the positions can come back.
            return self.encoder.prepare(self.original)
        return binarize(self.original) if self.record.keeps_helpers else self.original

    def run(self, **options: Any) -> DecodeResult:
        """Takes the keyword options of `decode`."""
        return decode(self.encoded, self.decoder, self.grammar, self.settings, vocabulary=self.vocabulary, **options)

    @cached_property
    def searched(self) -> EncodedTree:
        """The vector at the scale at which a decoder that has the words searches it."""
        tags = grammar_for(self.encoded, self.decoder, self.grammar).tags
        return rescaled(self.encoded, estimate_scale(self.encoded, tags).scale)

    @property
    def gold_cells(self) -> set[tuple[int, int]]:
        """Where the right derivation can be lost: each node's words, and those of its first so many children."""
        spans = self.prepared.spans() if self.gold else ()
        return {
            (start, start + width) for node, start, _ in spans for width in accumulate(map(width_of, node.children))
        }

    def cosine_of(self, tree: Tree) -> float:
        """Between the vector that is decoded and that of a tree without helpers."""
        encoded = self.encoded
        return cosine(encoded.encoder.vector(encoded.encoder.prepare(tree, encoded.binarized)), encoded.vector)

    def visible_error(self, found: Tree | None) -> VisibleError | None:
        """Of a tree as this decoder returns it; None where it is right."""
        if not self.record.needs_words:
            return visible_error(self.expected, found)
        general = debinarize(found) if found and self.record.keeps_helpers else found
        # Where only the helpers are wrong, the difference shows in the binary trees alone.
        return visible_error(self.original, general) or visible_error(self.expected, found)

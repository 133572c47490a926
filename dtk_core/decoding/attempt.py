"""One round trip from a tree to its vector and back, with everything that fixes its outcome."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dtk_core.decoding.decode import decode
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import BINARY_DECODERS, SearchSettings
from dtk_core.decoding.visible import VisibleError, visible_error
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.grammar import Grammar
from dtk_core.trees.tree import Tree


@dataclass(frozen=True)
class Attempt:
    gold: Tree
    decoder: str
    grammar: Grammar
    encoder: Encoder = field(default_factory=Encoder)
    settings: SearchSettings = field(default_factory=SearchSettings)
    noise: float = 0.0

    @cached_property
    def encoded(self) -> EncodedTree:
        encoded = self.encoder.encode(self.gold, self.decoder in BINARY_DECODERS)
        return encoded.with_noise(self.noise) if self.noise else encoded

    @cached_property
    def prepared(self) -> Tree:
        """The tree as the vector and the chart have it."""
        return self.encoder.prepare(self.gold, self.decoder in BINARY_DECODERS)

    @cached_property
    def expected(self) -> Tree:
        """What the decoder returns when it is right."""
        return binarize(self.gold) if self.decoder == "cyk" else self.gold

    def run(self, **options: Any) -> DecodeResult:
        """Takes the keyword options of `decode`."""
        return decode(self.encoded, self.decoder, self.grammar, self.settings, **options)

    def visible_error(self, found: Tree | None) -> VisibleError | None:
        """Of a tree as this decoder returns it; None where it is right."""
        general = debinarize(found) if found and self.decoder == "cyk" else found
        # Where only the helpers are wrong, the difference shows in the binary trees alone.
        return visible_error(self.gold, general) or visible_error(self.expected, found)

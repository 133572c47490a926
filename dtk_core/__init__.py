"""Pack a parse tree into one vector, get it back, and compare trees with kernels."""

import sys

from dtk_core.base.errors import DtkError, InputError, LimitError
from dtk_core.base.moved import OldPaths
from dtk_core.decoding.decode import decode
from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.exact_kernel import exact_kernel
from dtk_core.encoding.storage import load_vectors, save_vectors
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.grammar import Grammar, Rule
from dtk_core.trees.grammar_reading import builtin_grammar, read_grammar
from dtk_core.trees.reading import read_tree, read_trees
from dtk_core.trees.tree import Tree

__all__ = [
    "DECODERS", "DecodeResult", "DtkError", "EncodedTree", "Encoder", "Grammar", "InputError", "LimitError", "Rule",
    "SearchSettings", "Tree", "binarize", "builtin_grammar", "debinarize", "decode", "exact_kernel", "load_vectors",
    "read_grammar", "read_tree", "read_trees", "save_vectors",
]  # fmt: skip

sys.meta_path.append(OldPaths())

"""Pack a parse tree into one vector, get it back, and compare trees with kernels."""

import sys

from dtk_core.base.errors import DtkError, InputError, LimitError
from dtk_core.base.moved import OldPaths
from dtk_core.charts.parses import Parses
from dtk_core.decoding.decode import decode
from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.exact_kernel import exact_kernel
from dtk_core.encoding.storage import load_vectors, save_vectors
from dtk_core.experiments.textbook import cky
from dtk_core.kernels.markup import as_dependencies
from dtk_core.kernels.roles.binding import role_vector
from dtk_core.kernels.roles.verdict import role_changes, who_did_what
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.cfg import CFG
from dtk_core.trees.cfg_reading import read_cfg
from dtk_core.trees.dependencies.attachment import score_attachment
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.grammar import Grammar, Rule
from dtk_core.trees.grammar_reading import builtin_grammar, read_grammar
from dtk_core.trees.reading import read_tree, read_trees
from dtk_core.trees.tree import Tree

__all__ = [
    "CFG",
    "DECODERS",
    "DecodeResult",
    "DtkError",
    "EncodedTree",
    "Encoder",
    "Grammar",
    "InputError",
    "LimitError",
    "Parses",
    "Rule",
    "SearchSettings",
    "Tree",
    "as_dependencies",
    "binarize",
    "builtin_grammar",
    "cky",
    "conllu_text",
    "debinarize",
    "decode",
    "exact_kernel",
    "load_vectors",
    "read_cfg",
    "read_grammar",
    "read_tree",
    "read_trees",
    "role_changes",
    "role_vector",
    "save_vectors",
    "score_attachment",
    "who_did_what",
]

sys.meta_path.append(OldPaths())

"""Pack a parse tree into one vector, get it back, and compare trees with kernels."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtk_core.base.errors import DtkError, InputError, LimitError
from dtk_core.base.moved import OldPaths
from dtk_core.charts.parses import Parses
from dtk_core.decoding.decode import decode
from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.vocabulary import GAP, Vocabulary, builtin_vocabulary, read_vocabulary
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.exact_kernel import exact_kernel
from dtk_core.encoding.storage import load_vectors, save_vectors
from dtk_core.experiments.one_call import gram_matrix, kernel_score, parse
from dtk_core.experiments.textbook import cky
from dtk_core.kernels.markup import as_dependencies, mark_up
from dtk_core.kernels.roles.binding import role_vector
from dtk_core.kernels.roles.verdict import role_changes, who_did_what
from dtk_core.trees import edits
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.cfg import CFG
from dtk_core.trees.cfg_reading import read_cfg
from dtk_core.trees.dependencies.attachment import score_attachment
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.given import as_tree
from dtk_core.trees.grammar import Grammar, Rule
from dtk_core.trees.grammar_reading import builtin_grammar, read_grammar
from dtk_core.trees.reading import read_tree, read_trees
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from dtk_core.experiments.parser_errors.scoring import parser_errors
    from dtk_core.experiments.transformers import DistributedTrees, TreeKernel

__all__ = [
    "CFG",
    "DECODERS",
    "GAP",
    "DecodeResult",
    "DistributedTrees",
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
    "TreeKernel",
    "Vocabulary",
    "as_dependencies",
    "as_tree",
    "binarize",
    "builtin_grammar",
    "builtin_vocabulary",
    "cky",
    "conllu_text",
    "debinarize",
    "decode",
    "edits",
    "exact_kernel",
    "gram_matrix",
    "kernel_score",
    "load_vectors",
    "mark_up",
    "parse",
    "parser_errors",
    "read_cfg",
    "read_grammar",
    "read_tree",
    "read_trees",
    "read_vocabulary",
    "role_changes",
    "role_vector",
    "save_vectors",
    "score_attachment",
    "who_did_what",
]

_LOADED_WHEN_USED = {
    "DistributedTrees": "transformers",
    "TreeKernel": "transformers",
    "parser_errors": "parser_errors.scoring",
}
"""With their modules in `experiments`. scikit-learn alone takes a second to load."""

sys.meta_path.append(OldPaths())


def __getattr__(name: str) -> Any:
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"dtk_core.experiments.{_LOADED_WHEN_USED[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

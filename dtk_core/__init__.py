"""Pack a parse tree into one vector, get it back, and compare trees with kernels."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from dtk_core.api.one_call import gram_matrix, kernel_score, parse, phrase_meaning, phrase_similarity
from dtk_core.api.textbook import cky
from dtk_core.base.errors import DtkError, InputError, LimitError
from dtk_core.charts.parses import Parses
from dtk_core.decoding.decode import decode
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.decoding.vocabulary import GAP, Vocabulary, builtin_vocabulary, read_vocabulary
from dtk_core.display import show_in_notebooks
from dtk_core.encoding.encoder import EncodedTree, Encoder
from dtk_core.encoding.exact_kernel import exact_kernel
from dtk_core.encoding.storage import load_vectors, save_vectors
from dtk_core.kernels.markup import as_dependencies, mark_up
from dtk_core.kernels.roles.binding import role_vector
from dtk_core.kernels.roles.verdict import role_changes, who_did_what
from dtk_core.trees import edits
from dtk_core.trees.binarizing import binarize, debinarize
from dtk_core.trees.dependencies.attachment import score_attachment
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.given import as_tree
from dtk_core.trees.grammar_reading import builtin_grammar, read_grammar
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.grammars.cfg_reading import read_cfg
from dtk_core.trees.grammars.grammar import Grammar, Rule
from dtk_core.trees.reading import read_tree, read_trees, scan_trees
from dtk_core.trees.tree import Tree

if TYPE_CHECKING:
    from dtk_core.api.transformers import DistributedTrees, TreeKernel
    from dtk_core.decoding.diagnosis import Attempt, diagnose, what_if_runs
    from dtk_core.decoding.setup import Setup
    from dtk_core.decoding.verification import TOLERANCE, verify
    from dtk_core.experiments.parser_errors.scoring import parser_errors
    from dtk_core.experiments.reconstruction.plan import Selection, make_plan
    from dtk_core.experiments.reconstruction.running import evaluate
    from dtk_core.experiments.reconstruction.samples import load_treebank
    from dtk_core.experiments.reconstruction.summary import Summary
    from dtk_core.experiments.systems.comparison import compare_systems
    from dtk_core.kernels.explain.calculation import calculate
    from dtk_core.kernels.explain.explanation import explain
    from dtk_core.kernels.presets import preset
    from dtk_core.kernels.roles.explaining import explain_roles
    from dtk_core.kernels.scoring import gram, pair_scores, score
    from dtk_core.language.idf import idf
    from dtk_core.language.lemmas import lemmas
    from dtk_core.language.model import load_model
    from dtk_core.language.parser import load_parser
    from dtk_core.language.spaces import TableSpace, default_space, named_space
    from dtk_core.language.spaces.cooccurrence import build_space
    from dtk_core.language.spaces.reading import read_space
    from dtk_core.render.payloads.wordless import wordless_payload

__all__ = [
    "CFG",
    "GAP",
    "TOLERANCE",
    "Attempt",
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
    "Selection",
    "Setup",
    "Summary",
    "TableSpace",
    "Tree",
    "TreeKernel",
    "Vocabulary",
    "as_dependencies",
    "as_tree",
    "binarize",
    "build_space",
    "builtin_grammar",
    "builtin_vocabulary",
    "calculate",
    "cky",
    "compare_systems",
    "conllu_text",
    "debinarize",
    "decode",
    "default_space",
    "diagnose",
    "edits",
    "evaluate",
    "exact_kernel",
    "explain",
    "explain_roles",
    "gram",
    "gram_matrix",
    "idf",
    "kernel_score",
    "lemmas",
    "load_model",
    "load_parser",
    "load_treebank",
    "load_vectors",
    "make_plan",
    "mark_up",
    "named_space",
    "pair_scores",
    "parse",
    "parser_errors",
    "phrase_meaning",
    "phrase_similarity",
    "preset",
    "read_cfg",
    "read_grammar",
    "read_space",
    "read_tree",
    "read_trees",
    "read_vocabulary",
    "role_changes",
    "role_vector",
    "save_vectors",
    "scan_trees",
    "score",
    "score_attachment",
    "verify",
    "what_if_runs",
    "who_did_what",
    "wordless_payload",
]

_LOADED_WHEN_USED = {
    "api.transformers": ("DistributedTrees", "TreeKernel"),
    "decoding.diagnosis": ("Attempt", "diagnose", "what_if_runs"),
    "decoding.setup": ("Setup",),
    "decoding.verification": ("TOLERANCE", "verify"),
    "experiments.parser_errors.scoring": ("parser_errors",),
    "experiments.reconstruction.plan": ("Selection", "make_plan"),
    "experiments.reconstruction.running": ("evaluate",),
    "experiments.reconstruction.samples": ("load_treebank",),
    "experiments.reconstruction.summary": ("Summary",),
    "experiments.systems.comparison": ("compare_systems",),
    "kernels.explain.calculation": ("calculate",),
    "kernels.explain.explanation": ("explain",),
    "kernels.presets": ("preset",),
    "kernels.roles.explaining": ("explain_roles",),
    "kernels.scoring": ("gram", "pair_scores", "score"),
    "language.idf": ("idf",),
    "language.lemmas": ("lemmas",),
    "language.model": ("load_model",),
    "language.parser": ("load_parser",),
    "language.spaces": ("TableSpace", "default_space", "named_space"),
    "language.spaces.cooccurrence": ("build_space",),
    "language.spaces.reading": ("read_space",),
    "render.payloads.wordless": ("wordless_payload",),
}
"""scikit-learn alone takes a second to load."""

show_in_notebooks()


def __getattr__(name: str) -> Any:
    for module, names in _LOADED_WHEN_USED.items():
        if name in names:
            return getattr(import_module(f"dtk_core.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

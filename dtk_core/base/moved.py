"""Released module paths that live elsewhere now. Importing an old path gives the very same module as the new."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "dtk_core."
MOVED = {
    "decoding.chart": "decoding.paper.chart",
    "decoding.completions": "decoding.paper.completions",
    "decoding.cyk": "decoding.paper.cyk",
    "decoding.cyk_plus": "decoding.paper.cyk_plus",
    "decoding.diagnosis.attempt": "decoding.attempt",
    "decoding.diagnosis.visible": "decoding.visible",
    "decoding.items": "decoding.paper.items",
    "decoding.rule_index": "decoding.paper.rule_index",
    "decoding.scorer": "decoding.paper.scorer",
    "decoding.trace": "charts.trace",
    "kernels.calculation": "kernels.explain.calculation",
    "kernels.compiling": "kernels.engine.compiling",
    "kernels.composition": "kernels.engine.composition",
    "kernels.explanation": "kernels.explain.explanation",
    "kernels.forest": "kernels.engine.forest",
    "kernels.kelp": "kernels.formats.kelp",
    "kernels.labels": "kernels.engine.labels",
    "kernels.lexicon": "kernels.engine.lexicon",
    "kernels.matrix_files": "kernels.formats.matrix_files",
    "kernels.node_similarity": "kernels.engine.node_similarity",
    "kernels.overflow": "kernels.engine.overflow",
    "kernels.pair_table": "kernels.engine.pair_table",
    "kernels.recursion": "kernels.engine.recursion",
    "kernels.role_swaps": "kernels.roles.swaps",
    "language.accuracy": "language.parser.accuracy",
    "language.model_files": "language.model.model_files",
    "language.onnx_cut": "language.model.onnx_cut",
    "language.span_chart": "language.parser.span_chart",
    "language.spelling": "language.parser.spelling",
    "language.word_pieces": "language.model.word_pieces",
    "render.comparison": "render.trees.comparison",
    "render.encoding_plots": "render.plots.encoding",
    "render.latex": "render.trees.latex",
    "render.marked_tree": "render.trees.marked_tree",
    "render.node_pairs": "render.plots.node_pairs",
    "render.player_payload": "render.payloads.player",
    "render.reconstruction": "render.plots.reconstruction",
    "render.round_trip_payload": "render.payloads.round_trip",
    "render.sideways_tree": "render.trees.sideways_tree",
    "render.task_figures": "render.plots.tasks",
    "render.tree_graphviz": "render.trees.tree_graphviz",
    "render.tree_layout": "render.trees.tree_layout",
    "render.tree_svg": "render.trees.tree_svg",
}


class OldPaths(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_moved = fullname.startswith(_PACKAGE) and fullname.removeprefix(_PACKAGE) in MOVED
        return ModuleSpec(fullname, self) if is_moved else None

    def exec_module(self, module: ModuleType) -> None:
        new_path = _PACKAGE + MOVED[module.__name__.removeprefix(_PACKAGE)]
        sys.modules[module.__name__] = importlib.import_module(new_path)

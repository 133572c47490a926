import math
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from dtk_core.cli.console import notify, print_json, progress_bar
from dtk_core.cli.inputs import GrammarFiles, NoClean, SkipBroken, load_grammar, universal_grammar
from dtk_core.cli.options import with_flags
from dtk_core.decoding.label_sets import has_universal_tags
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, SETTINGS
from dtk_core.encoding.storage import load_vectors
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.dependencies.mapping import ROOT_LABEL
from dtk_core.trees.tree import Tree


@with_flags({name: each for name, each in SETTINGS.items() if name not in ENCODER_SETTINGS})
def command(
    file: Annotated[str, typer.Argument(metavar="V.npz", help="Vectors from `dtk encode`; - is standard input.")],
    grammar: GrammarFiles = None,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give each tree with its distance and verdict.")] = False,
    conllu: Annotated[bool, typer.Option("--conllu", help="Print dependency trees as CoNLL-U.")] = False,
    **settings: Any,
) -> None:
    """Recover the trees: one a line, and an empty line where there is none."""
    setup = DEFAULT_SETUP.but(**settings)
    vectors = load_vectors(file)
    if conllu and as_json:
        raise typer.BadParameter("choose one of --json and --conllu")
    universal = (conllu or not grammar) and has_universal_tags(vectors[0])
    rules = (
        universal_grammar([setup]) if universal and not grammar else load_grammar(grammar, not no_clean, skip_broken)
    )
    summaries = []
    with progress_bar("Decoding") as progress:
        for number, encoded in enumerate(vectors, 1):
            result = setup.attempt(encoded, rules).run()
            summaries.append(_summary(result))
            if conllu:
                print(_conllu(result, encoded.words, universal, setup.record.keeps_helpers), end="")
            elif not as_json:
                print(result.tree or "")
            progress(number, len(vectors))
    if as_json:
        print_json({"results": summaries})
    verified = sum(summary["verified"] for summary in summaries)
    notify([f"{verified:,} of {len(vectors):,} verified" + (f". {result.verdict}" if not verified else "")])


def _conllu(result: DecodeResult, words: Sequence[str], universal: bool, keeps_helpers: bool) -> str:
    """A sentence that was not decoded keeps its place, with every word under the first."""
    from dtk_core.kernels.markup import as_dependencies

    if result.tree is None:
        return "# decoded = no\n" + conllu_text(Tree(ROOT_LABEL, words))
    tree = debinarize(result.tree) if keeps_helpers else result.tree
    return conllu_text(tree if universal else as_dependencies(tree))


def _summary(result: DecodeResult) -> dict[str, Any]:
    distance = result.distance if result.distance is not None and math.isfinite(result.distance) else None
    tree = str(result.tree) if result.tree else None
    return {"tree": tree, "distance": distance, "verified": result.verified, "verdict": result.verdict}

import math
from typing import Annotated, Any

import typer

from dtk_core.cli import options
from dtk_core.cli.console import notify, print_json, progress_bar
from dtk_core.cli.inputs import GrammarFiles, NoClean, SkipBroken, load_grammar
from dtk_core.decoding.decode import decode
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import BEAM, BUDGET, DECODERS, FILTER, INCOMPLETE_BEAM, NOISE, SearchSettings
from dtk_core.encoding.storage import load_vectors


def command(
    file: Annotated[str, typer.Argument(metavar="V.npz", help="Vectors from `dtk encode`; - is standard input.")],
    decoder: Annotated[str, typer.Option(help=f"One of {', '.join(DECODERS)}.")] = "residual",
    grammar: GrammarFiles = None,
    p: options.Filter = FILTER.default,
    m: options.Beam = BEAM.default,
    incomplete_beam: options.IncompleteBeam = INCOMPLETE_BEAM.default,
    as_printed: options.AsPrinted = False,
    no_root_variety: options.NoRootVariety = False,
    no_rerank: options.NoRerank = False,
    budget: options.Budget = BUDGET.default,
    noise: options.Noise = NOISE.default,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give each tree with its distance and verdict.")] = False,
) -> None:
    """Recover the trees: one a line, and an empty line where there is none."""
    settings = SearchSettings(p, m, incomplete_beam, as_printed, not no_root_variety, not no_rerank, budget)
    noise = NOISE.check(noise)
    vectors = load_vectors(file)
    rules = load_grammar(grammar, not no_clean, skip_broken)
    summaries = []
    with progress_bar("Decoding") as progress:
        for number, encoded in enumerate(vectors, 1):
            result = decode(encoded.with_noise(noise) if noise else encoded, decoder, rules, settings)
            summaries.append(_summary(result))
            if not as_json:
                print(result.tree or "")
            progress(number, len(vectors))
    if as_json:
        print_json({"results": summaries})
    verified = sum(summary["verified"] for summary in summaries)
    notify([f"{verified:,} of {len(vectors):,} verified" + (f". {result.verdict}" if not verified else "")])


def _summary(result: DecodeResult) -> dict[str, Any]:
    distance = result.distance if result.distance is not None and math.isfinite(result.distance) else None
    tree = str(result.tree) if result.tree else None
    return {"tree": tree, "distance": distance, "verified": result.verified, "verdict": result.verdict}

import math
from typing import Annotated, Any

import typer

from dtk_core.cli.console import notify, print_json, progress_bar
from dtk_core.cli.inputs import GrammarFiles, NoClean, SkipBroken, load_grammar
from dtk_core.cli.options import with_flags
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.setup import DEFAULT_SETUP, ENCODER_SETTINGS, SETTINGS
from dtk_core.encoding.storage import load_vectors


@with_flags({name: each for name, each in SETTINGS.items() if name not in ENCODER_SETTINGS})
def command(
    file: Annotated[str, typer.Argument(metavar="V.npz", help="Vectors from `dtk encode`; - is standard input.")],
    grammar: GrammarFiles = None,
    no_clean: NoClean = False,
    skip_broken: SkipBroken = False,
    as_json: Annotated[bool, typer.Option("--json", help="Give each tree with its distance and verdict.")] = False,
    **settings: Any,
) -> None:
    """Recover the trees: one a line, and an empty line where there is none."""
    setup = DEFAULT_SETUP.but(**settings)
    vectors = load_vectors(file)
    rules = load_grammar(grammar, not no_clean, skip_broken)
    summaries = []
    with progress_bar("Decoding") as progress:
        for number, encoded in enumerate(vectors, 1):
            result = setup.attempt(encoded, rules).run()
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

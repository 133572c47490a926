"""Flags that several subcommands share, worded from the same declarations as the app's controls."""

from typing import Annotated, Any

import typer

from dtk_core.base.settings import Setting
from dtk_core.decoding.settings import BEAM, BUDGET, FILTER, INCOMPLETE_BEAM, NOISE
from dtk_core.encoding.settings import DECAY, DIMENSION, SEED


def setting_option(setting: Setting[Any], *flags: str) -> Any:
    return typer.Option(*flags, help=f"{setting.title.capitalize()}. {setting.meaning}")


Dimension = Annotated[int, setting_option(DIMENSION, "-d")]
Decay = Annotated[float, setting_option(DECAY, "--lam")]
Seed = Annotated[int, setting_option(SEED, "--seed")]
Unlexicalized = Annotated[bool, typer.Option("--unlexicalized", help="Encode each word's position, not the word.")]

Filter = Annotated[float, setting_option(FILTER, "-p")]
Beam = Annotated[int, setting_option(BEAM, "-m")]
IncompleteBeam = Annotated[int, setting_option(INCOMPLETE_BEAM, "--incomplete-beam")]
Budget = Annotated[float, setting_option(BUDGET, "--budget")]
Noise = Annotated[float, setting_option(NOISE, "--noise")]
AsPrinted = Annotated[
    bool,
    typer.Option("--as-printed", help="Rerank by dot product and keep m incomplete items, as the paper does."),
]
NoRootVariety = Annotated[bool, typer.Option("--no-root-variety", help="Keep no extra trees with other roots.")]
NoRerank = Annotated[bool, typer.Option("--no-rerank", help="Take the last cell's first tree without reranking.")]

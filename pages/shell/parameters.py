"""The parameters that pages share. Their names and defaults are part of every saved link, and must not change."""

from dataclasses import replace

from dtk_core.decoding import settings as search
from dtk_core.decoding.decoders import DECODERS
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding import settings as encoding
from dtk_core.encoding.encoder import Encoder
from pages.shell.state import choice_param, flag_param, number_param, text_param

DECODER_TITLES = {"cyk": "CYK", "cyk-debinarized": "CYK, debinarised", "cyk+": "CYK+", "residual": "Residual"}
DECODER_MEANINGS = {
    "cyk": "The paper's CYK needs two children per node, so wider nodes are split first, with helpers such as @NP.",
    "cyk-debinarized": "The paper's CYK on the split tree, with the helpers such as @NP taken out again afterwards.",
    "cyk+": "The paper's CYK+ takes any tree as it is, and builds wide rules one child at a time.",
    "residual": "Our extension needs no rules: it subtracts its answer from the vector, and decodes what is left.",
}

DIMENSION = number_param("d", encoding.DIMENSION)
DECAY = number_param("lam", encoding.DECAY)
SEED = number_param("seed", encoding.SEED)
LEXICALIZED = flag_param(
    "lexicalized", True, "Words in the vector",
    "Lexicalised, the vector holds the words themselves; unlexicalised, only their positions 1, 2, 3…",
)  # fmt: skip
DECODER = choice_param("decoder", DECODERS, "cyk+", "Decoder", "\n\n".join(DECODER_MEANINGS.values()))
FILTER = number_param("p", search.FILTER)
BEAM = number_param("m", search.BEAM)
INCOMPLETE_BEAM = number_param("k", search.INCOMPLETE_BEAM)
BUDGET = number_param("budget", replace(search.BUDGET, high=2.0), default=0.4)
"""Lower than the command's, since the server is shared."""
NOISE = number_param("noise", search.NOISE)
AS_PRINTED = flag_param(
    "as_printed", False, "As printed in the paper",
    "Turns off our two departures: reranking by distance to the vector, and CYK+'s own beam for incomplete items.",
)  # fmt: skip
ROOT_VARIETY = flag_param(
    "root_variety", True, "Keep other roots",
    "Each cell also keeps trees whose root differs from its best tree's, in case a larger rule needs one.",
)  # fmt: skip
RERANK = flag_param(
    "rerank", True, "Rerank the last cell",
    "Encodes each tree of the last cell again, and picks the one that matches the vector best.",
)  # fmt: skip
PROJECTOR = flag_param(
    "projector", False, "Projector mode", "Large type on every page, and fewer controls around the chart."
)
STEP = text_param("step")
"""The player's place."""

DIMENSION_STEPS = tuple(2**power for power in range(4, 17))
DECAY_STEPS = tuple(step / 20 for step in range(1, 21))
FILTER_STEPS = (1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0, 100.0)
BUDGET_STEPS = (0.01, 0.05, 0.1, 0.2, 0.4, 1.0, 2.0)
NOISE_STEPS = (0.0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0)


def current_encoder() -> Encoder:
    return Encoder(DIMENSION.get(), DECAY.get(), SEED.get(), LEXICALIZED.get())


def current_search_settings() -> SearchSettings:
    return SearchSettings(
        p=FILTER.get(),
        m=BEAM.get(),
        incomplete_beam=INCOMPLETE_BEAM.get(),
        as_printed=AS_PRINTED.get(),
        root_variety=ROOT_VARIETY.get(),
        rerank=RERANK.get(),
        budget=BUDGET.get(),
    )


def link_values(encoder: Encoder, settings: SearchSettings | None = None, noise: float = 0.0) -> dict[str, object]:
    """The parameters that give another page these settings."""
    values: dict[str, object] = {
        DIMENSION.name: encoder.d,
        DECAY.name: encoder.lam,
        SEED.name: encoder.seed,
        LEXICALIZED.name: encoder.lexicalized,
        NOISE.name: noise,
    }
    if settings is not None:
        values |= {
            FILTER.name: settings.p,
            BEAM.name: settings.m,
            INCOMPLETE_BEAM.name: settings.incomplete_beam,
            AS_PRINTED.name: settings.as_printed,
            ROOT_VARIETY.name: settings.root_variety,
            RERANK.name: settings.rerank,
            BUDGET.name: settings.budget,
        }
    return values

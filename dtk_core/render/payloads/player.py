"""A decoding for the chart player."""

from dtk_core.base.errors import DtkError
from dtk_core.decoding.decoders import RECORDS
from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.render.payloads.chart import PLAYER_WORDS, chart_payload, position_at
from dtk_core.trees.tree import Tree

__all__ = ["PLAYER_WORDS", "player_payload", "position_at"]


def player_payload(
    result: DecodeResult, encoded: EncodedTree, settings: SearchSettings, gold: Tree | None = None
) -> str:
    """JSON for the player. `gold` is the original tree as the user has it."""
    narrate = RECORDS[result.decoder].narrate
    if narrate is None:
        raise DtkError(f"the {result.decoder} decoder fills no chart; wordless_payload gives its own view")
    if result.trace is None:
        raise DtkError("the chart player needs a trace: decode with trace=True")
    return chart_payload(
        result.trace,
        encoded.words,
        narrate(settings),
        title="Decoding {sentence} from its vector",
        about=f"the {result.decoder} decoder, with a vector of {encoded.d:,} numbers",
        verdict=result.verdict,
        verified=result.verified,
        gold=gold and encoded.encoder.prepare(gold, encoded.binarized),
        pieces=result.pieces,
        facts={"d": f"{encoded.d:,}"},
    )

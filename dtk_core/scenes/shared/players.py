"""The chart player and the wordless view. Everything after the first drawing happens in the browser."""

from dtk_core.render.payloads.player import PLAYER_WORDS
from dtk_core.scenes.blocks import Block, Mounted, Text
from dtk_core.scenes.inputs import Inputs


def wordless_view(payload: str | None) -> Block:
    return Mounted("wordless", "wordless", {"payload": payload})


def chart_player(inputs: Inputs, payload: str | None, words: int) -> Block:
    if words > PLAYER_WORDS.most:
        limit = f"The chart player stops at {PLAYER_WORDS.most} words, and this sentence has {words}."
        return Text(f"{limit} It is decoded all the same.", "info")
    return Mounted("player", "player", {"payload": payload, "position": inputs["step"]})

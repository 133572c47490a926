"""The chart player. Everything after the first drawing happens in the browser, from the decoder's trace."""

import streamlit as st

from dtk_core.decoding.result import DecodeResult
from dtk_core.decoding.settings import SearchSettings
from dtk_core.encoding.encoder import EncodedTree
from dtk_core.render.player_payload import PLAYER_WORDS, player_payload
from dtk_core.trees.tree import Tree
from pages.widgets.assets import asset_text, component_style

__all__ = ["PLAYER_WORDS", "chart_player"]

_SCRIPTS = (
    "dom", "model", "timeline", "pseudocode", "wording", "chart", "partial_tree", "inspector", "passes", "exporting",
    "controls", "player",
)  # fmt: skip
SCRIPT = asset_text("figure/saving.js", *(f"player/{name}.js" for name in _SCRIPTS))
STYLE = component_style("player/player.css", "player/chart.css", "player/inspector.css")

_player = st.components.v2.component("dtk_player", css=STYLE, js=SCRIPT)


def chart_player(
    result: DecodeResult,
    encoded: EncodedTree,
    settings: SearchSettings,
    *,
    gold: Tree | None = None,
    position: str = "",
    jump: int = 0,
    key: str = "player",
    payload: str | None = None,
) -> None:
    """Show the decoding step by step. The player moves to `position` whenever that or `jump` changes.

    Given a ready `player_payload`, it needs no trace in `result`.
    """
    if len(encoded.words) > PLAYER_WORDS.most:
        st.info(
            f"The chart player stops at {PLAYER_WORDS.most} words, and this sentence has {len(encoded.words)}. "
            "It is decoded all the same."
        )
        return
    if payload is None:
        slot = f"{key}-payload"
        shown_result, shown_gold, payload = st.session_state.get(slot, (None, None, ""))
        if shown_result is not result or shown_gold != gold:
            payload = player_payload(result, encoded, settings, gold)
            st.session_state[slot] = result, gold, payload
    _player(key=key, data={"payload": payload, "position": position, "jump": jump})

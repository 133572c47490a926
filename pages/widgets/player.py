"""The chart player. Everything after the first drawing happens in the browser, from the decoder's trace."""

import streamlit as st

from dtk_core.render.payloads.player import PLAYER_WORDS
from pages.shell.assets import asset_text, component_style

_SCRIPTS = (
    "dom", "model", "timeline", "pseudocode", "wording", "geometry", "bricks", "lights", "chart", "partial_tree",
    "predict", "inspector", "passes", "exporting", "controls", "player",
)  # fmt: skip
SCRIPT = asset_text("figure/saving.js", *(f"player/{name}.js" for name in _SCRIPTS))
STYLE = component_style("player/player.css", "player/chart.css", "player/inspector.css")

_player = st.components.v2.component("dtk_player", css=STYLE, js=SCRIPT)


def chart_player(payload: str | None, words: int, *, position: str = "", jump: int = 0, key: str = "player") -> None:
    """Show a `player_payload` step by step. The player moves to `position` whenever that or `jump` changes."""
    if words > PLAYER_WORDS.most:
        st.info(
            f"The chart player stops at {PLAYER_WORDS.most} words, and this sentence has {words}. "
            "It is decoded all the same."
        )
        return
    _player(key=key, data={"payload": payload, "position": position, "jump": jump})

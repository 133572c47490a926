"""The chart player. Everything after the first drawing happens in the browser, from the decoder's trace."""

import streamlit as st

from dtk_core.render.payloads.player import PLAYER_WORDS
from pages.shell.assets import component

_player = component("player")


def chart_player(payload: str | None, words: int, *, position: str = "", jump: int = 0, key: str = "player") -> None:
    """Show a `player_payload` step by step. The player moves to `position` whenever that or `jump` changes."""
    if words > PLAYER_WORDS.most:
        st.info(
            f"The chart player stops at {PLAYER_WORDS.most} words, and this sentence has {words}. "
            "It is decoded all the same."
        )
        return
    _player(key=key, data={"payload": payload, "position": position, "jump": jump})

"""The chart player and the wordless view. Everything after the first drawing happens in the browser."""

import streamlit as st

from dtk_core.render.payloads.player import PLAYER_WORDS
from pages.shell.assets import component

_player = component("player")


def wordless_view(payload: str | None, key: str = "wordless") -> None:
    """Play a `wordless_payload`, from the start whenever it changes."""
    component("wordless")(key=key, data={"payload": payload})


def chart_player(payload: str | None, words: int, *, position: str = "", jump: int = 0, key: str = "player") -> None:
    """Show a `player_payload` step by step. The player moves to `position` whenever that or `jump` changes."""
    if words > PLAYER_WORDS.most:
        st.info(
            f"The chart player stops at {PLAYER_WORDS.most} words, and this sentence has {words}. "
            "It is decoded all the same."
        )
        return
    _player(key=key, data={"payload": payload, "position": position, "jump": jump})

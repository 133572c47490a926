"""Draws the blocks of a scene."""

from collections.abc import Iterable, Sequence
from typing import Literal

import streamlit as st

from dtk_core.render.scenes import blocks as kinds
from dtk_core.render.scenes.blocks import Block, Pick, Picture, Text
from pages.shell.assets import component
from pages.shell.state import set_values
from pages.widgets.figures import is_dark, show_picture, show_plot

_gallery = component("gallery")


def show_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        match block:
            case Text():
                _show_text(block)
            case kinds.Table() | kinds.Verdict():
                st.html(block.html)
            case Picture():
                clicked = show_picture(block, bool(block.picks))
                _follow(None if clicked is None else block.picks.get(clicked))
            case kinds.SideBySide(pictures):
                _show_side_by_side(pictures)
            case kinds.Plot(draw, key, height):
                show_plot(draw(is_dark()), key, height)
            case kinds.Cards(cards, key):
                clicked = _gallery(key=key, data=block.data, on_clicked_change=lambda: None).get("clicked")
                _follow(cards[clicked].pick if clicked in range(len(cards)) else None)
            case kinds.Buttons():
                _show_buttons(block)
            case kinds.Folded(title, inside):
                with st.expander(title, type="compact"):
                    show_blocks(inside)
            case kinds.Columns(weights, columns):
                for place, inside in zip(st.columns(weights, gap="medium"), columns, strict=True):
                    with place:
                        show_blocks(inside)


def _follow(pick: Pick | None) -> None:
    if pick is not None:
        set_values(pick)
        st.rerun()


def _show_text(text: Text) -> None:
    if text.kind in ("info", "warning"):
        (st.info if text.kind == "info" else st.warning)(text.markdown)
    else:
        show = st.caption if text.kind == "caption" else st.markdown
        show(text.markdown, text_alignment="center" if text.centred else "left")


def _show_side_by_side(pictures: Sequence[Picture]) -> None:
    with st.container(horizontal=True, gap="medium"):
        show_blocks(pictures)
    widths = (f".st-key-{each.key}{{flex:1 1 {each.least_width}px;min-width:0}}" for each in pictures)
    st.html(f"<style>{''.join(widths)}</style>")


def _show_buttons(row: kinds.Buttons) -> None:
    across: Literal["center", "left"] = "center" if row.centred else "left"
    place = (
        st.container(gap=None)
        if row.listed
        else st.container(horizontal=True, vertical_alignment="center", horizontal_alignment=across)
    )
    for number, item in enumerate(row.items):
        if isinstance(item, Text):
            place.markdown(item.markdown, width="content")
        else:
            place.button(
                item.markdown, key=f"{row.key}-{number}", type="tertiary" if row.listed else "secondary",
                disabled=item.pick is None, on_click=set_values, args=(item.pick,),
            )  # fmt: skip

"""Draws the blocks of a scene. It knows kinds of block, and no page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from dtk_core.base.assets import asset_text
from dtk_core.scenes import blocks as kinds
from dtk_core.scenes.blocks import Block, Pick
from dtk_core.scenes.pages import scene
from pages.shell.assets import component, page_file
from pages.shell.history import keep_tab
from pages.shell.safe_text import errors_shown, show_text
from pages.shell.slots import Slot
from pages.shell.state import choice_param, settle, visit
from pages.widgets import controls
from pages.widgets.figures import is_dark, show_plot
from pages.widgets.host import follow, tab_inputs
from pages.widgets.scene_controls import show_button, show_control, show_menu
from pages.widgets.tree_editor import tree_editor
from pages.widgets.uploads import file_input

_IS_IN_PAGE = Slot("the quick part is drawn with its page", False)
_DRAWN_WITH = Slot[dict[str, str]]("values of the quick part", {})


def show_scene(page: str) -> None:
    show_blocks(scene(replace(tab_inputs(), page=page)))


def show_blocks(blocks: Iterable[Block]) -> None:
    with errors_shown():
        for block in blocks:
            _show(block)


def _show(block: Block) -> None:
    match block:
        case kinds.Text() | kinds.Html() | kinds.Table() | kinds.Verdict():
            show_text(block)
        case kinds.Picture(key=key, click=click):
            _clickable("figure", key, block.data, click or (lambda index: None))
        case kinds.Cards(cards, key):
            _clickable("gallery", key, block.data, {place: card.pick for place, card in enumerate(cards)}.get)
        case kinds.SideBySide(pictures):
            _show(kinds.row(*pictures, align="top", gap="medium"))
            widths = (f".st-key-{each.key}{{flex:1 1 {each.least_width}px;min-width:0}}" for each in pictures)
            st.html(f"<style>{''.join(widths)}</style>")
        case kinds.Plot(draw, key, height):
            show_plot(draw(is_dark()), key, height)
        case kinds.Mounted(name, key, data):
            component(name)(key=key, data={**data, "jump": visit().jumps})
        case kinds.Preview(documents):
            for tab, (title, document) in zip(st.tabs(list(documents)), documents.items(), strict=True):
                tab.iframe(document, height=520, alt=title)
        case kinds.Control():
            show_control(block)
        case kinds.Button():
            show_button(block)
        case kinds.Menu():
            show_menu(block)
        case kinds.Door(page, markdown):
            st.page_link(page_file(page), label=markdown)
        case kinds.FileInput(name, label, then):
            file_input(name, label, on_upload=lambda: follow(then() or None))
        case kinds.Download(label, file_name, make):
            st.download_button(label, make, file_name, on_click="ignore", icon=":material/download:")
        case kinds.Editor(tree, key, change):
            tree_editor(tree, key, lambda edited: follow(change(edited)))
        case kinds.Settle(values):
            settle(values)
        case kinds.Quick(names, make) if names:
            _IS_IN_PAGE.set(True)
            _quick_part(make, names)
        case kinds.Quick(_, make):
            # A fragment has a container of its own, and the elements must keep their places.
            _show(kinds.Group(make()))
        case kinds.Busy(title, make):
            place = st.container()
            with st.spinner(title), place:
                show_blocks(make())
        case _:
            for container, inside in _containers(block):
                with container:
                    show_blocks(inside)


def _containers(block: Any) -> Iterable[tuple[Any, Iterable[Block]]]:
    if isinstance(block, kinds.Columns):
        layout: dict[str, Any] = {"gap": block.gap, "vertical_alignment": block.align, "border": block.border}
        return zip(st.columns(block.weights, **layout), block.columns, strict=False)
    if isinstance(block, kinds.Tabs):
        place: Any = controls.tabs(choice_param(block.name, block.titles, block.shown), block.titles, block.shown)[1]
    elif isinstance(block, kinds.Folded):
        place = st.expander(block.title, type="compact")
    elif isinstance(block, kinds.Panel):
        place = controls.panel(block.title, block.key) if block.key else st.popover(block.title)
    else:
        place = st.container(
            key=block.key or None, gap=block.gap, width=block.width, border=block.border, horizontal=block.is_row,
            vertical_alignment=block.align, horizontal_alignment="center" if block.centred else "left",
            wrap=block.wraps,
        )  # fmt: skip
    return [] if place is None else [(place, block.blocks)]


def _clickable(name: str, key: str, data: Mapping[str, Any], click: Callable[[int], Pick | None]) -> None:
    def clicked() -> None:
        if isinstance(index := st.session_state.get(key, {}).get("clicked"), int):
            follow(click(index))

    component(name)(key=key, data=data, on_clicked_change=clicked)


@st.fragment
def _quick_part(make: Callable[[], Iterable[Block]], names: Sequence[str]) -> None:
    """Redrawn alone when one of these parameters changes, which spares the browser the rest."""
    texts, is_alone = dict(visit().texts), not _IS_IN_PAGE.take()
    changed = {name for name, _ in texts.items() ^ _DRAWN_WITH.get().items()}
    if is_alone and not (changed and changed.issubset(names)):
        st.rerun()
    _DRAWN_WITH.set(texts)
    show_blocks(make())
    if is_alone:
        keep_tab()
    values = tuple((name, visit().used[name]) for name in names)
    st.components.v2.component("dtk_link_values", js=asset_text("frame/link_values.js"))(data=values, key="link-values")

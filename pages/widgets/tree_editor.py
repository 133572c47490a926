"""The tree editor in the app."""

from collections.abc import Callable, Mapping

import streamlit as st

from dtk_core.scenes.editing import EditHistory
from dtk_core.trees.tree import Tree
from pages.shell.assets import component
from pages.shell.slots import Slot

_HISTORY = Slot("tree editor", EditHistory())


def tree_editor(tree: Tree, key: str, on_edit: Callable[[Tree], None]) -> None:
    history = _HISTORY.of(key).get()

    def edited() -> None:
        edit = st.session_state.get(key, {}).get("edit")
        if isinstance(edit, Mapping) and (changed := history.carry_out(edit, tree)):
            on_edit(changed)

    component("editor")(key=key, data=history.data_for(tree), on_edit_change=edited)

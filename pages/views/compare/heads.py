"""Each phrase's head and the rule that chose it, which the visitor may overrule."""

import streamlit as st

from dtk_core.kernels.markup import mark_up, read_heads, write_heads
from pages.shell.safe_text import show_table
from pages.views.compare.state import Side
from pages.widgets import controls

_LONGEST_TEXT = 36


def show_heads(sides: tuple[Side, Side]) -> None:
    st.caption(
        "A head is the word that a phrase is about, and it is handed up the thick lines. Choose another, here or "
        "by a click on a child above, and CSPTK and the roles move; PTK and SPTK take no notice of heads."
    )
    for side, column in zip(sides, st.columns(2, gap="medium"), strict=True):
        with column:
            if side.marked.arcs:
                st.caption(f"{side.name} is a dependency tree: its arcs give its heads.")
                continue
            _show_chooser(side)
            phrases = [(index, node) for index, node in enumerate(side.marked.nodes) if node.is_compound]
            rows = [[_described(side, index), node.pair, node.rule] for index, node in phrases]
            show_table([f"Phrase of {side.name}", "Head, modifier", "Why that head"], rows)


def choose_head(side: Side, phrase: int, child: int) -> None:
    heads = read_heads(side.heads.get()) | {phrase: child}
    if child == mark_up(side.tree).nodes[phrase].head_child:
        del heads[phrase]
    side.heads.set(write_heads(heads))


def _show_chooser(side: Side) -> None:
    nodes, name = side.marked.nodes, side.heads.name
    phrases = {
        f"{index}. {_described(side, index)}": index for index, node in enumerate(nodes) if len(node.children) > 1
    }
    if not phrases:
        st.caption(f"No phrase of {side.name} has more than one child, so there is no head to choose.")
        return
    first, second = st.columns(2, gap="xsmall")
    index = phrases[first.selectbox(f"Phrase of {side.name}", list(phrases), key=f"phrase-{name}")]
    children = [f"{place + 1}. {_described(side, child)}" for place, child in enumerate(nodes[index].children)]

    def overrule() -> None:
        choose_head(side, index, children.index(st.session_state[f"child-{name}"]))

    head = nodes[index].head_child or 0
    controls.show_in_widget(f"child-{name}", children[head])
    second.selectbox(f"Its head, in {side.name}", children, head, key=f"child-{name}", on_change=overrule)
    if side.heads.get():
        st.button(f"Put {side.name}'s heads back", key=f"reset-{name}", on_click=side.heads.set, args=("",))


def _described(side: Side, index: int) -> str:
    words = side.marked.text_under(index)
    shortened = words if len(words) <= _LONGEST_TEXT else words[:_LONGEST_TEXT] + "…"
    return f"{side.marked.nodes[index].label}: {shortened}"

"""A typed sentence beside a tree that has other words."""

from html import escape

import streamlit as st

from dtk_core.trees.sentence_match import match_sentence
from dtk_core.trees.tree import Tree


def show_mismatch(sentence: str, tree: Tree) -> bool:
    """Whether there was one to show."""
    match = match_sentence(sentence, tree)
    if match.agrees:
        return False
    st.warning("The sentence and the tree have different words. The page uses the tree's.")
    typed = "".join(_word_cell(pair.typed, pair.same) for pair in match.pairs)
    in_tree = "".join(_word_cell(pair.in_tree, pair.same) for pair in match.pairs)
    rows = f'<tr><th scope="row">Sentence</th>{typed}</tr><tr><th scope="row">Tree</th>{in_tree}</tr>'
    st.html(f'<div class="dtk-scroll" tabindex="0"><table class="dtk-table dtk-words">{rows}</table></div>')
    return True


def _word_cell(word: str | None, same: bool) -> str:
    text = "—" if word is None else escape(word)
    return f"<td>{text}</td>" if same else f"<td><mark>{text}</mark></td>"

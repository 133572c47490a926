"""A short history of the trees and sentences that a visitor has typed, on any page."""

from typing import NamedTuple

from dtk_core.trees.tree import Tree
from pages.shell.keeping import LastingSlot
from pages.shell.state import visit
from pages.shell.tree_parameters import TREE_INPUTS

TREES_KEPT = 10
_WORDS_SHOWN = 8
_HISTORY = LastingSlot[list[list[str]]]("own trees", [])


class OwnTree(NamedTuple):
    words: str
    text: str
    sentence: str
    """What was typed, where the tree is the parser's guess."""


def own_trees() -> dict[str, OwnTree]:
    """By a title for a menu, the latest first."""
    titled = {}
    for place, entry in enumerate(map(OwnTree._make, _HISTORY.get()), 1):
        words = entry.words.split()
        titled[f"Yours {place}: {' '.join(words[:_WORDS_SHOWN])}{' …' * (len(words) > _WORDS_SHOWN)}"] = entry
    return titled


def shows_own_tree() -> bool:
    """Whether a tree input holds something that the visitor typed, now or once a loan ends."""
    state = visit()
    texts = state.loan.own if state.loan else state.texts
    return any(texts.get(names.text.name) == own.text for names in TREE_INPUTS.values() for own in own_trees().values())


def remember_tree(tree: Tree, text: str, sentence: str = "", is_edit: bool = False) -> None:
    """An edit takes the place of the latest tree over the same words, so that small steps crowd out nothing."""
    entry, history = OwnTree(" ".join(tree.words), text, sentence), [OwnTree(*each) for each in _HISTORY.get()]
    if history[:1] != [entry]:
        earlier = history[1:] if is_edit and history and history[0].words == entry.words else history
        _HISTORY.set([list(each) for each in [entry, *(each for each in earlier if each.text != text)][:TREES_KEPT]])

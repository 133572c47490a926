"""What a bracket means that holds only a label: a word, as KeLP and forest write them, or a node that is empty."""

import re
from collections.abc import Callable

from dtk_core.trees.cleaning import is_phrase_label
from dtk_core.trees.notations.assembling import EMPTY, NO_WORD, Assembler, Fault, Reading
from dtk_core.trees.tree import Tree

Meaning = Callable[[str, Tree], Tree | str | None]
"""From a wordless bracket's label and its parent to what stands in its place."""

_CATEGORY = re.compile(
    r"(?:[A-Z]|v|Adj|Adv|Agr[SO]?|Asp|Aux|Comp|Conj|Deg|Det|Fin|Foc|Force|Infl|Neg|Num|Pred|Spec|Top|Voice"
    r"|AUX|COMP|DET|INFL|NEG|SPEC)P?(?:['’′0°⁰]|\^0|-?bar)?(?:_\w|\d)?"
)


def is_wordless(part: Tree | str) -> bool:
    return isinstance(part, Tree) and part.children[0] in (NO_WORD, EMPTY)


def settled(assembler: Assembler, start: int, end: int, meaning: Meaning) -> Reading:
    """The finished tree, without its empty nodes and those above them that hold nothing else."""
    assert assembler.tree
    if not assembler.wordless:
        return Reading(assembler.tree, end, tuple(assembler.remarks))
    empty: list[str] = []

    def rebuild(node: Tree, parts: list[Tree | str | None]) -> Tree | str | None:
        if is_wordless(node):
            return node
        for at, child in enumerate(node.children):
            if isinstance(child, Tree) and is_wordless(child):
                parts[at] = None if child.children[0] == EMPTY else meaning(child.label, node)
                empty.extend([child.label] * (parts[at] is None))
        kept = [part for part in parts if part is not None]
        return Tree(node.label, kept) if kept else None

    tree = assembler.tree.fold(lambda word: word, rebuild)
    if not isinstance(tree, Tree):
        raise Fault("this tree has no words, only empty nodes", start)
    remarks = [f"left out as empty nodes, with no word under them: {' '.join(dict.fromkeys(empty))}"] if empty else []
    return Reading(tree, end, (*assembler.remarks, *remarks))


def word_or_empty(has_bare_words: bool) -> Meaning:
    """In the linguists' notations, [C] beside a phrase is an empty head, and [dog] is a word."""

    def meaning(label: str, parent: Tree) -> str | None:
        is_alone = all(map(is_wordless, parent.children))
        if label in ("I", "A") and not (parent.label.startswith(label) and is_phrase_label(parent.label)):
            return label
        is_category = _CATEGORY.fullmatch(label) or (has_bare_words and not is_alone and label.isupper())
        return None if is_category and (has_bare_words or not is_alone) else label

    return meaning

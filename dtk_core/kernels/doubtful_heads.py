"""Where the head rules decide, and where they only guess."""

from collections.abc import Iterable, Sequence

from dtk_core.kernels.head_rules import CLAUSES, KNOWN_LABELS, choose_head
from dtk_core.kernels.marked import MarkedTree, Node
from dtk_core.language.labels import penn_label

_WORD = "?"
_LISTED = 8


def sure_heads(tree: MarkedTree) -> dict[int, int]:
    """The head child of each phrase with several, where a rule decides and no fallback or guess does."""
    found = {}
    for index, node in enumerate(tree.nodes):
        if len(node.children) > 1:
            phrase, children = _as_penn(node), tuple(_as_penn(tree.nodes[child]) for child in node.children)
            child, rule = choose_head(phrase, children)
            is_guess = rule.startswith("fallback") or _may_hide_its_verb(phrase, children, child)
            if child == node.head_child and not is_guess:
                found[index] = child
    return found


def label_notices(trees: Iterable[MarkedTree]) -> list[str]:
    """Names the labels that no head rule knows. Dependency trees and KeLP's trees bring their own heads."""
    labels = {
        node.label: None for tree in trees if tree.words and not tree.arcs for node in tree.nodes if node.children
    }
    unknown = [label for label in labels if penn_label(label) not in KNOWN_LABELS and any(map(str.isalnum, label))]
    if not unknown:
        return []
    listed = ", ".join(unknown[:_LISTED]) + f" and {len(unknown) - _LISTED:,} more" * (len(unknown) > _LISTED)
    return [
        f"The head rules do not know the label{'s' * (len(unknown) > 1)} {listed}, so heads and roles there are "
        "guesses. They know Penn Treebank, textbook and X-bar labels"
    ]


def _as_penn(node: Node) -> str:
    return penn_label(node.label) if node.children else _WORD


def _may_hide_its_verb(phrase: str, children: Sequence[str], head: int) -> bool:
    """Failing a verb that they know, the rules settle for the object, though a bare word or a tag may be the verb."""
    is_verbal = children[head].startswith("VB") or children[head] in ("VP", "MD", *CLAUSES.split())
    return phrase in ("VP", *CLAUSES.split()) and not is_verbal

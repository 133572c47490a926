"""Heads under the labels of textbooks, such as V and Det. The paper's kernels read Penn labels alone."""

from collections.abc import Sequence

from dtk_core.kernels.head_rules import CLAUSES, category, choose_head
from dtk_core.kernels.marked import MarkedTree, Node

_KIN = {
    "VB": "V VERB VT VI TV IV DTV COP", "NN": "N NOUN CN", "NML": "NOM NOMINAL N' N′", "VP": "V' V′",
    "NNP": "NAME PN PROPN PROPER PROPERNOUN", "PRP": "PRO PRON PRONOUN", "IN": "P PREP PREPOSITION ADP",
    "DT": "D DET DETERMINER ART", "JJ": "A ADJ ADJECTIVE", "ADJP": "AP", "RB": "ADV ADVERB", "CC": "CONJ",
}  # fmt: skip
PENN_KIN = {label: penn for penn, labels in _KIN.items() for label in labels.split()}
_WORD = "?"


def has_textbook_labels(tree: MarkedTree) -> bool:
    return any(node.children and category(node.label) in PENN_KIN for node in tree.nodes)


def sure_heads(tree: MarkedTree) -> dict[int, int]:
    """The head child of each phrase with several, where a rule decides and no fallback or guess does."""
    found = {}
    for index, node in enumerate(tree.nodes):
        if len(node.children) > 1:
            phrase, children = _as_penn(node), tuple(_as_penn(tree.nodes[child]) for child in node.children)
            child, rule = choose_head(phrase, children)
            if not rule.startswith("fallback") and not _may_hide_its_verb(phrase, children, child):
                found[index] = child
    return found


def _as_penn(node: Node) -> str:
    return PENN_KIN.get(category(node.label), category(node.label)) if node.children else _WORD


def _may_hide_its_verb(phrase: str, children: Sequence[str], head: int) -> bool:
    """Failing a verb that they know, the rules settle for the object, though a bare word or a tag may be the verb."""
    is_verbal = children[head].startswith("VB") or children[head] in ("VP", "MD", *CLAUSES.split())
    return phrase in ("VP", *CLAUSES.split()) and not is_verbal

"""Names the error that a reader of the two trees would see, whatever its cause."""

from enum import StrEnum

from dtk_core.trees.scoring.diff import Difference, diff_trees
from dtk_core.trees.scoring.repairs import CONJUNCTION_LABELS
from dtk_core.trees.tree import Tree


class VisibleError(StrEnum):
    NO_PARSE = "no parse"
    WORDS = "words"
    COORDINATION = "coordination"
    ATTACHMENT = "attachment"
    FLATTENING = "flattening"
    UNARY = "unary"
    LABEL = "label"
    TAG = "tag"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    VisibleError.NO_PARSE: "No tree covers the sentence.",
    VisibleError.WORDS: "Words are missing, wrong or out of order.",
    VisibleError.COORDINATION: "The wrong words are joined by a conjunction.",
    VisibleError.ATTACHMENT: "A phrase hangs from the wrong place.",
    VisibleError.FLATTENING: "A phrase is missing, and its children hang from its parent.",
    VisibleError.UNARY: "A node with a single child is missing or extra.",
    VisibleError.LABEL: "A phrase has the right words and the wrong label.",
    VisibleError.TAG: "A word has the wrong tag.",
}


def visible_error(gold: Tree, found: Tree | None) -> VisibleError | None:
    """The gravest kind of difference, in the order of `VisibleError`; None for equal trees."""
    if found is None:
        return VisibleError.NO_PARSE
    if found.words != gold.words:
        return VisibleError.WORDS
    differences = diff_trees(gold, found).differences
    gold_spans, found_spans = ({span[1:] for span in tree.spans()} for tree in (gold, found))

    def regroups(each: Difference) -> bool:
        return each.end - each.start > 1 and (each.start, each.end) not in gold_spans & found_spans

    regrouped = [each for each in differences if regroups(each)]
    if regrouped:
        gold_nodes, found_nodes = list(gold.nodes()), list(found.nodes())
        nodes = [gold_nodes[each.gold_index] for each in regrouped if each.gold_index is not None]
        nodes += [found_nodes[each.found_index] for each in regrouped if each.found_index is not None]
        if any(CONJUNCTION_LABELS.intersection(node.child_labels) for node in nodes):
            return VisibleError.COORDINATION
        only_missing = all(each.kind == "missing" for each in regrouped)
        return VisibleError.FLATTENING if only_missing else VisibleError.ATTACHMENT
    kinds = {each.kind for each in differences}
    if kinds & {"missing", "extra"}:
        return VisibleError.UNARY
    if "relabelled" in kinds:
        return VisibleError.LABEL
    return VisibleError.TAG if kinds else None

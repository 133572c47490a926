"""Parser accuracy by evalb's customary rules: labelled brackets, punctuation ignored, and PRT counted as ADVP."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dtk_core.trees.scoring.evalb import PUNCTUATION_TAGS, counted_brackets
from dtk_core.trees.tree import Tree


class Accuracy(NamedTuple):
    precision: float
    recall: float
    f1: float
    tagging: float
    """Of the words that are not punctuation."""
    exact: float


def tags_of(tree: Tree) -> list[str]:
    return [node.label for node in tree.nodes() if node.is_preterminal]


def measure(pairs: Iterable[tuple[Tree, Tree]]) -> Accuracy:
    """Over (gold, parsed) pairs. The gold tags decide what is punctuation."""
    totals: Counter[str] = Counter()
    for gold, parsed in pairs:
        counted = [tag not in PUNCTUATION_TAGS for tag in tags_of(gold)]
        wanted, found = counted_brackets(gold, counted), counted_brackets(parsed, counted)
        agreeing = sum(count and a == b for count, a, b in zip(counted, tags_of(gold), tags_of(parsed), strict=True))
        totals.update(wanted=wanted.total(), found=found.total(), matched=(wanted & found).total())
        totals.update(words=sum(counted), tagged=agreeing, sentences=1, exact=int(wanted == found))

    def share(part: str, *wholes: str) -> float:
        return len(wholes) * totals[part] / max(1, sum(totals[whole] for whole in wholes))

    return Accuracy(
        precision=share("matched", "found"),
        recall=share("matched", "wanted"),
        f1=share("matched", "found", "wanted"),
        tagging=share("tagged", "words"),
        exact=share("exact", "sentences"),
    )

"""Scores as Sekine and Collins's EVALB gives them with COLLINS.prm, on trees as their files have them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from dtk_core.trees.cleaning import TRACE_TAG
from dtk_core.trees.notations.assembling import UnlabelledRoot
from dtk_core.trees.tree import Tree

PUNCTUATION_TAGS = frozenset([",", ":", ".", "``", "''"])
CUTOFF_WORDS = 40
_DELETED = PUNCTUATION_TAGS | {"TOP", TRACE_TAG}
_SAME_AS = {"PRT": "ADVP"}


@dataclass(frozen=True)
class EvalbScores:
    """The lines of EVALB's summary, with rates from 0 to 1."""

    sentences: int
    error_sentences: int
    """Their words differ once each tree's own punctuation is deleted. Like those skipped, they are not scored."""
    skipped_sentences: int
    recall: float
    precision: float
    f1: float
    exact: float
    """EVALB's complete match, which asks nothing of the tags."""
    average_crossing: float
    no_crossing: float
    up_to_two_crossing: float
    tagging: float


def evalb_scores(pairs: Iterable[tuple[Tree, Tree | None]], most_words: int | None = None) -> EvalbScores:
    """Over (gold, predicted) pairs, with None where the parser gave no tree."""
    totals: Counter[str] = Counter()
    for gold, found in pairs:
        if most_words is None or sum(tag != TRACE_TAG for tag, _ in _tagged(gold)) <= most_words:
            totals.update(_counts(gold, found), sentences=1)

    def share(part: str, *wholes: str) -> float:
        return len(wholes) * totals[part] / max(1, sum(totals[whole] for whole in wholes))

    return EvalbScores(
        totals["sentences"], totals["error"], totals["skipped"],
        share("matched", "wanted"), share("matched", "given"), share("matched", "wanted", "given"),
        share("exact", "valid"), share("crossing", "valid"), share("uncrossed", "valid"), share("few", "valid"),
        share("tagged", "words"),
    )  # fmt: skip


def evalb_counts(gold: Tree, found: Tree | None) -> tuple[int, ...]:
    """As `Score.counts`. All are 0 for a sentence that EVALB does not score."""
    counts = _counts(gold, found)
    return tuple(int(counts.get(name, 0)) for name in ("valid", "exact", "wanted", "given", "matched"))


def counted_brackets(tree: Tree, counted: Sequence[bool]) -> Counter[tuple[str, int, int]]:
    """Over the words that count, without function tags and without the brackets that EVALB deletes."""
    places = [0, *accumulate(map(int, counted))]
    phrases = ((_label(node), a, b) for node, a, b in tree.spans() if not node.is_preterminal)
    return Counter(
        (_SAME_AS.get(label, label), places[start], places[end])
        for label, start, end in phrases
        if places[start] < places[end] and label not in _DELETED
    )


def _label(phrase: Tree) -> str:
    return "" if isinstance(phrase, UnlabelledRoot) else re.split("[-=]", phrase.label)[0]


def _tagged(tree: Tree) -> list[tuple[str, str]]:
    tags = {start: node.label for node, start, _ in tree.spans() if node.is_preterminal}
    return [(tags.get(at, ""), word) for at, word in enumerate(tree.words)]


def _reduced(tree: Tree) -> tuple[list[str], list[str], Counter[tuple[str, int, int]]]:
    """Its words, tags and brackets."""
    tagged = _tagged(tree)
    staying = [(_SAME_AS.get(tag, tag), word) for tag, word in tagged if tag not in _DELETED]
    brackets = counted_brackets(tree, [tag not in _DELETED for tag, _ in tagged])
    return [word for _, word in staying], [tag for tag, _ in staying], brackets


def _counts(gold: Tree, found: Tree | None) -> dict[str, int]:
    if found is None:
        return {"skipped": 1}
    (words, tags, wanted), (found_words, found_tags, given) = _reduced(gold), _reduced(found)
    if not found_words or words != found_words:
        return {"error" if found_words else "skipped": 1}
    crossing = sum(
        any(start < a < end < b or a < start < b < end for _, start, end in wanted) for _, a, b in given.elements()
    )
    return {
        "valid": 1, "wanted": wanted.total(), "given": given.total(), "matched": (wanted & given).total(),
        "exact": wanted == given, "crossing": crossing, "uncrossed": crossing == 0, "few": crossing <= 2,
        "words": len(words), "tagged": sum(a == b for a, b in zip(tags, found_tags, strict=True)),
    }  # fmt: skip

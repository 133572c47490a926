"""Which words negate, and what: "not bite", but also "no cat bit", "nobody bit" and "bit neither"."""

from __future__ import annotations

from dtk_core.kernels.marked import Arcs
from dtk_core.trees.dependencies.tokens import ROOT

_NEGATORS = frozenset(
    "not never no neither nor nobody noone no-one none nothing nowhere cannot n't".split()  # noqa: SIM905
)
_NEVER_NEGATE = frozenset({"discourse", "intj", "case", "compound", "flat", "punct", "reparandum"})
_IDIOMS = frozenset({
    "not only", "not just", "not merely", "or not", "no doubt", "no wonder", "no matter", "nothing but",
    "no more than", "no less than", "no fewer than", "not more than", "not less than",
})  # fmt: skip


def negators(arcs: Arcs) -> list[int]:
    """Their places. A word that is marked `Polarity=Neg` counts in any language, even where it is the verb itself."""
    return [place for place in range(len(arcs.tokens)) if _negates(arcs, place) and not _is_idiom(arcs, place)]


def _negates(arcs: Arcs, place: int) -> bool:
    token, lemma = arcs.tokens[place], arcs.words[place].lemma
    if lemma == "without":
        return token.head != ROOT and arcs.words[token.head].pos == "v"
    if lemma == "no" and token.head != ROOT and arcs.words[token.head].lemma == "nobody":
        return False  # "No one" counts once.
    is_in_a_name = token.tag == "PROPN" and token.base_relation not in ("nsubj", "obj")
    if token.tag == "INTJ" or is_in_a_name or token.base_relation in _NEVER_NEGATE:
        return False
    return lemma in _NEGATORS or token.base_relation == "neg" or token.has("Polarity=Neg") or token.has("PronType=Neg")


def _is_idiom(arcs: Arcs, place: int) -> bool:
    lemmas = [word.lemma for word in arcs.words[max(place - 1, 0) : place + 3]]
    own = min(place, 1)
    runs = (lemmas[: own + 1], lemmas[own : own + 2], lemmas[own:])
    is_number = lemmas[own] == "no" and "".join(lemmas[own + 1 : own + 2]).isdigit()
    return is_number or any(" ".join(run) in _IDIOMS for run in runs)

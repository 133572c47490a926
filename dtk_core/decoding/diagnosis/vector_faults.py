"""Failures that lie in the vector, or in how the PCFG decoder weighed it."""

import math

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis.causes import Cause, Diagnosis
from dtk_core.decoding.diagnosis.final_choice import first_wrong_node, lost_label, rule_or_tag
from dtk_core.decoding.diagnosis.other_settings import are_unrelated, other_settings
from dtk_core.decoding.result import DecodeResult
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.tree import Tree

PREDICTED = 0.9
"""A given vector with a lower cosine to its gold vector is taken for a model's guess."""
TO_THE_PCFG_DECODER = "The PCFG decoder is made for such vectors."
_EQUAL = 1e-6


def diagnose_given(attempt: Attempt, result: DecodeResult) -> Diagnosis | None:
    """None where the vector would have led to the gold tree, had the search found it."""
    given, width = attempt.given, attempt.original.width
    if given is None or (attempt.record.needs_counts and not attempt.settings.trust):
        return None
    pairs = [(attempt.original, given)]
    if are_unrelated(pairs):
        text = "The vector is no nearer to the gold tree's than a random one. Was it made with another seed?"
        return Diagnosis(Cause.ONLY_NOISE, 0, width, "", text)
    right = attempt.cosine_of(attempt.original)
    if (other := other_settings(pairs, ())) and other.cosine > PREDICTED:
        text = f"The vector was made {other.clause(given)}."
        return Diagnosis(Cause.OTHER_SETTINGS, 0, width, "", text, right, other.cosine)
    advice = f" {TO_THE_PCFG_DECODER}" * (right < PREDICTED and not attempt.record.needs_counts)
    if result.tree and result.tree.width == width and (found := _found_cosine(attempt, result.tree)) > right + _EQUAL:
        return _vector_prefers(attempt, result, right, found, advice)
    if advice and result.tree is None:
        text = f"The vector's cosine to the gold tree's is only {right:.2f}, and this decoder needs a nearly exact one."
        return Diagnosis(Cause.VECTOR, 0, width, "", text + advice, right)
    return None


def diagnose_pcfg(attempt: Attempt, result: DecodeResult) -> Diagnosis:
    from dtk_core.decoding import pcfg

    assert result.tree is not None
    if lost := lost_label(attempt):
        return lost
    right, found = attempt.cosine_of(attempt.original), _found_cosine(attempt, result.tree)
    if found > right + _EQUAL and attempt.settings.trust:
        return _vector_prefers(attempt, result, right, found)
    start, end, rule = _first_wrong(attempt, result)
    chance, score, rival = pcfg.weigh(attempt.original, result.tree, attempt.encoded, attempt.grammar, attempt.settings)
    fits = f"The gold tree's cosine to the vector is {right:.3f}, and the decoded tree's {found:.3f}."
    if chance == -math.inf:
        text = f"The grammar cannot build the gold tree: it lacks that root, or anything like one of the rules. {fits}"
        return Diagnosis(Cause.NOT_IN_GRAMMAR, start, end, rule, text)
    if score > rival + _EQUAL:
        text = f"The gold tree would have won, but it is so unlikely that the search did not reach it. {fits}"
        return Diagnosis(Cause.BUDGET_SPENT, start, end, rule, text, score, rival)
    text = (
        f"The grammar finds the decoded tree likelier, and at a trust of {attempt.settings.trust:g} "
        f"that counts for more than the vector. {fits}"
    )
    return Diagnosis(Cause.OVERRULED, start, end, rule, text, score, rival)


def _vector_prefers(attempt: Attempt, result: DecodeResult, right: float, found: float, advice: str = "") -> Diagnosis:
    start, end, rule = _first_wrong(attempt, result)
    text = (
        f"The vector is nearer to the decoded tree than to the gold tree: a cosine of {found:.3f} against {right:.3f}. "
        f"So the fault lies in the vector, and not in the search.{advice}"
    )
    return Diagnosis(Cause.VECTOR, start, end, rule, text, right, found)


def _first_wrong(attempt: Attempt, result: DecodeResult) -> tuple[int, int, str]:
    node, start, end = first_wrong_node(attempt, result)
    return start, end, rule_or_tag(node)


def _found_cosine(attempt: Attempt, found: Tree) -> float:
    return attempt.cosine_of(debinarize(found) if attempt.record.keeps_helpers else found)

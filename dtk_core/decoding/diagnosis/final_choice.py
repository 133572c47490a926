"""Failures that lie not in one cell but in the choice between whole trees."""

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis.causes import Cause, Diagnosis
from dtk_core.decoding.result import DecodeResult, Search
from dtk_core.decoding.verification import TOLERANCE, distance
from dtk_core.trees.grammar import Rule


def diagnose_reranking(attempt: Attempt, found: Search) -> Diagnosis:
    """For a right tree that reached the last cell and was not chosen."""
    rank = 1 + [candidate.tree for candidate in found.candidates].index(attempt.prepared)
    right, winner = found.candidates[rank - 1], found.candidates[0]
    if winner.distance <= TOLERANCE:
        return _shared_vector(attempt, winner.distance)
    if not attempt.settings.rerank:
        measure, score, rival = "score in the chart, as reranking is off", right.chart_score, winner.chart_score
    elif attempt.settings.as_printed:
        measure, score, rival = "dot product with the vector, which rewards extra nodes", right.dot, winner.dot
    else:
        measure, score, rival = "distance to the vector", right.distance, winner.distance
    text = (
        f"The right tree reached the last cell, and was number {rank} of {len(found.candidates)} by its {measure}: "
        f"{score:.4g} against the winner's {rival:.4g}."
    )
    rule, beaten_by = str(Rule.of(attempt.prepared)), str(Rule.of(winner.tree))
    return Diagnosis(Cause.RERANKING, 0, attempt.original.width, rule, text, score, rival, rank, beaten_by)


def diagnose_residual(attempt: Attempt, result: DecodeResult) -> Diagnosis:
    """The residual decoder filters and prunes nothing for good, so a label, the vector or the budget is at fault."""
    spans = sorted(attempt.original.spans(), key=lambda span: (span.node.width, span.start, span.node.size))
    for node, start, end in spans:
        if node.label not in attempt.grammar.labels:
            text = f"The label {node.label} is not among the grammar's labels, so it was never tried."
            return Diagnosis(Cause.NOT_IN_GRAMMAR, start, end, node.label, text)
    if result.distance is not None and result.distance <= TOLERANCE:
        return _shared_vector(attempt, result.distance)

    built = set(result.tree.spans()) if result.tree else set()
    node, start, end = next((span for span in spans if span not in built), spans[-1])
    rule, right = str(Rule.of(node)), distance(attempt.prepared, attempt.encoded)
    if result.distance is not None and result.distance < right:
        text = f"The added noise leaves a wrong tree nearer the vector: {result.distance:.4g} against {right:.4g}."
        return Diagnosis(Cause.RERANKING, start, end, rule, text, right, result.distance)
    best = "no tree" if result.distance is None else f"a tree at distance {result.distance:.2g} from the vector"
    ended = "The budget ran out" if result.budget_spent else "The search gave up"
    text = f"{ended} with {best}. The smallest node that it had wrong is {rule}."
    return Diagnosis(Cause.BUDGET_SPENT, start, end, rule, text, result.distance, TOLERANCE)


def _shared_vector(attempt: Attempt, gap: float) -> Diagnosis:
    text = (
        f"Another tree has the same vector to within rounding (distance {gap:.1g}), so no decoder can tell them apart. "
        "A decay (λ) nearer 0.6 gives the nodes in which they differ more weight."
    )
    return Diagnosis(
        Cause.NOT_REPRESENTABLE, 0, attempt.original.width, str(Rule.of(attempt.original)), text, gap, TOLERANCE
    )

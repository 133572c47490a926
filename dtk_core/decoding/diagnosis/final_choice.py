"""Failures that lie not in one cell but in the choice between whole trees."""

from dtk_core.decoding.attempt import Attempt
from dtk_core.decoding.diagnosis.causes import Cause, Diagnosis
from dtk_core.decoding.result import DecodeResult, Search
from dtk_core.decoding.scale import rescaled
from dtk_core.decoding.verification import TOLERANCE, distance
from dtk_core.trees.grammars.grammar import Rule
from dtk_core.trees.tree import Span, Tree


def diagnose_reranking(attempt: Attempt, found: Search) -> Diagnosis:
    """For a gold tree that reached the last cell and was not chosen."""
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
        f"The gold tree reached the last cell, and was number {rank} of {len(found.candidates)} by its {measure}: "
        f"{score:.4g} against the winner's {rival:.4g}."
    )
    rule, beaten_by = str(Rule.of(attempt.prepared)), str(Rule.of(winner.tree))
    return Diagnosis(Cause.RERANKING, 0, attempt.original.width, rule, text, score, rival, rank, beaten_by)


def diagnose_residual(attempt: Attempt, result: DecodeResult) -> Diagnosis:
    """Our decoders filter and prune nothing for good, so a label, a word, the vector or the budget is at fault."""
    if lost := lost_label(attempt):
        return lost
    if not attempt.record.needs_words and (lost := _lost_word(attempt)):
        return lost
    if result.is_noise and attempt.given:
        return Diagnosis(Cause.ONLY_NOISE, 0, attempt.original.width, "", result.verdict)
    if result.distance is not None and result.distance <= TOLERANCE and not attempt.given:
        return _shared_vector(attempt, result.distance)

    node, start, end = first_wrong_node(attempt, result)
    rule, right = rule_or_tag(node), distance(attempt.prepared, rescaled(attempt.encoded, result.scale))
    if result.distance is not None and result.distance < right:
        fault = "The vector's own error" if attempt.given else "The added noise"
        distances = f"a distance of {result.distance:.4g} against {right:.4g}"
        text = f"{fault} puts a wrong tree nearer to the vector than the gold tree: {distances}."
        return Diagnosis(Cause.VECTOR, start, end, rule, text, right, result.distance)
    best = "no tree" if result.distance is None else f"a tree at distance {result.distance:.2g} from the vector"
    ended = "The budget ran out" if result.budget_spent else "The search gave up"
    text = f"{ended} with {best}."
    return Diagnosis(Cause.BUDGET_SPENT, start, end, rule, text, result.distance, TOLERANCE)


def lost_label(attempt: Attempt) -> Diagnosis | None:
    for node, start, end in _smallest_first(attempt):
        if node.label not in attempt.grammar.labels:
            text = f"The label {node.label} is not among the grammar's labels, so it was never tried."
            return Diagnosis(Cause.NOT_IN_GRAMMAR, start, end, node.label, text)
    return None


def first_wrong_node(attempt: Attempt, result: DecodeResult) -> Span:
    """The smallest node of the gold tree that the decoded tree lacks."""
    spans = _smallest_first(attempt)
    if attempt.record.needs_words:
        built = set(result.tree.spans()) if result.tree else set()
    else:
        found = {node for tree in (*result.trees, *(piece.node for piece in result.pieces)) for node in tree.nodes()}
        built = {span for span in spans if span.node in found}
    return next((span for span in spans if span not in built), spans[-1])


def rule_or_tag(node: Tree) -> str:
    return node.label if node.is_preterminal else str(Rule.of(node))


def _smallest_first(attempt: Attempt) -> list[Span]:
    return sorted(attempt.expected.spans(), key=lambda span: (span.node.width, span.start, span.node.size))


def _lost_word(attempt: Attempt) -> Diagnosis | None:
    tree = attempt.original
    if missing := attempt.missing_words:
        start = tree.words.index(missing[0])
        more = f", and {len(missing) - 1} more of the sentence's words" * (len(missing) > 1)
        return Diagnosis(
            Cause.NOT_IN_VOCABULARY, start, start + 1, missing[0], f"The vocabulary lacks “{missing[0]}”{more}."
        )
    for node, start, end in tree.spans():
        if not node.is_preterminal and any(isinstance(child, str) for child in node.children):
            text = f"This decoder finds a word through its tag, and a word under {node.label} has none."
            return Diagnosis(Cause.NOT_REPRESENTABLE, start, end, str(Rule.of(node)), text)
    return None


def _shared_vector(attempt: Attempt, gap: float) -> Diagnosis:
    text = (
        f"Another tree has the same vector to within rounding (distance {gap:.1g}), so no decoder can tell them apart. "
        "A decay (λ) nearer 0.6 gives the nodes in which they differ more weight."
    )
    return Diagnosis(
        Cause.NOT_REPRESENTABLE, 0, attempt.original.width, str(Rule.of(attempt.original)), text, gap, TOLERANCE
    )

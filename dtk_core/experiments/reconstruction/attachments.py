"""A run's attachment scores, worked out from the trees that its results hold."""

from collections.abc import Callable

from dtk_core.experiments.reconstruction.plan import Plan, tree_from
from dtk_core.experiments.reconstruction.results import Result
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.dependencies.attachment import Attachment, score_attachment
from dtk_core.trees.dependencies.mapping import is_dependency_tree


def attachment_of(plan: Plan, run: int, result_at: Callable[[int, int], Result | None]) -> Attachment | None:
    """Over the dependency trees that are done. None if there are none."""
    total = Attachment()
    for index, sentence in enumerate(plan.sentences):
        if not sentence.has_arcs or (result := result_at(run, index)) is None:
            continue
        found = tree_from(result.found) if result.found else None
        if found and plan.setups[run].record.keeps_helpers:
            found = debinarize(found)
        gold = sentence.tree
        if found and (found.width != gold.width or not is_dependency_tree(found)):
            found = None
        total += score_attachment(gold, gold if result.exact else found)
    return total if total.words else None

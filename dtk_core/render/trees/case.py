"""One sentence of an error analysis: its two trees with their differences, and what went wrong in words."""

from dtk_core.experiments.reconstruction.results import Result
from dtk_core.experiments.review.findings import Case
from dtk_core.render.svg import Figure
from dtk_core.render.trees.comparison import compare
from dtk_core.render.trees.tree_svg import tree_svg


def case_figures(case: Case, sides: tuple[str, str]) -> tuple[list[Figure], str]:
    """The trees that there are, and what their marks mean."""
    marks = compare(case.expected, case.found)
    drawn = zip((case.expected, case.found), marks, sides, strict=True)
    figures = [tree_svg(tree, looks, f"{side} tree", align_words=False) for tree, looks, side in drawn if tree]
    return figures, marks.legend


def verdict_lines(result: Result, case: Case) -> list[tuple[str, str]]:
    """Each is a heading and a sentence."""
    if result.exact:
        return [("Exact.", "The two trees are the same.")]
    lines = []
    if found := result.diagnosis:
        words = " ".join(case.expected.words[found.start : found.end])
        lost = f"{found.rule or 'The right tree'} was lost over “{words}”."
        lines.append((f"{found.cause.description}.", f"{lost} {found.explanation}"))
    if case.found is None:
        lines.append(("No parse.", "No tree came for this sentence."))
    for repair in case.repairs:
        cost = f" ({repair.brackets} brackets)" if repair.brackets > 1 else ""
        lines.append((f"{repair.kind.description}:", f"{repair.edit}{cost}."))
    return lines

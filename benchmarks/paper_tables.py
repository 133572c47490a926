"""Prints a saved sweep as the paper's Tables 1 to 5, in Markdown, with the paper's figures in brackets.

python benchmarks/paper_tables.py RUN.json
"""

import argparse

from dtk_core.experiments.reconstruction import paper
from dtk_core.experiments.reconstruction.results import Evaluation
from dtk_core.experiments.reconstruction.saved import load_evaluation
from dtk_core.experiments.reconstruction.summary import MEASURES
from dtk_core.experiments.reconstruction.sweeps import sweep_points

TABLES = {
    "Table 1: CYK on binary trees, p = 2": ("cyk", ("exact", "precision", "recall"), (2.0,)),
    "Table 2: CYK debinarised, exact match": ("cyk-debinarized", ("exact",), paper.FILTERS),
    "Table 3: CYK+, exact match": ("cyk+", ("exact",), paper.FILTERS),
    "Table 4: CYK debinarised, precision": ("cyk-debinarized", ("precision",), paper.FILTERS),
    "Table 4: CYK debinarised, recall": ("cyk-debinarized", ("recall",), paper.FILTERS),
    "Table 5: CYK+, precision": ("cyk+", ("precision",), paper.FILTERS),
    "Table 5: CYK+, recall": ("cyk+", ("recall",), paper.FILTERS),
}


def print_tables(evaluation: Evaluation) -> None:
    cells: dict[tuple[object, ...], str] = {}
    for measure in ("exact", "precision", "recall"):
        ours = {(each.decoder, each.lexicalized, each.d, each.p): each for each in sweep_points(evaluation, measure)}
        for theirs in paper.paper_points(measure):
            place = (theirs.decoder, theirs.lexicalized, theirs.d, theirs.p)
            mine = f"{100 * ours[place].value:.0f}" if place in ours else "–"
            cells[measure, *place] = f"{mine} ({100 * theirs.value:.0f})"
    for title, (decoder, measures, filters) in TABLES.items():
        columns = [(words, measure, p) for words in (True, False) for measure in measures for p in filters]
        header = [
            (MEASURES[measure] if len(measures) > 1 else f"p = {p:g}") + ("" if words else ", unlex.")
            for words, measure, p in columns
        ]
        rows = [[f"{d:,}", *(cells[m, decoder, words, d, p] for words, m, p in columns)] for d in paper.DIMENSIONS]
        print(f"### {title}\n")
        for row in (["d", *header], ["---:"] * (1 + len(header)), *rows):
            print(f"| {' | '.join(row)} |")
        print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run")
    print_tables(load_evaluation(parser.parse_args().run))

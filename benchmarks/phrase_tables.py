"""Scores each operator on Mitchell and Lapata's rated phrase pairs, and on model-labelled triples.

python benchmarks/phrase_tables.py $DTK_DATA/phrases/pairs.tsv

A triple is a phrase, its paraphrase, and a rival that shares its verb (senses-*.tsv) or its object (objects-*.tsv).
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy.stats import rankdata, spearmanr
from sklearn.model_selection import StratifiedKFold

from dtk_core import default_space, load_model, mark_up, named_space, phrase_similarity
from dtk_core.cli.console import print_table
from dtk_core.kernels.phrases import Phrase
from dtk_core.kernels.settings import COMPOSITIONS

TRIPLES = Path(__file__).parent / "phrases"
TRIPLE_SETS = ("senses-tune", "senses-held-out", "objects-held-out")
MODIFIER_WEIGHTS, PRODUCT_SHARES = (1, 1.5, 2, 2.5, 3), (0, 1 / 3, 1 / 2, 2 / 3)
LEAST_WINS = 0.65
"""The mixed operator's values are those that follow the ratings best, of those that win this share of senses-tune."""
FOLDS = 6

Measure = Callable[[Phrase, Phrase], float]


class Ratings:
    def __init__(self, file: Path) -> None:
        rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()]
        self.gold = np.array([float(row[0]) for row in rows])
        roots = [[mark_up(tree).nodes[0] for tree in row[1:]] for row in rows]
        self.pairs = [[(root.head.lemma, root.modifier.lemma) for root in pair] for pair in roots]
        self.kinds = np.array([pair[0].relation for pair in roots])
        self.modifier_first = {
            one for pair, kind in zip(self.pairs, self.kinds, strict=True) for one in pair if kind[0] == "n"
        }

    def scores(self, measure: Measure) -> np.ndarray:
        return np.array([measure(*pair) for pair in self.pairs])

    def spearman(self, scores: np.ndarray, used: np.ndarray | slice = slice(None)) -> list[float]:
        """For each kind of phrase."""
        gold, scores, kinds = self.gold[used], scores[used], self.kinds[used]
        return [spearmanr(gold[kinds == kind], scores[kinds == kind])[0] for kind in np.unique(kinds)]


def wins(name: str, measure: Measure) -> float:
    lines = (TRIPLES / f"{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    triples = [[tuple(phrase.split()) for phrase in line.split("\t")] for line in lines]
    return float(np.mean([measure(phrase, same) > measure(phrase, rival) for phrase, same, rival in triples]))


def mixed(weight: float, share: float, a: Phrase, b: Phrase) -> float:
    """The mixed operator, with any weight for the modifier and any share for the product."""
    (h1, m1), (h2, m2) = (named_space().vectors([(word, "") for word in phrase]).matrix for phrase in (a, b))
    return (1 - share) * cosine(h1 + weight * m1, h2 + weight * m2) + share * cosine(h1 * m1, h2 * m2)


def cosine(u: np.ndarray, v: np.ndarray) -> float:
    return float(u @ v / np.linalg.norm(u) / np.linalg.norm(v))


def whole_phrases(ratings: Ratings, a: Phrase, b: Phrase) -> float:
    u, v = (load_model().embed(phrase[::-1] if phrase in ratings.modifier_first else phrase) for phrase in (a, b))
    return float(u @ v)


def print_cross_validation(ratings: Ratings) -> None:
    measures = {values: partial(mixed, *values) for values in product(MODIFIER_WEIGHTS, PRODUCT_SHARES)}
    allowed = {
        # As ranks, since folds that choose other values score on other scales.
        values: rankdata(ratings.scores(measure))
        for values, measure in measures.items()
        if wins(TRIPLE_SETS[0], measure) >= LEAST_WINS
    }

    def chosen(used: np.ndarray | slice) -> tuple[float, float]:
        return max(allowed, key=lambda values: np.mean(ratings.spearman(allowed[values], used)))

    held_out = np.zeros(len(ratings.gold))
    for training, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(ratings.gold, ratings.kinds):
        held_out[test] = allowed[chosen(training)][test]
    weight, share = chosen(slice(None))
    print(f"\nBest on all pairs: modifier's weight {weight:g}, product's share {share:.2f}")
    print(f"Chosen within {FOLDS} folds, the mean Spearman is {np.mean(ratings.spearman(held_out)):.3f}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("ratings", type=Path)
    ratings = Ratings(options.parse_args().ratings)
    measures: dict[str, Measure] = {
        f"{operator}, {name}": partial(phrase_similarity, composition=operator, space=space)
        for name, space in (("built-in", default_space()), ("named", named_space()))
        for operator in COMPOSITIONS
    }
    rows = []
    for name, measure in (measures | {"MiniLM on the whole phrase": partial(whole_phrases, ratings)}).items():
        by_kind = ratings.spearman(ratings.scores(measure))
        shares = (f"{wins(triples, measure):.0%}" for triples in TRIPLE_SETS)
        rows.append([name, *(f"{value:.2f}" for value in by_kind), f"{np.mean(by_kind):.3f}", *shares])
    print_table(["operator, space", *np.unique(ratings.kinds), "mean Spearman", *TRIPLE_SETS], rows)
    print_cross_validation(ratings)


if __name__ == "__main__":
    main()

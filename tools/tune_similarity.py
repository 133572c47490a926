"""Chooses the `tuned` preset: changes one setting at a time, and keeps what raises the mean Pearson correlation.

python tools/tune_similarity.py $DTK_DATA/sts/tune/*.tsv
"""

import argparse
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dtk_core.experiments.tasks.measures import SentencePairs, TreeKernel
from dtk_core.experiments.tasks.pairs import read_pairs
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.kernels.settings import KernelSettings

START = KernelSettings(
    lam=0.1, mu=0.1, lexical_weight=10, contextual=True, idf=1, same_tag=False, composition="additive", match="label",
    borrow_modifier=False,
)  # fmt: skip
CANDIDATES: dict[str, list[Any]] = {
    "tag_weight": [0, 0.1, 1],
    "idf": [0, 0.5, 1, 1.5],
    "sharpness": [1, 1.5, 2, 3],
    "phrase_weight": [0.3, 1, 3, 10, 30],
    "composition": ["support", "additive", "tensor"],
    "match": ["wildcard", "label", "any"],
    "threshold": [0, 0.3],
    "same_tag": [False, True],
    "contextual": [False, True],
    "lam": [0.1, 0.4],
    "mu": [0.1, 0.4],
}
LEAST_GAIN = 0.001


def load(path: Path, most: int, store: SentenceStore) -> tuple[SentencePairs, np.ndarray]:
    pairs = read_pairs(path.read_bytes(), str(path)).pairs
    sample = [pairs[place] for place in np.random.default_rng(0).permutation(len(pairs))[:most]]
    parsed = [(store.sentence(pair.first), store.sentence(pair.second)) for pair in sample]
    return parsed, np.array([pair.gold for pair in sample])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--pairs", type=int, default=250, help="how many pairs to take from each file")
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    store = SentenceStore()
    sets = [load(path, arguments.pairs, store) for path in arguments.files]

    @cache
    def mean_pearson(settings: KernelSettings) -> float:
        found = [np.corrcoef(TreeKernel(settings).pair_scores(pairs, store), gold)[0, 1] for pairs, gold in sets]
        changes = {name: value for name, value in vars(settings).items() if value != getattr(START, name)}
        print(f"{np.mean(found):.4f}", np.round(found, 3), changes, flush=True)
        return float(np.mean(found))

    best = START
    for _ in range(arguments.rounds):
        for name, values in CANDIDATES.items():
            rival = max((best.but(**{name: value}) for value in values), key=mean_pearson)
            if mean_pearson(rival) > mean_pearson(best) + LEAST_GAIN:
                best = rival
    print(f"without phrases: {mean_pearson(best.without_phrases()):.4f}\nbest: {mean_pearson(best):.4f} {best}")


if __name__ == "__main__":
    main()

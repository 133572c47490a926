"""Chooses the weights of the `roles` kernel, and reports on STS3k by cross-validation.

python tools/tune_roles.py $DTK_DATA/sts3k/adversarial.tsv $DTK_DATA/sts3k/plain.tsv $DTK_DATA/sts/tune/*.tsv
"""

import argparse
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.stats import pearsonr, spearmanr
from sklearn.model_selection import GroupKFold

from dtk_core.cli.console import print_table
from dtk_core.experiments.tasks.pairs import read_pairs
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.kernels.presets import preset
from dtk_core.kernels.roles.kernel import Ingredients, RoleWeights

START = {
    "role_weight": 0.3, "agent": 1.0, "patient": 1.0, "recipient": 1.0, "oblique": 0.5, "other": 0.5, "modifier": 0.3,
    "opposition": 0.5, "embedded": 0.7,
}  # fmt: skip
MOST = {"opposition": 0.8, "embedded": 1.0, "role_weight": 1.0}
"""At an opposition of 1, the patient and the recipient would be one role."""
IMPORTANCE = (1.0, 3.0, 1.2)
"""Of the adversarial pairs, the plain ones and the mean of the ordinary sets. The plain figure moves least."""
ORDINARY_PAIRS = 250


class Data:
    def __init__(self, files: Sequence[Path]) -> None:
        store, self.pairs, gold, sets, numbers = SentenceStore(), [], [], [], {}
        ends = []
        for index, file in enumerate(files):
            pairs = read_pairs(file.read_bytes(), file.name).pairs
            for pair in pairs if index < 2 else pairs[:: max(1, len(pairs) // ORDINARY_PAIRS)]:
                texts = pair.first, pair.second
                self.pairs.append([Ingredients.of(store.sentence(text).marked, store.space(True)) for text in texts])
                ends.append([numbers.setdefault(text, len(numbers)) for text in texts])
                gold.append(pair.gold)
                sets.append(index)
        self.gold, self.sets = np.array(gold), np.array(sets)
        links = coo_array((np.ones(len(ends)), np.array(ends).T), shape=(len(numbers),) * 2)
        self.groups = connected_components(links, directed=False)[1][np.array(ends)[:, 0]]
        self._scores: dict[tuple[float, ...], np.ndarray] = {}

    def scores(self, values: dict[str, float]) -> np.ndarray:
        key = tuple(values.values())
        if key not in self._scores:
            settings = preset("paper", "roles").but(role_weight=values["role_weight"])
            weights = RoleWeights(**{name: value for name, value in values.items() if name != "role_weight"})
            meanings = ([side.meaning(settings, weights) for side in pair] for pair in self.pairs)
            parts = ((a.vector(weights), b.vector(weights), a.polarity @ b.polarity) for a, b in meanings)
            self._scores[key] = np.array([(a[: len(b)] @ b[: len(a)]) * polarity for a, b, polarity in parts])
        return self._scores[key]

    def figures(self, scores: np.ndarray, used: np.ndarray) -> list[float]:
        found = []
        for index in range(self.sets.max() + 1):
            own = used & (self.sets == index)
            found.append((spearmanr if index < 2 else pearsonr)(self.gold[own], scores[own])[0])
        return [*found[:2], float(np.mean(found[2:]))]


def choose(data: Data, used: np.ndarray) -> dict[str, float]:
    """Moves one weight at a time for as long as that helps."""

    def merit(values: dict[str, float]) -> float:
        return float(np.dot(IMPORTANCE, data.figures(data.scores(values), used)))

    best = START
    for name in [*START, *START]:
        for step in np.array([1, -1]) * (0.025 if name == "role_weight" else 0.15):
            while 0 < (value := round(best[name] + step, 3)) <= MOST.get(name, 3):
                if merit(best | {name: value}) < merit(best) + 0.001:
                    break
                best = best | {name: value}
    return best


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("files", nargs="+", type=Path, help="adversarial pairs, plain pairs, then ordinary sets")
    options.add_argument("--folds", type=int, default=3)
    arguments = options.parse_args()
    data = Data(arguments.files)
    everything, held_out = np.ones(len(data.gold), bool), np.zeros(len(data.gold))
    # Pairs that share a sentence stay in one fold.
    for training, test in GroupKFold(arguments.folds).split(data.gold, groups=data.groups):
        held_out[test] = data.scores(choose(data, np.isin(np.arange(len(data.gold)), training)))[test]
    chosen = choose(data, everything)
    shipped = {"role_weight": preset("paper", "roles").role_weight} | asdict(RoleWeights())
    rows = {"cross-validated": held_out, "chosen on all": data.scores(chosen), "shipped": data.scores(shipped)}
    table = [[name, *(f"{one:.3f}" for one in data.figures(scores, everything))] for name, scores in rows.items()]
    print_table(["weights", "adversarial, Spearman", "plain, Spearman", "ordinary, mean Pearson"], table)
    print(", ".join(f"{name}={value:g}" for name, value in chosen.items()))


if __name__ == "__main__":
    main()

"""Cross-validates on a training set, to choose CSPTK's word vectors and the weighted sum that is `combined`.

python tools/tune_questions.py $DTK_DATA/questions/train.txt
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from dtk_core.base.progress import ignore_progress
from dtk_core.experiments.tasks import features
from dtk_core.experiments.tasks.labelled import read_examples
from dtk_core.experiments.tasks.measures import Cosine, TreeKernel
from dtk_core.experiments.tasks.methods import DETAILED_COST, QUESTION_PARTS
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.kernels.presets import preset

PARTS = QUESTION_PARTS | {
    "csptk": TreeKernel(preset("paper", "csptk")),
    "csptk in context": TreeKernel(preset("paper", "csptk").but(contextual=True)),
    "embedding": Cosine(features.sentence_embedding, sharpness=1),
}
_CORE = {"asker": 2, "head": 1, "form": 1}
CANDIDATES = [
    {"csptk": 1},
    {"csptk in context": 1},
    {"asker": 1},
    {"asker": 1, "form": 1},
    _CORE,
    _CORE | {"ptk": 1},
    *(_CORE | {"ptk": 1, name: 1} for name in ("ngrams", "embedding", "csptk")),
]
FOLDS = 5


def accuracy(gram: np.ndarray, labels: np.ndarray, cost: float) -> float:
    right = 0
    for known, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(gram, labels):
        machine = SVC(C=cost, kernel="precomputed").fit(gram[np.ix_(known, known)], labels[known])
        right += (machine.predict(gram[np.ix_(unseen, known)]) == labels[unseen]).sum()
    return right / len(labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path)
    parser.add_argument("--sentences", type=int, default=3000, help="the size of the random sample to use")
    parser.add_argument("--parses", type=Path, help="a file of parses from dtk classify --parses")
    arguments = parser.parse_args()
    examples = read_examples(arguments.training.read_bytes(), str(arguments.training)).examples
    sample = [examples[place] for place in np.random.default_rng(0).permutation(len(examples))[: arguments.sentences]]
    store = SentenceStore()
    if arguments.parses:
        store.load_parses(arguments.parses)
    sentences, labels = [store.sentence(one.text) for one in sample], np.array([one.label for one in sample])
    grams = {name: part.train(sentences, store, 1, ignore_progress)[0] for name, part in PARTS.items()}
    for weights in CANDIDATES:
        gram = np.sum([weight * grams[name] for name, weight in weights.items()], axis=0) / sum(weights.values())
        print(f"{accuracy(gram, labels, DETAILED_COST):.4f}", weights, flush=True)


if __name__ == "__main__":
    main()

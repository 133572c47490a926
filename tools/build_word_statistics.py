"""Counts lemmas and finds the directions that all lone words share, for dtk_core/data.

python tools/build_word_statistics.py $DTK_DATA/gum/train.ptb
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from dtk_core.base.saving import write_text, write_whole
from dtk_core.base.text import read_text
from dtk_core.language.idf import COUNTS_FILE, COUNTS_FORMAT
from dtk_core.language.lemmas import lemmas
from dtk_core.language.model.minilm import load_model
from dtk_core.language.spaces.model_space import COMMON_DIRECTIONS_FILE
from dtk_core.trees.reading import read_trees

DATA = Path(__file__).resolve().parents[1] / "dtk_core" / "data"
VOCABULARY_SIZE = 4_000
DIRECTIONS = 3


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path)
    trees = read_trees(read_text(options.parse_args().treebank).text)
    counts = Counter(text for tree in trees for text in sorted({lemma.text for lemma in lemmas(tree)}))
    # Addresses and other one-off strings say nothing about English.
    kept = {text: count for text, count in sorted(counts.items()) if count > 1 or text.isalpha()}
    write_text(DATA / COUNTS_FILE, COUNTS_FORMAT.dumps({"sentences": len(trees), "counts": kept}) + "\n")

    model = load_model()
    vocabulary = [text for text, _ in counts.most_common() if text.isalpha()][:VOCABULARY_SIZE]
    vectors = np.array([model.embed([text]) for text in vocabulary])
    mean = vectors.mean(axis=0)
    directions = np.linalg.svd(vectors - mean, full_matrices=False).Vh[:DIRECTIONS]
    with write_whole(DATA / COMMON_DIRECTIONS_FILE) as file:
        np.savez(file, version=1, mean=mean, directions=directions)


if __name__ == "__main__":
    main()

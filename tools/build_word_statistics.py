"""Counts lemmas, finds the directions that all lone words share, and names the dimensions of the named space, for
dtk_core/data.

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
from dtk_core.language.model.minilm import LanguageModel, load_model
from dtk_core.language.spaces.model_space import COMMON_DIRECTIONS_FILE
from dtk_core.language.spaces.named_space import NAMES_FILE
from dtk_core.trees.reading import read_trees
from dtk_core.trees.tree import Tree

DATA = Path(__file__).resolve().parents[1] / "dtk_core" / "data"
VOCABULARY_SIZE = 4_000
DIRECTIONS = 3
NAMED_DIMENSIONS = 3_000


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
    write_dimension_names(trees, model, mean)


def write_dimension_names(trees: list[Tree], model: LanguageModel, mean: np.ndarray) -> None:
    """The commonest nouns, verbs and adjectives. Only their vectors' directions matter, so a byte a number will do."""
    counts = Counter(text for tree in trees for text in sorted(content_words(tree)))
    names = [text for text, _ in counts.most_common(NAMED_DIMENSIONS)]
    centred = np.array([model.embed([text]) for text in names]) - mean
    vectors = np.round(31 * centred / np.abs(centred).max(axis=1, keepdims=True)).astype(np.int8)
    with write_whole(DATA / NAMES_FILE) as file:
        np.savez_compressed(file, version=1, names=names, vectors=vectors)


def content_words(tree: Tree) -> set[str]:
    tags = (node.label for node in tree.nodes() if node.is_preterminal)
    common = (lemma for lemma, tag in zip(lemmas(tree), tags, strict=True) if not tag.startswith("NNP"))
    return {text for text, pos in common if pos in ("n", "v", "j") and text.isalpha() and len(text) > 2}


if __name__ == "__main__":
    main()

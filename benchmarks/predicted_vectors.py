"""The PCFG decoder on predicted and exact vectors, with the recipe of notebooks/predict-the-vector.ipynb.

    python -m benchmarks.predicted_vectors recipe $DTK_DATA/wsj-sample/grammar.mrg $DTK_DATA/wsj-sample/test.mrg
    python -m benchmarks.predicted_vectors others $DTK_DATA/wsj-sample/grammar.mrg $DTK_DATA/wsj-sample/test.mrg
    python -m benchmarks.predicted_vectors exact $DTK_DATA/wsj-sample/grammar.mrg $DTK_DATA/wsj-sample/test.mrg

Without a test file, every second of the last 400 training trees is tested, and the rest of those are left out: the
decoder's constants were chosen so. `example` makes the Errors page's example run from the bundled trees.
"""

import argparse
import heapq
import json
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor
from threadpoolctl import threadpool_limits

import dtk_core as dtk
from dtk_core.cli.console import print_table
from dtk_core.decoding.pcfg.chart import Chart, Item
from dtk_core.decoding.pcfg.fitting import Fit
from dtk_core.decoding.pcfg.model import model_of
from dtk_core.decoding.pcfg.subtrees import Subtrees
from dtk_core.decoding.scale import cosine
from dtk_core.experiments.reconstruction.saved import save_evaluation

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOK = ROOT / "notebooks" / "predict-the-vector.ipynb"
HEADER = [
    "system",
    "words",
    "sentences",
    "cosine",
    "F1",
    "exact",
    "F1 less the first's",
    "95%",
    "p",
    "mean s",
    "most s",
]
Trees = Sequence[dtk.Tree]
System = tuple[str, Sequence[dtk.EncodedTree], Callable[[dtk.EncodedTree], dtk.Tree | None]]


def recipe() -> dict[str, Any]:
    """What the notebook's cells with the tag "recipe" define."""
    names: dict[str, Any] = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if "recipe" in cell["metadata"].get("tags", ()):
            exec("".join(cell["source"]), names)
    return names


def recipe_systems(train: Trees, test: Trees, grammar: dtk.Grammar) -> Iterator[System]:
    own, began = recipe(), time.process_time()
    model = own["VectorModel"](own["encoder"]).fit(train)
    predicted = [model.predict(tree.words) for tree in test]
    print(f"Training and predicting took {time.process_time() - began:.0f} CPU seconds.")
    mean = own["mean_vector"](model.encoder, train)
    yield "PCFG alone", predicted, _pcfg(grammar, trust=0)
    yield "mean vector", [dtk.EncodedTree(mean, tree.words, model.encoder) for tree in test], _pcfg(grammar)
    yield "model's vector, reranking only", predicted, lambda encoded: _reranked(encoded, grammar)
    yield "model's vector", predicted, _pcfg(grammar)
    yield "built-in parser", predicted, lambda encoded: dtk.parse(encoded.words)


def other_systems(train: Trees, test: Trees, grammar: dtk.Grammar) -> Iterator[System]:
    """Models of whole sentences, from n-grams of the built-in parser's tags or of the words."""
    drafts = [dtk.parse(tree.words) for tree in test]
    train = [tree for tree in train if len(tree.words) <= 45]

    def predicted(model: Any, encoder: dtk.Encoder, tokens: Callable, normalise: bool = False) -> list[dtk.EncodedTree]:
        grams = TfidfVectorizer(tokenizer=tokens, token_pattern=None, lowercase=False, ngram_range=(1, 4))
        targets = dtk.DistributedTrees(encoder.d, encoder.lam, lexicalized=encoder.lexicalized, normalise=normalise)
        rows = model.fit(grams.fit_transform(train), targets.transform(train)).predict(grams.transform(drafts))
        return [dtk.EncodedTree(row, tree.words, encoder) for row, tree in zip(rows, test, strict=True)]

    ridge = predicted(KernelRidge(alpha=0.5), dtk.Encoder(4096, lexicalized=False), _tags)
    yield "PCFG alone", ridge, _pcfg(grammar, trust=0)
    yield "ridge on tags, unlexicalised", ridge, _pcfg(grammar)
    at_unit_length = predicted(KernelRidge(alpha=0.5), dtk.Encoder(2048, 0.4), _tags, normalise=True)
    yield "ridge on tags, λ=0.4, unit length", at_unit_length, _pcfg(grammar)
    neighbours = predicted(KNeighborsRegressor(10, metric="cosine"), dtk.Encoder(1024), _tags)
    yield "10 neighbours, d=1024", neighbours, _pcfg(grammar)
    yield "ridge on words", predicted(KernelRidge(), dtk.Encoder(1024), lambda tree: tree.words), _pcfg(grammar)


def exact_systems(train: Trees, test: Trees, grammar: dtk.Grammar) -> Iterator[System]:
    vectors = list(map(dtk.Encoder(256).encode, test))
    yield "residual, d=256", vectors, lambda encoded: dtk.decode(encoded, "residual", grammar).tree
    yield "PCFG, d=256", vectors, _pcfg(grammar)
    yield "PCFG, d=8192", list(map(dtk.Encoder().encode, test)), _pcfg(grammar)


def report(test: Trees, systems: Iterator[System]) -> None:
    rows, first = [], None
    for name, vectors, decode in systems:
        decode(vectors[0])  # The first decoding builds the grammar's arrays.
        found, seconds = [], []
        for encoded in vectors:
            began = time.process_time()
            found.append(decode(encoded))
            seconds.append(time.process_time() - began)
        first = first or found
        cosines = [cosine(it.vector, it.encoder.encode(tree).vector) for it, tree in zip(vectors, test, strict=True)]
        for most in (20, 40):
            chosen = [at for at, tree in enumerate(test) if len(tree.words) <= most]
            gold, one, other, near, taken = (
                [each[at] for at in chosen] for each in (test, first, found, cosines, seconds)
            )
            figures = dtk.compare_systems(gold, one, other).figures()
            own, gap = figures["systems"][1], figures["difference"]["f1"]
            rows.append([
                name, most, len(gold), "" if name in ("PCFG alone", "built-in parser") else f"{np.mean(near):.2f}",
                f"{100 * own['f1']:.1f}", f"{own['exact']:.1%}", f"{100 * gap['value']:+.1f}",
                "{:+.1f} to {:+.1f}".format(*(100 * end for end in gap["interval"])), f"{gap['p']:.4f}",
                f"{np.mean(taken):.2f}", f"{max(taken):.2f}",
            ])  # fmt: skip
    print_table(HEADER, sorted(rows, key=lambda row: row[1]))


def save_example() -> None:
    """As the notebook runs by default, with smaller vectors, since the file holds them."""
    trees = dtk.load_treebank()
    selection = dtk.Selection(sample="bundled", split=0.67, max_words=40, vectors_file="the notebook's model")
    model = recipe()["VectorModel"](dtk.Encoder(1024)).fit(trees[: round(selection.split * len(trees))])
    vectors = [model.predict(tree.words) for tree in trees]
    run = dtk.evaluate(dtk.make_plan(trees, [dtk.Setup("pcfg")], selection=selection, vectors=vectors))
    save_evaluation(run, ROOT / "assets" / "runs" / "predicted.json")


def _pcfg(grammar: dtk.Grammar, **settings: float) -> Callable[[dtk.EncodedTree], dtk.Tree | None]:
    return lambda encoded: dtk.decode(encoded, "pcfg", grammar, **settings).tree


def _reranked(encoded: dtk.EncodedTree, grammar: dtk.Grammar, most: int = 50) -> dtk.Tree:
    """The best of the grammar's likeliest parses by the decoder's own score, with no vector in the chart."""
    charts = (Chart(it, it.word_scores(encoded.words)) for it in (model_of(grammar, glue) for glue in (False, True)))
    chart = next(each for each in charts if each.has_parse)
    forest, labels = chart.forest(4 * most), chart.model.labels
    begun: set[Item] = set()

    @cache
    def likeliest(item: Item | None) -> list[tuple[float, tuple]]:
        if item is None:
            return [(0.0, ())]
        begun.add(item)
        rows = [
            (way.log_probability + left + right, first + last if way.child else (encoded.words[item.start],))
            for way in forest[item]
            if way.child not in begun
            for rank, (left, first) in enumerate(likeliest(way.begun), 1)
            for right, last in likeliest(way.child)[: most // rank]
        ]
        begun.remove(item)
        rows = heapq.nlargest(most, rows, key=itemgetter(0))
        return rows if item.target >= len(labels) else [(p, (dtk.Tree(labels[item.target], row),)) for p, row in rows]

    tops = (item for item in forest if item.end - item.start == chart.length and item.target < len(labels))
    parses = [(p + chart.model.roots[top.target], tree) for top in tops for p, (tree,) in likeliest(top)]
    subtrees, direction = Subtrees(encoded.encoder, False), encoded.vector / encoded.norm
    fits = [Fit(subtrees.of(tree), p, direction) for p, tree in heapq.nlargest(most, parses, key=itemgetter(0))]
    values = fits[0].independent_values(chart.length)
    return max(fits, key=lambda fit: fit.score(values)).subtree.node


def _tags(tree: dtk.Tree) -> list[str]:
    tagged = (node for node in tree.nodes() if node.is_preterminal)
    return [node.words[0].lower() if node.label in ("IN", "TO", "CC", "DT") else node.label for node in tagged]


def main() -> None:
    kinds = {"recipe": recipe_systems, "others": other_systems, "exact": exact_systems}
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("kind", choices=[*kinds, "example"])
    options.add_argument("train", nargs="?")
    options.add_argument("test", nargs="?")
    chosen = options.parse_args()
    if chosen.kind == "example":
        save_example()
        return
    train = dtk.load_treebank(chosen.train)
    train, test = (train, dtk.load_treebank(chosen.test)) if chosen.test else (train[:-400], train[-400::2])
    test = [tree for tree in test if len(tree.words) <= 40]
    with threadpool_limits(1):
        report(test, kinds[chosen.kind](train, test, dtk.Grammar.from_trees(train)))


if __name__ == "__main__":
    main()

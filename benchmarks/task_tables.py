"""Scores each kernel on sentence similarity and question classification, for docs/results.md.

python benchmarks/task_tables.py $DTK_DATA
"""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from dtk_core.experiments.tasks.classification import run_classification
from dtk_core.experiments.tasks.labelled import read_examples
from dtk_core.experiments.tasks.methods import Method, classification_methods, paper_kernels, similarity_methods
from dtk_core.experiments.tasks.pairs import read_pairs
from dtk_core.experiments.tasks.sentences import SentenceStore
from dtk_core.experiments.tasks.similarity import SimilarityResult, run_similarity
from dtk_core.kernels.roles.binding import SIZES, estimates
from dtk_core.kernels.roles.explaining import explain_roles

SEMEVAL = ("2012-MSRpar", "2012-SMTeuroparl", "2012-OnWN", "2012-SMTnews", "2013-FNWN", "2013-headlines", "2013-OnWN")
SWAPS = Path(__file__).resolve().parents[1] / "assets" / "tasks" / "roles-held-out.tsv"
WITHOUT_CONTEXT = ("sptk", "csptk", "csptk-no-phrases")
PAIRS_BOUND = 100


class Tables:
    def __init__(self, folder: Path, wanted: Sequence[str], parses: Path | None) -> None:
        self.folder, self.wanted, self.store = folder, wanted, SentenceStore()
        if parses:
            self.store.load_parses(parses)

    def semeval(self) -> None:
        results = [self._scored(self.folder / "sts" / "report" / f"{name}.tsv") for name in SEMEVAL]
        found = {name: [result.pearson[name].value or 0 for result in results] for name in results[0].scores}
        rows = ([name, *map(short, values), short(fmean(values[2:]), 3)] for name, values in found.items())
        print_markdown(["method", *SEMEVAL, "mean of the last five"], rows)

    def sts3k(self) -> None:
        results = [self._scored(self.folder / "sts3k" / f"{name}.tsv") for name in ("adversarial", "plain")]
        rows = ([name, *(result.spearman[name] for result in results)] for name in results[0].scores)
        print_markdown(["Spearman [95%]", "adversarial", "plain"], rows)

    def swaps(self) -> None:
        result = self._scored(SWAPS)
        order = sorted(range(len(result.pairs)), key=lambda i: (result.pairs[i].first, result.pairs[i].gold))
        wins = {
            name: int((np.diff(scores[order].reshape(-1, 2)) > 1e-9).sum()) for name, scores in result.scores.items()
        }
        rows = ([name, result.pearson[name], count] for name, count in wins.items())
        print_markdown(["held-out half", "Pearson [95%]", f"paraphrase above swap, of {len(order) // 2}"], rows)

    def binding(self) -> None:
        file = self.folder / "sts3k" / "adversarial.tsv"
        pairs = read_pairs(file.read_bytes(), file.name).pairs
        errors = []
        for pair in pairs[:: max(1, len(pairs) // PAIRS_BOUND)][:PAIRS_BOUND]:
            parts = explain_roles(*(self.store.sentence(text).marked for text in (pair.first, pair.second)))
            errors.append(estimates(*parts.meanings, seeds=4) - parts.agreement)
        spread = np.sqrt(np.square(errors).mean(axis=(0, 2)))
        print_markdown(["d", *SIZES], [["root mean square error", *(short(one, 3) for one in spread)]])

    def questions(self) -> None:
        files = (self.folder / "questions" / name for name in ("train.txt", "test.txt"))
        training, test = (read_examples(file.read_bytes(), file.name) for file in files)
        alone = [one for one in classification_methods(paper_kernels()) if one.name in WITHOUT_CONTEXT]
        methods = [*classification_methods(), *(replace(one, name=f"{one.name} --no-contextual") for one in alone)]
        rows = []
        for method in self._chosen(methods):
            result = run_classification(training, test, [method], self.store, jobs=1)
            accuracies = (short(result.confusion(method.name, cost).accuracy, 3) for cost in result.costs)
            rows.append([method.name, *accuracies, f"{result.classifiers[method.name].shift:.2g}"])
        print_markdown(["method", "c = 1", "c = 2", "c = 5", "added to the diagonal"], rows)

    def _scored(self, file: Path) -> SimilarityResult:
        return run_similarity(read_pairs(file.read_bytes(), file.name), self._chosen(similarity_methods()), self.store)

    def _chosen(self, methods: Sequence[Method]) -> list[Method]:
        return [method for method in methods if not self.wanted or method.name in self.wanted]


def short(value: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}".replace("0.", ".").replace("-", "−")


def print_markdown(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *([f"`{row[0]}`", *row[1:]] for row in rows)):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def main() -> None:
    names = ("semeval", "sts3k", "swaps", "binding", "questions")
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("folder", type=Path)
    options.add_argument("--table", action="append", choices=names, help="only this table; may repeat")
    options.add_argument("--method", action="append", default=[], help="only this row; may repeat")
    options.add_argument("--parses", type=Path, help="keep parses in this file")
    arguments = options.parse_args()
    tables = Tables(arguments.folder, arguments.method, arguments.parses)
    for name in arguments.table or names:
        getattr(tables, name)()
        if arguments.parses:
            tables.store.save_parses(arguments.parses)


if __name__ == "__main__":
    main()

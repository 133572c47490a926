"""Three checks of `dtk errors`: how many errors get no name, the paired test's false alarms, and how its time grows.

python -m benchmarks.error_analysis kinds|alarms|growth GOLD [--trials N]

The systems are the built-in parser, given each sentence as it is, in lower case, and in capitals.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from dtk_core import Tree, compare_systems, load_parser, parser_errors
from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees
from dtk_core.experiments.reconstruction.summary import MEASURES
from dtk_core.experiments.systems.paired_test import paired_test


def parsed(gold: Sequence[Tree], spell: Callable[[str], str] = str) -> list[Tree]:
    parser = load_parser()
    return [parser.parse(list(map(spell, tree.words))).with_words(tree.words) for tree in gold]


def kinds(gold: Sequence[Tree], _trials: int) -> None:
    errors = parser_errors(gold, parsed(gold)).figures()["errors"]
    total = sum(errors.values())
    print_table(["kind", "errors", "share"], [(kind, it, f"{it / total:.1%}") for kind, it in errors.items() if it])


def alarms(gold: Sequence[Tree], trials: int) -> None:
    """Two systems are made equally good by dealing each sentence's two trees to them at random."""
    counts = [rates.counts for rates in compare_systems(gold, parsed(gold), parsed(gold, str.upper)).rates]
    rng, rows = np.random.default_rng(0), []
    for size in (10, 50, 300):
        found = []
        for _ in range(trials):
            dealt = list(
                enumerate(zip(rng.choice(list(counts[0]["f1"]), size), rng.integers(2, size=size), strict=True))
            )
            a, b = (
                {it: {at: counts[side ^ flip][it][i] for at, (i, flip) in dealt} for it in MEASURES} for side in (0, 1)
            )
            found.append(paired_test(a, b))
        for rate in MEASURES:
            low_p = np.mean([each[rate].p < 0.05 for each in found])
            missed = np.mean([not each[rate].interval[0] <= 0 <= each[rate].interval[1] for each in found])
            rows.append((size, rate, f"{low_p:.1%}", f"{missed:.1%}"))
    print_table(["sentences", "rate", "p under 0.05", "interval without 0"], rows)


def growth(gold: Sequence[Tree], _trials: int) -> None:
    """CPU seconds of the whole command with three systems. The sentences repeat, each time with a new first word."""
    sides, seconds = [gold, *(parsed(gold, spell) for spell in (str, str.lower, str.upper))], {}
    for size in (2, 500, 2_000, 8_000):
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.mrg") for number in range(len(sides))]
            for file, trees in zip(files, sides, strict=True):
                chosen = (trees[at % len(trees)] for at in range(size))
                lines = (f"{tree.with_words([f'w{at}', *tree.words[1:]])}\n" for at, tree in enumerate(chosen))
                file.write_text("".join(lines), "utf-8")
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([sys.executable, "-m", "dtk_core", "errors", *files], check=True, capture_output=True)
            seconds[size] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    start = seconds.pop(2)
    rows = [(size, f"{it:.1f}", f"{1000 * (it - start) / size:.1f}") for size, it in seconds.items()]
    print_table(["sentences", "CPU seconds", f"ms a sentence, less {start:.1f} s to start"], rows)


def main() -> None:
    checks = {check.__name__: check for check in (kinds, alarms, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--trials", type=int, default=1000)
    options = parser.parse_args()
    checks[options.check](load_trees([options.gold]), options.trials)


if __name__ == "__main__":
    main()

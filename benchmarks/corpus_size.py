"""How the CPU time and peak memory of `dtk evaluate` grow with the number of sentences.

python benchmarks/corpus_size.py TREEBANK [--sentences N] [--times N N]

The same sentences are repeated 10 and 100 times, so that the work for each is equal. A run of one sentence
gives the cost of starting, which is taken off the times.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from dtk_core.cli.console import print_table
from dtk_core.cli.inputs import load_trees


def measure(lines: list[str], folder: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one command."""
    trees = folder / "trees.mrg"
    trees.write_text("".join(lines), "utf-8")
    flags = ["--decoder", "cyk+", "-d", "2048", "--add-test-rules", "--jobs", "1", "--overwrite"]
    command = [sys.executable, "-m", "dtk_core", "evaluate", str(trees), *flags, "-o", str(folder / "run.json")]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seconds = peak = 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss / 2**20)
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"dtk evaluate ended with status {process.returncode}")
    return seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("--sentences", type=int, default=20)
    parser.add_argument("--max-words", type=int, default=12)
    parser.add_argument("--times", type=int, nargs="+", default=[10, 100])
    arguments = parser.parse_args()
    short = [tree for tree in load_trees([arguments.treebank]) if tree.width <= arguments.max_words]
    lines = [f"{tree}\n" for tree in short[: arguments.sentences]]
    with tempfile.TemporaryDirectory() as name:
        measure(lines[:1], Path(name))  # The first run after an install also compiles.
        start, _ = measure(lines[:1], Path(name))
        runs = {times: measure(lines * times, Path(name)) for times in arguments.times}
    base_seconds, base_peak = runs[arguments.times[0]]
    rows = [
        (
            len(lines) * times,
            f"{seconds - start:.1f}",
            f"{(seconds - start) / (base_seconds - start):.1f}",
            f"{peak:.0f}",
            f"{peak / base_peak:.2f}",
        )
        for times, (seconds, peak) in runs.items()
    ]
    print_table(("sentences", "CPU s", "ratio", "peak MB", "ratio"), rows)
    print(f"starting takes {start:.1f} s more")


if __name__ == "__main__":
    main()

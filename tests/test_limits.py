"""Past a limit the command refuses within a cap on memory and CPU; at a limit, everything still works."""

import gzip
import json
import os
import subprocess
import sys

import pytest

from dtk_core.base import limits
from dtk_core.decoding.decoders import RECORDS

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from dtk_core.cli.main import main
main(sys.argv[1:])
"""
TOO_MUCH = {
    "words": (["trees"], lambda: b"(S " + b"(NP (N a) (N b))" * 500_000 + b")", "too many"),
    "children": (["trees"], lambda: b"(S " + b"x " * 2_000_000 + b")", "too many"),
    "depth": (["trees"], lambda: b"(S " * 1_000_000 + b"x" + b")" * 1_000_000, "too many levels"),
    "square depth": (["trees"], lambda: b"[S " * 1_000_000 + b"x" + b"]" * 1_000_000, "too many levels"),
    "word length": (["trees"], lambda: b"(S " + b"x" * 20_000_000 + b")", "too many characters"),
    "decompressed size": (["trees"], lambda: gzip.compress(b" " * 2**24) * 200, "after decompression"),
    "d": (["encode", "-o", "v.npz", "-d", "1000000000"], lambda: b"(S x)", "65,536"),
    "rows": (["sts"], lambda: b"1\ta b\tc d\n" * 1_000_000, "too many rows"),
    "sentence length": (["parse"], lambda: b"word " * 1_000_000, "too many"),
}
LARGEST = {
    "flat": "(S " + "(N x)" * limits.CHILDREN.most + ")",
    "deep": "(S " * limits.DEPTH.most + "x" + ")" * limits.DEPTH.most,
    "branching": "".join(f"(S (A (B w{i})) " for i in range(limits.WORDS.most)) + ")" * limits.WORDS.most,
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("case", TOO_MUCH)
def test_past_a_limit_the_refusal_is_cheap_and_clear(case, tmp_path):
    arguments, content, message = TOO_MUCH[case]
    (tmp_path / "input").write_bytes(content())
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *arguments, "input"],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (2, ""), done.stderr[-500:]
    assert message in done.stderr
    assert len(done.stderr) < 400


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} in the output"))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("shape", LARGEST)
def test_at_the_limits_nothing_overflows_or_recurses(shape, dtk, tmp_path):
    path = tmp_path / "tree.mrg"
    path.write_text(LARGEST[shape], encoding="utf-8")
    assert dtk("trees", path, "--indent").out.count("(") == LARGEST[shape].count("(")

    decoders = [flag for decoder in RECORDS for flag in ("--decoder", decoder)]
    flags = ["--add-test-rules", "-d", 256, "--lam", 0.4, "--budget", 0.01, "--jobs", 1, "-o", tmp_path / "run.json"]
    runs = strict_json(dtk("evaluate", path, *decoders, *flags, "--json").out)["runs"]
    assert [run["sentences"] for run in runs] == [1] * len(RECORDS)
    assert all(run["exact"] + sum(run["causes"].values()) == 1 for run in runs)

    (tmp_path / "vectors.txt").write_text("x 1 0\nw1 0 1\n", encoding="utf-8")
    compared = dtk("compare", LARGEST[shape], LARGEST[shape], "--space", tmp_path / "vectors.txt", "--json")
    assert strict_json(compared.out)["csptk"] == pytest.approx(1)

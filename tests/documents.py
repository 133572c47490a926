"""A grammar that is not among the examples, with characters that are special in HTML and LaTeX."""

import os
import shutil
import subprocess

import pytest

BAKERY = """
S -> NP VP [1.0]
VP -> V NP [0.4] | V NP PP [0.2] | VP PP [0.2] | V [0.2]
NP -> Det N [0.5] | NP PP [0.2] | Name [0.3]
PP -> 'mit' NP [0.6] | 'für' NP [0.4]
Det -> 'die' [0.7] | 'eine' [0.3]
N -> 'Bäckerin' [0.6] | 'Torte' [0.4]
Name -> 'Jörg' [0.5] | '<b>R&D_5%--日</b>' [0.5]
V -> 'sieht' [0.6] | 'holt' [0.4]
"""
SENTENCE = "Jörg holt die Torte für <b>R&D_5%--日</b>"


def pages_compiled(file):
    if not (shutil.which("pdflatex") or os.environ.get("DTK_REQUIRE_LATEX")):
        pytest.skip("pdflatex is not installed")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", file.name]
    done = subprocess.run(command, cwd=file.parent, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-1500:]
    return int(done.stdout.partition(f"{file.stem}.pdf (")[2].split()[0])

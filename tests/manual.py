"""The manual's examples, and tiny stand-ins for the corpora that its commands measure on."""

import re
from itertools import combinations
from pathlib import Path

from dtk_core import as_dependencies, conllu_text
from dtk_core.base.assets import asset_text
from tests.treebank import toy_text, toy_trees

MANUAL = Path(__file__).resolve().parents[1] / "docs"


def fenced(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def course_files(page):
    """Those that a fence names, as in ```toml week6.toml."""
    return dict(re.findall(r"^```toml (\S+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE))


def write_corpora(folder):
    rows = {name: asset_text(f"tasks/{name}.tsv").splitlines(True)[1:] for name in ("pairs", "questions-train")}
    pairs = "".join(rows["pairs"][::8])
    questions = "".join(row.replace("\t", ":other ") for row in rows["questions-train"][:12])
    verb_phrases = [f"(VP (VB {verb}) (NP (NN {noun})))" for verb in ("run", "see") for noun in ("dog", "race", "shop")]
    phrases = "".join(f"{n}\t{a}\t{b}\n" for n, (a, b) in enumerate(combinations(verb_phrases, 2)))
    sets = "2012-MSRpar 2012-SMTeuroparl 2012-OnWN 2012-SMTnews 2013-FNWN 2013-headlines 2013-OnWN"
    files = {
        **dict.fromkeys(["wsj-sample/grammar.mrg", "gum/train.ptb"], toy_text(60)),
        **dict.fromkeys(["wsj-sample/test.mrg", "gum/dev.ptb"], toy_text(2, seed=1)),
        "ud/en_pud.conllu": "\n".join(conllu_text(as_dependencies(tree)) for tree in toy_trees(2)),
        **dict.fromkeys([f"sts/report/{name}.tsv" for name in sets.split()], pairs),
        **dict.fromkeys(["sts3k/adversarial.tsv", "sts3k/plain.tsv"], pairs),
        "phrases/pairs.tsv": phrases,
        **dict.fromkeys(["questions/train.txt", "questions/test.txt"], questions),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder

"""What the player says of a textbook chart, against the chart."""

import json
import re
import shutil
import subprocess
from random import Random

import pytest

from dtk_core import cky
from dtk_core.base.assets import asset_text
from dtk_core.charts.cky_trace import WATCHERS
from dtk_core.render.payloads.parses import parses_payload
from dtk_core.teaching.worksheets import exercises

SOUP = """S -> NP VP [1]
VP -> V NP [0.5] | VP PP [0.2] | V NP PP [0.3]
NP -> NP PP [0.2] | 'we' [0.4] | 'soup' [0.4]
PP -> 'with' NP [1]
V -> 'eat' [1]"""
_EVERY_GUESS = """
const html = (tag, attributes, text) => text, shortened = (text) => text;
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map((payload) => {
  const model = new Model(payload);
  return model.spans.slice(1).map(({ start, end }, at) => {
    const cell = model.cell(0, at + 1), say = (guess) => [judged(model, 0, cell, guess)].flat(3);
    return [start, end, say([]), say(["S", "A", "B"]), cell.tried];
  });
})));
"""


def _random_parses(random):
    symbols = ["S", "A", "B", "A", "B", "'a'"]
    rules = [f"{label} -> {' '.join(random.choices(symbols, k=random.randint(1, 3)))}" for label in "SSAABB"]
    return cky(random.choices("ab", k=5), "\n".join([*rules, "A -> 'a'", "B -> 'b'"]))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_predict_says_nothing_false(tmp_path):
    random = Random(0)
    cases = [(_random_parses(random), method) for _ in range(40) for method in WATCHERS]
    script = asset_text("player/model.js", "player/wording.js", "player/predict.js").replace("export ", "")
    (tmp_path / "say.cjs").write_text(script + _EVERY_GUESS, "utf-8")
    payloads = json.dumps([parses_payload(*case) for case in cases])
    done = subprocess.run(["node", tmp_path / "say.cjs"], input=payloads.encode(), capture_output=True, check=True)
    for (parses, method), cells in zip(cases, json.loads(done.stdout), strict=True):
        chart, tried = parses.counts.cells, {(start, end): count for start, end, *_, count in cells}
        for start, end, to_none, to_all, _ in cells:
            own = {label for label in chart[start, end] if method == "cky" or label in "SAB"}
            assert set(re.findall(r"Missing (\S+):", " ".join(to_none))) == own
            assert set(re.findall(r"Not (\S+):", " ".join(to_all))) == set("SAB") - own
            assert "stays empty" not in to_none[0] or not (tried[start, end] or own)
            if "sides is empty" in " ".join(to_all):
                assert not any(tried[start, cut] and tried[cut, end] for cut in range(start + 1, end))
            for label, words in re.findall(r"(\S+) covers “(.*?)”", " ".join(to_none)):
                assert any(label in cell and " ".join(parses.words[i:j]) == words for (i, j), cell in chart.items())


@pytest.mark.parametrize("method", WATCHERS)
def test_the_top_cell_has_each_readings_own_number(method):
    parses = cky("we eat soup with soup with soup", SOUP)
    for tree, probability in parses.best(20):
        (only,) = WATCHERS[method](parses).trace(tree).passes
        own = next(one for one in only.cells[-1].decisions if one.tree == only.tree)
        assert 10**own.score == pytest.approx(float(probability))


def test_a_key_accepts_ties():
    exercise = exercises.readings(cky("a a a a", "S -> S S [0.3] | 'a' [0.7]"))
    assert "two of the likeliest" in exercise.task
    assert "as right" in exercise.answer[-1]


def test_the_kernel_exercise_counts_fragments():
    tree = cky("a b", "S -> A B\nA -> 'a'\nB -> 'b'").best(1)[0].tree
    # A, B, and S with each child cut off or whole.
    assert exercises.kernel([tree]).answer[-1] == "The kernel is 6."

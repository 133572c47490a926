"""A student who answers through a question's blocks, and the right answers by brute force."""

import json
from itertools import product
from math import prod
from pathlib import Path

from dtk_core.scenes import blocks
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.table import with_values
from dtk_core.teaching.questions.scene import question_scene

UNIT = Path(__file__).parents[2] / "docs" / "unit.toml"


def trees_of(grammar, label, words):
    """Every tree, in brackets, with its probability."""
    return [
        (f"({label} {' '.join(parts)})", float(rule.probability) * value)
        for rule in grammar.productions
        if rule.parent == label
        for parts, value in _sequences(grammar, rule.children, words)
    ]


def _sequences(grammar, symbols, words):
    if len(symbols) == 1:
        text, is_word = symbols[0]
        found = [(text, 1)] * (words == (text,)) if is_word else trees_of(grammar, text, words)
        return [((tree,), value) for tree, value in found]
    halves = (
        (_sequences(grammar, symbols[:1], words[:cut]), _sequences(grammar, symbols[1:], words[cut:]))
        for cut in range(1, len(words))
    )
    return [(a[0] + b[0], prod([a[1], b[1]])) for both in halves for a, b in product(*both)]


def cells_of(grammar, words):
    places = [(start, start + width) for width in range(1, len(words) + 1) for start in range(len(words) - width + 1)]
    return [[label for label in grammar.labels if trees_of(grammar, label, words[i:j])] for i, j in places]


def _flat(some):
    for block in some:
        if isinstance(block, blocks.Group):
            yield from _flat(block.blocks)
        elif isinstance(block, blocks.Columns):
            yield from (each for column in block.columns for each in _flat(column))
        else:
            yield block


class Student:
    def __init__(self, lesson, name=""):
        self.steps, self.texts = [step for step in lesson.steps if step.question], {}
        self.open(0)
        if name:
            self._pick(self.find(blocks.Control).change(name))

    def open(self, number):
        self.step = self.steps[number]
        return self

    @property
    def blocks(self):
        return list(_flat(question_scene(Inputs("question", self.texts | self.step.values))))

    @property
    def words(self):
        return tuple(self.find(blocks.Text, 0).markdown.strip("# “”").split())

    @property
    def said(self):
        shown = (
            each.html if isinstance(each, blocks.Verdict) else getattr(each, "markdown", "") for each in self.blocks
        )
        return " ".join(shown).replace("\\", "")

    def find(self, kind, place=-1):
        return [block for block in self.blocks if isinstance(block, kind)][place]

    def answer(self, value):
        self._pick(self.find(blocks.Control).change(value))
        return self

    def fill(self, cells):
        for number, labels in enumerate(cells):
            self._pick(self.find(blocks.Picture, 0).click(number))
            self.answer(labels)
        return self

    def check(self):
        self._pick(self.find(blocks.Button).pick)
        return self.said

    def hand_in(self):
        return json.loads(self.find(blocks.Download).make())

    def _pick(self, pick):
        self.texts = with_values(self.texts, pick)

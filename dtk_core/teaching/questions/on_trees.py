"""Questions about a tree: a phrase's head, a kernel's score, and the size of vector that holds it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import isclose

from dtk_core.base.errors import InputError
from dtk_core.decoding.attempt import Attempt
from dtk_core.kernels import presets
from dtk_core.kernels.markup import mark_up
from dtk_core.kernels.records import RECORDS
from dtk_core.kernels.scoring import score
from dtk_core.render.markdown import literal
from dtk_core.scenes.blocks import Block, Button, SideBySide, Text, tree_picture
from dtk_core.scenes.inputs import Inputs
from dtk_core.scenes.shared.grammar_choice import chosen_grammar
from dtk_core.scenes.shared.typed_trees import new_tree
from dtk_core.scenes.table import SETUP, with_values
from dtk_core.teaching.questions.kind import RIGHT, Answer, Form, Judgement, Kind, wrong
from dtk_core.teaching.questions.question import likeliest_tree, parses_of
from dtk_core.teaching.worksheets.exercises import known_heads
from dtk_core.teaching.worksheets.settings import WORDS
from dtk_core.trees.reading import looks_like_tree, read_tree
from dtk_core.trees.tree import Span, Tree, label_of, shown_brackets

SIZES = (64, 128, 256, 512, 1024, 2048, 4096, 8192)
KERNELS = ("ptk", "sstk")
"""These need no word vectors, so every machine gives the same scores."""


class _OnTree(Kind):
    shows_grammar = False

    def check(self) -> None:
        if not self.question.sentence:
            raise InputError("this question needs set.tree, or set.sentence with set.grammar")
        WORDS.check(self.variant.tree.width)


class ChooseHead(_OnTree):
    def check(self) -> None:
        super().check()
        known_heads(self.variant.tree)

    @cached_property
    def _asked(self) -> tuple[Span, int, str]:
        """A phrase, its head word's place in the sentence, and its head child's label."""
        tree = self.variant.tree
        parts, (_, phrases) = list(tree.walk()), known_heads(tree)
        index = self.variant.random.choice(sorted(phrases))
        node, start = phrases[index], sum(isinstance(part, str) for part in parts[:index])
        phrase = parts[index]
        assert isinstance(phrase, Tree) and node.head
        return (
            Span(phrase, start, start + phrase.width),
            node.head.position,
            label_of(phrase.children[node.head_child or 0]),
        )

    def ask(self, form: Form) -> Iterator[Block]:
        (phrase, start, _), _, _ = self._asked
        words = [*map(shown_brackets, phrase.words)]
        yield tree_picture(self.variant.tree, "question-tree", saveable=False)
        yield Text(
            f"**Which word is the head of the {literal(phrase.label)} “{literal(' '.join(words))}”?** Heads carry "
            "meaning here: a noun wins over its preposition, and a main verb over its auxiliary."
        )
        yield form.choice({str(start + at): f"{at + 1}: {word}" for at, word in enumerate(words)})

    def judge(self, answer: Answer) -> Judgement:
        (phrase, _, _), position, child = self._asked
        if answer.get("value") == str(position):
            return RIGHT
        word = shown_brackets(self.variant.tree.words[position])
        return wrong(
            f"missed the head of {phrase.label}",
            f"The head child of this {phrase.label} is its {child}, whose head is “{word}”.",
        )


class CompareScores(_OnTree):
    keys = ("kernel", "candidates")

    def check(self) -> None:
        super().check()
        if self.question.kernel not in KERNELS:
            raise InputError(f"question.kernel must be {' or '.join(KERNELS)}")
        if len(self.question.candidates) != 2:
            raise InputError("question.candidates must list two sentences or trees")
        for tree in self._trees:
            WORDS.check(tree.width)

    @cached_property
    def _trees(self) -> list[Tree]:
        return [
            read_tree(text) if looks_like_tree(text) else likeliest_tree(parses_of(self.question, text))
            for text in self.question.candidates
        ]

    def ask(self, form: Form) -> Iterator[Block]:
        title = RECORDS[self.question.kernel].title
        order = self.variant.random.sample(range(2), 2) if self.variant.student else [0, 1]
        shown = {"The sentence": self.variant.tree, "A": self._trees[order[0]], "B": self._trees[order[1]]}
        yield SideBySide(
            [
                tree_picture(tree, f"question-tree-{at}", heading=name, saveable=False)
                for at, (name, tree) in enumerate(shown.items())
            ]
        )
        yield Text(f"**Which does {title} score higher against the sentence, once normalised?**")
        yield form.choice({str(at + 1): f"{name}: {self._said(at)}" for name, at in zip("AB", order, strict=True)})

    def judge(self, answer: Answer) -> Judgement:
        scores = [_score(self.variant.tree, tree, self.question.kernel) for tree in self._trees]
        if any(
            answer.get("value") == str(at + 1) and isclose(own, max(scores), rel_tol=1e-6)
            for at, own in enumerate(scores)
        ):
            return RIGHT
        both = ", and ".join(f"“{self._said(at)}” scores {own:.3f}" for at, own in enumerate(scores))
        return wrong("chose the lower score", f"The kernel counts the tree fragments that two sentences share: {both}.")

    def _said(self, at: int) -> str:
        return shown_brackets(" ".join(self._trees[at].words))


class SmallestSize(_OnTree):
    def check(self) -> None:
        super().check()
        if _smallest(self.variant.tree) is None:
            raise InputError(f"this tree comes back at no d up to {SIZES[-1]:,}; take a smaller one")

    def ask(self, form: Form) -> Iterator[Block]:
        yield Text(
            "**What is the smallest d at which this tree comes back exactly?** Move only d, and then return here."
        )
        yield tree_picture(self.variant.tree, "question-tree", saveable=False)
        yield Button("Try it on Decode", _on_decode(self.variant.tree, SIZES[-1]), "try-on-decode", opens="decode")
        yield form.choice({str(d): f"{d:,}" for d in SIZES} | {"none": "None of these"})

    def judge(self, answer: Answer) -> Judgement:
        tree, given = self.variant.tree, answer.get("value", "")
        smallest = _smallest(tree)
        if given == str(smallest or "none"):
            return RIGHT
        if smallest and given not in map(str, SIZES[: SIZES.index(smallest)]):
            return wrong("chose too large a d", f"The tree comes back at d = {smallest:,} already.")
        first = f"It first comes back at {smallest:,}." if smallest else "It comes back at none of these sizes."
        return wrong("chose too small a d", f"At that d, noise keeps the tree from coming back. {first}")


def _on_decode(tree: Tree, d: int) -> dict[str, object]:
    """The whole of the page's settings, so that none is left over from earlier work."""
    usual = {each.name: each.default for each in SETUP.values()}
    return usual | new_tree(tree) | {"d": d, "grammar": "own", "vector": "", "view": "trees"}


@lru_cache(4096)
def _smallest(tree: Tree) -> int | None:
    for d in SIZES:
        inputs = Inputs("decode", with_values({}, _on_decode(tree, d)))
        attempt = Attempt.of(inputs.setup, tree, chosen_grammar(inputs, tree).grammar)
        if attempt.run().tree == attempt.expected:
            return d
    return None


@lru_cache(256)
def _score(a: Tree, b: Tree, kernel: str) -> float:
    return score(mark_up(a), mark_up(b), presets.preset("paper", kernel), None).normalised

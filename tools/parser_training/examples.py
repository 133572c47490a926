"""Which trees are trained on, and how they become tensors."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from dtk_core.language.parser.accuracy import tags_of
from dtk_core.language.parser.span_chart import span_number
from dtk_core.language.parser.spelling import spelling_features
from dtk_core.trees.tree import Tree
from parser_training.conventions import to_penn, without_citations
from parser_training.variants import Variants, without_stop

LONGEST = 70
BATCH_TOKENS = 400
IGNORED = -100

Group = tuple[list[Tree], int]
"""Trees, and how many of them each epoch draws."""


def training_groups(gum: Sequence[Tree], extra: Sequence[Tree], chance: random.Random) -> list[Group]:
    tags = {tag for tree in gum for tag in tags_of(tree)}
    usable = [tree for tree in gum if tree.width <= LONGEST and tree.label not in tags]
    penn = [to_penn(without_citations(tree)) for tree in usable]
    unjoined = [to_penn(tree, join_hyphens=False) for tree in usable if {"-", "["} & set(tree.words)]
    variants = Variants(penn, chance)
    middling = [tree for tree in penn if 4 <= tree.width <= 35]
    statements = [tree for tree in [*middling, *extra * 8] if tree.child_labels == ("NP", "VP", ".")]

    def as_typed(trees: Sequence[Tree]) -> list[Tree]:
        return [without_stop(tree) if chance.random() < 0.3 else tree for tree in trees if tree.width <= LONGEST]

    reworded = [variants.renumbered(variants.swapped(tree, 0.4, nouns_only=True)) for tree in [*extra] * 9]
    return [
        (penn, len(penn) * 4 // 5),
        (chance.sample(unjoined, min(200, len(unjoined))), 40),
        (as_typed([variants.swapped(tree, 0.2) for tree in middling]), 600),
        (as_typed([*extra, *extra, *reworded]), 300),
        (as_typed([variants.question() for _ in range(600)]), 130),
        (as_typed([variants.imperative() for _ in range(350)]), 80),
        ([variants.headline() for _ in range(350)], 80),
        ([variants.quotation() for _ in range(300)], 70),
        ([variants.report(tree) for tree in chance.sample(statements, min(200, len(statements)))], 40),
    ]


def label_chains(tree: Tree) -> dict[tuple[int, int], tuple[str, ...]]:
    """The labels over each phrase's span, outermost first."""
    chains: dict[tuple[int, int], tuple[str, ...]] = defaultdict(tuple)
    for node, start, end in tree.spans():
        if not node.is_preterminal:
            chains[start, end] += (node.label,)
    return chains


@dataclass(frozen=True)
class Inventory:
    tags: list[str]
    label_chains: list[tuple[str, ...]]

    @staticmethod
    def of(trees: Sequence[Tree]) -> "Inventory":
        chains = Counter(chain for tree in trees for chain in label_chains(tree).values())
        tags = {tag for tree in trees for tag in tags_of(tree)}
        return Inventory(sorted(tags), sorted(chain for chain, count in chains.items() if count >= 8))


class Example:
    def __init__(self, tree: Tree, meanings: np.ndarray, inventory: Inventory) -> None:
        words = tree.words
        self.length = len(words)
        self.meanings = torch.from_numpy(np.pad(meanings, ((1, 1), (0, 0)))).half()
        # The language model ignores case, so other casings cost no second pass through it.
        titled = [text[:1].upper() + text[1:] if len(text) > 3 else text for text in words]
        casings = (words, [text.lower() for text in words], titled if self.length < 12 else words)
        self.spellings = [torch.from_numpy(spelling_features(casing)) for casing in casings]
        self.tags = torch.tensor([inventory.tags.index(tag) for tag in tags_of(tree)])
        self.phrases = [
            (start, end, inventory.label_chains.index(chain) if chain in inventory.label_chains else IGNORED)
            for (start, end), chain in label_chains(tree).items()
        ]


class Batch:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        def padded(rows: list[Tensor], value: int = 0) -> Tensor:
            return pad_sequence(rows, batch_first=True, padding_value=value)

        self.lengths = torch.tensor([example.length for example in examples])
        self.longest = int(self.lengths.max())
        self.meanings = padded([example.meanings for example in examples]).float()
        self.spellings = padded([chance.choices(example.spellings, [90, 7, 3])[0] for example in examples])
        self.tags = padded([example.tags for example in examples], IGNORED)
        self.sentences, self.spans, self.labels = torch.tensor(
            [
                (sentence, span_number(start, end, self.longest), label)
                for sentence, example in enumerate(examples)
                for start, end, label in example.phrases
            ]
        ).T


def batches(groups: Sequence[tuple[list[Example], int]], chance: random.Random) -> list[list[Example]]:
    """One epoch, with sentences of like length together."""
    drawn = [example for examples, count in groups for example in chance.sample(examples, min(count, len(examples)))]
    chance.shuffle(drawn)
    epoch = list(_filled(sorted(drawn, key=lambda example: example.length)))
    chance.shuffle(epoch)
    return epoch


def _filled(examples: Sequence[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in examples:
        batch.append(example)
        if len(batch) * (example.length + 2) >= BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch

"""The trees, grammars and pairs that the pages open on."""

import json
import tomllib

from dtk_core.base.assets import asset_text
from dtk_core.trees.reading import read_tree
from dtk_core.trees.tree import Tree

EXAMPLES: dict[str, str] = json.loads(asset_text("examples.json"))["examples"]
"""Each tree on one line, by its title."""
FIRST_EXAMPLE = EXAMPLES["Telescope: the seeing is done with it"]
SECOND_EXAMPLE = EXAMPLES["Telescope: the man has it"]
GRAMMARS: dict[str, dict[str, str]] = tomllib.loads(asset_text("grammars.toml"))
"""A `grammar` and its `words`, by title."""
FIRST_GRAMMAR = next(iter(GRAMMARS.values()))
_FOR_COMPARE = json.loads(asset_text("compare_examples.json"))
PAIRS: dict[str, list[str]] = {pair["title"]: pair["trees"] for pair in _FOR_COMPARE["pairs"].values()}
FIRST_PAIR = next(iter(PAIRS.values()))


CANDIDATES: dict[str, Tree] = {" ".join(tree.words): tree for tree in map(read_tree, _FOR_COMPARE["candidates"])}
"""The list to rank, by its sentences."""
FIRST_RULES = """S -> NP VP
NP -> PRP | DT NN | NP PP
VP -> VBD NP | VBD NP PP
PP -> IN NP
PRP -> 'I'
DT -> 'the'
NN -> 'man' | 'telescope'
VBD -> 'saw'
IN -> 'with'"""

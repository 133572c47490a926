"""The trees, grammars and pairs that the pages open on."""

import json
import tomllib

from dtk_core.base.assets import asset_text

EXAMPLES: dict[str, str] = json.loads(asset_text("examples.json"))["examples"]
"""Each tree on one line, by its title."""
FIRST_EXAMPLE = EXAMPLES["Telescope: the seeing is done with it"]
SECOND_EXAMPLE = EXAMPLES["Telescope: the man has it"]
GRAMMARS: dict[str, dict[str, str]] = tomllib.loads(asset_text("grammars.toml"))
"""A `grammar` and its `words`, by title."""
FIRST_GRAMMAR = next(iter(GRAMMARS.values()))
PAIRS: dict[str, list[str]] = {
    pair["title"]: pair["trees"] for pair in json.loads(asset_text("compare_examples.json"))["pairs"].values()
}
FIRST_PAIR = next(iter(PAIRS.values()))

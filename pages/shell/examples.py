"""The example trees that every tree input offers."""

import json

from pages.shell.assets import asset_text

EXAMPLES: dict[str, str] = json.loads(asset_text("examples.json"))["examples"]
"""Each tree on one line, by its title."""
FIRST_EXAMPLE = EXAMPLES["Telescope: the seeing is done with it"]

"""Trees as pictures and decodings as the player, for a notebook's cells."""

import html
import json

from dtk_core.decoding.result import DecodeResult
from dtk_core.kernels.marked import MarkedTree
from dtk_core.render.components import component_source
from dtk_core.render.payloads.player import PLAYER_WORDS, player_payload
from dtk_core.render.trees.marked_tree import marked_looks
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_SHORT_WORDS, _SHORT_PIXELS, _LONG_PIXELS = 20, 520, 640


def tree_picture(tree: Tree) -> str:
    return tree_svg(tree).svg


def marked_picture(marked: MarkedTree) -> str:
    return tree_svg(marked.outline(), marked_looks(marked), align_words=False).svg


def player_frame(result: DecodeResult) -> str | None:
    """None without a trace, or where the sentence is too long; a notebook then prints the result."""
    if result.trace is None or result.given is None or len(result.given[0].words) > PLAYER_WORDS.most:
        return None
    source, data = component_source("player"), {"payload": player_payload(result, *result.given), "position": ""}
    arguments = json.dumps([source["css"], data]).replace("<", "\\u003c")
    page = (
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<style>html{font-family:system-ui,sans-serif;background:#fff}</style><div id="player"></div>'
        f'<script type="module">{source["js"]}\nmountOffline(...{arguments});</script>'
    )
    height = _SHORT_PIXELS if len(result.given[0].words) <= _SHORT_WORDS else _LONG_PIXELS
    # A frame keeps the notebook's styles and keys apart from the player's.
    return (
        f'<iframe title="Chart player" sandbox="allow-scripts allow-downloads" allow="fullscreen" '
        f'style="width:100%;height:{height}px;border:0" srcdoc="{html.escape(page)}"></iframe>'
    )

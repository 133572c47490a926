"""Trees as pictures and decodings as the player, for a notebook's cells."""

import html
import json

from dtk_core.decoding.result import DecodeResult
from dtk_core.kernels.marked import MarkedTree
from dtk_core.render.components import component_source
from dtk_core.render.payloads.player import PLAYER_WORDS, player_payload
from dtk_core.render.payloads.wordless import wordless_payload
from dtk_core.render.trees.marked_tree import marked_looks
from dtk_core.render.trees.tree_svg import tree_svg
from dtk_core.trees.tree import Tree

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_MOUNTING = """
const parentElement = document.getElementById("host").attachShadow({ mode: "open" });
parentElement.innerHTML = markup;
mount({ parentElement, data });
"""
_SHORT_WORDS, _SHORT_PIXELS, _LONG_PIXELS = 20, 520, 640


def tree_picture(tree: Tree) -> str:
    return tree_svg(tree).svg


def marked_picture(marked: MarkedTree) -> str:
    return tree_svg(marked.outline(), marked_looks(marked), align_words=False).svg


def player_frame(result: DecodeResult) -> str | None:
    """None without a trace, or where the sentence is too long; a notebook then prints the result."""
    if result.given is None:
        return None
    encoded, settings = result.given
    if result.steps:
        return _frame("wordless", "Wordless decoding", wordless_payload(result, encoded.d), _SHORT_PIXELS)
    if result.trace is None or len(encoded.words) > PLAYER_WORDS.most:
        return None
    height = _SHORT_PIXELS if len(encoded.words) <= _SHORT_WORDS else _LONG_PIXELS
    return _frame("player", "Chart player", player_payload(result, encoded, settings), height)


def _frame(component: str, title: str, payload: str, height: int) -> str:
    """It keeps the notebook's styles and keys apart from the component's."""
    source, data = component_source(component), {"payload": payload, "position": "", "offline": True}
    markup = f"<style>{source['css']}</style>{source.get('html', '')}"
    given = json.dumps({"markup": markup, "data": data}).replace("<", "\\u003c")
    page = (
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<style>html{font-family:system-ui,sans-serif;background:#fff}</style><div id="host"></div>'
        f'<script type="module">{source["js"]}\n{{const {{markup, data}} = {given};{_MOUNTING}}}</script>'
    )
    return (
        f'<iframe title="{title}" sandbox="allow-scripts allow-downloads" allow="fullscreen" '
        f'style="width:100%;height:{height}px;border:0" srcdoc="{html.escape(page)}"></iframe>'
    )

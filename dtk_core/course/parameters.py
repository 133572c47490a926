"""What a step may set on each page: the parameters of that page's links, with the same defaults."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dtk_core.base import limits
from dtk_core.base.settings import Choice, Declaration, Setting, Switch
from dtk_core.charts.cky_trace import METHOD
from dtk_core.course.examples import FIRST_EXAMPLE, FIRST_GRAMMAR, FIRST_PAIR, SECOND_EXAMPLE
from dtk_core.decoding import decoders
from dtk_core.decoding import settings as search
from dtk_core.decoding.round_trip import LARGER_SIZES, USUAL_SIZES
from dtk_core.decoding.setup import ENCODER_SETTINGS, SETTINGS
from dtk_core.encoding.settings import BLEND
from dtk_core.kernels import presets
from dtk_core.kernels import settings as kernels
from dtk_core.kernels.records import SHOWN_KERNELS
from dtk_core.trees.dependencies.conllu_text import conllu_text
from dtk_core.trees.dependencies.mapping import DependencyTree

MOST_BUDGET = 2.0
"""Lower than the command's, since the server is shared."""
READINGS_LISTED = 50
START_WORDS = limits.Limit(50, "words for this page; Decode takes longer sentences")
PAGE_SETTINGS: Mapping[str, Declaration] = dict(SETTINGS) | {
    "decoder": replace(decoders.DECODER, default="cyk+"),
    "budget": replace(search.BUDGET, default=0.4, high=MOST_BUDGET),
}
"""Each setting of a decoding as the pages have it, by the setting's name."""
READING = Setting("reading", "reading", 1, 1, READINGS_LISTED, "")
AGAINST = Setting("beside reading", "beside reading", 2, 1, READINGS_LISTED, "")
NODE = Setting("node", "node", 1, 1, limits.NODES.most, "Counted in the order of building.")
TOY_SIZE = Setting("toy size", "toy size", 6, 4, 8, "A vector size small enough to show every number.")
TOY_PLACE = Setting("place", "place", 1, 1, TOY_SIZE.high, "The number that is worked out.")
PAGE_BLEND = replace(BLEND, default=0.4)
MIXES = {"sum": "Add them", "blend": "Blend them"}
INSIDE = {
    "fragments": "Fragments",
    "nodes": "Node by node",
    "convolution": "Combining vectors",
    "probe": "Ask the vector",
    "noise": "Signal and noise",
    "kernel": "Two trees",
}

Parameters = dict[str, Declaration | str]
"""A parameter that holds text has its default in place of a declaration."""


def _choice(name: str, *options: str) -> Parameters:
    return {name: Choice(name, options[0], dict.fromkeys(options, ""))}


def _switches(default: bool, *names: str) -> Parameters:
    return {name: Switch(name, default, "") for name in names}


def _texts(*names: str) -> Parameters:
    return dict.fromkeys(names, "")


def _tree(default: str, suffix: str = "") -> Parameters:
    names = {f"tree{suffix}": default, **_texts(f"sentence{suffix}"), **_switches(True, f"clean{suffix}")}
    return names | _switches(False, f"guess{suffix}", f"edit{suffix}")


def as_text(value: object) -> str:
    """As a link spells it."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, DependencyTree):
        return conllu_text(value).strip()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def link_name(name: str) -> str:
    return PAGE_SETTINGS[name].link or name


def _settings(names: Mapping[str, Any]) -> Parameters:
    return {link_name(name): PAGE_SETTINGS[name] for name in names}


_PAGES: dict[str, Parameters] = {
    "start": {
        **_tree(FIRST_EXAMPLE), **_choice("start_d", "900", *map(str, (*USUAL_SIZES, *LARGER_SIZES))),
        **_switches(False, "hide"),
    },
    "parse": {
        "cfg": FIRST_GRAMMAR["grammar"], "words": FIRST_GRAMMAR["words"], **_texts("start", "step"),
        "method": METHOD, "reading": READING, "against": AGAINST,
        **_choice("parse_view", "readings", "normal", "worksheet"),
        **_texts("sheet", "sheet_title", "exercises", "sheet_given", "sheet_layout", "sheet_seed", "paper"),
    },
    "encode": {
        **_tree(FIRST_EXAMPLE), **_tree(SECOND_EXAMPLE, "_b"), **_settings(ENCODER_SETTINGS),
        **_choice("inside", *INSIDE), **_texts("fragment", "fragment_root"), "node": NODE,
        "toy_d": TOY_SIZE, "toy_place": TOY_PLACE, "toy_left": "DT", "toy_right": "NN",
    },
    "decode": {
        **_tree(FIRST_EXAMPLE), **_settings(PAGE_SETTINGS), **_texts("rules", "step", "vector"), "candidate": "1",
        **_choice("grammar", "own", "builtin", "typed", "file"), **_switches(False, "add_rules", "every_noise"),
        **_choice("view", "trees", "why", "readings", "candidates", "all", "two", "vector"),
        **_tree(SECOND_EXAMPLE, "_b"), **_choice("mix", *MIXES), "blend": PAGE_BLEND,
        **_choice("vocabulary", "builtin", "file"), **_texts("vector_words"), **_switches(False, "vector_gold"),
        **_choice("chart", "vector", "grammar"),
    },
    "compare": {
        **_tree(FIRST_PAIR[0]), **_tree(FIRST_PAIR[1], "_b"), **_settings(ENCODER_SETTINGS),
        **_choice("preset", *presets.PRESETS), **{f"k_{name}": it for name, it in kernels.SETTINGS.items()},
        **_choice("kernel", "csptk", *SHOWN_KERNELS), **_choice("vectors", "static", "context", "file"),
        **_texts("nodes", "heads", "heads_b", "method", "candidates"), **_switches(False, "plain"),
        **_choice("layout", "auto", "down", "sideways", "arcs"), **_choice("click", "pair", "head"),
        **_choice("compare_view", "why", "heads", "rank", "settings"),
        **_choice("kind", "all", "word", "tag", "phrase"),
    },
}  # fmt: skip
PARAMETERS = {page: names | _switches(False, "projector") for page, names in _PAGES.items()}
APP_PAGES = ("errors", "sweep", "tasks")
"""These work on whole treebanks and tables, so only the app has them."""

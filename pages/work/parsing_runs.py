"""Textbook parsing for a page: cached, bounded, and in the visitor's turn."""

from dataclasses import replace

from dtk_core.charts.parses import STEPS, Parses
from dtk_core.render.payloads.chart import PLAYER_WORDS
from dtk_core.render.scenes.blocks import Block
from dtk_core.render.scenes.parsing import Parsed, normal_form_scene
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree
from pages.work import slow

_STEPS = replace(STEPS, most=3_000_000, unit=f"{STEPS.unit}, or use `dtk cky`")


@slow.shared(12)
def parsed(words: tuple[str, ...], grammar: CFG) -> Parsed:
    """Few are kept, as a treebank grammar's charts are large."""
    return Parsed.of(Parses(words, grammar, slow.give_way, _STEPS))


@slow.shared(16)
def normal_form_blocks(grammar: CFG) -> tuple[Block, ...]:
    return tuple(normal_form_scene(grammar))


@slow.shared(64)
def parse_payload(
    words: tuple[str, ...], grammar: CFG, method: str, reading: Tree | None, rival: Tree | None
) -> str | None:
    if len(words) > PLAYER_WORDS.most:
        return None
    return parsed(words, grammar).payload(method, reading, rival)

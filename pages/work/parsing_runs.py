"""Textbook parsing for a page: cached, bounded, and in the visitor's turn."""

from dataclasses import dataclass, replace

from dtk_core.charts.no_parse import NoParse, why_no_parse
from dtk_core.charts.parses import STEPS, Parses
from dtk_core.charts.readings import Reading
from dtk_core.render.payloads.chart import PLAYER_WORDS
from dtk_core.render.payloads.parses import parses_payload
from dtk_core.trees.cfg import CFG
from dtk_core.trees.tree import Tree
from pages.work import slow

READINGS_LISTED = 50
_STEPS = replace(STEPS, most=3_000_000, unit=f"{STEPS.unit}, or use `dtk cky`")


@dataclass(frozen=True)
class Parsed:
    parses: Parses
    readings: tuple[Reading, ...]
    failure: NoParse | None


@slow.shared(12)
def parsed(words: tuple[str, ...], grammar: CFG) -> Parsed:
    """Few are kept, as a treebank grammar's charts are large."""
    parses = Parses(words, grammar, slow.give_way, _STEPS)
    parses.inside  # noqa: B018 (filled now, in this visitor's turn)
    return Parsed(parses, tuple(parses.best(READINGS_LISTED)), None if parses.count else why_no_parse(parses))


@slow.shared(64)
def parse_payload(
    words: tuple[str, ...], grammar: CFG, method: str, reading: Tree | None, rival: Tree | None
) -> str | None:
    if len(words) > PLAYER_WORDS.most:
        return None
    done = parsed(words, grammar)
    return parses_payload(done.parses, method, reading, rival, done.failure.pieces if done.failure else ())

"""The bridge from Parse: what the grammar alone makes of the sentence, beside what the vector chooses."""

from collections.abc import Sequence
from functools import partial

from dtk_core.api.textbook import words_for
from dtk_core.base.errors import InputError
from dtk_core.decoding.attempt import Attempt
from dtk_core.render.scenes.by_grammar import CHARTS, BothWays
from dtk_core.trees.grammars.cfg import CFG
from dtk_core.trees.tree import Tree
from pages.shell.state import choice_param
from pages.widgets import controls
from pages.widgets.blocks import show_blocks
from pages.widgets.other_readings import Drafter
from pages.work import slow
from pages.work.decoding_runs import Outcome
from pages.work.parsing_runs import parse_payload, parsed

CHART = choice_param(
    "chart", ("vector", "grammar"), "vector", "Chart",
    "By the vector, a cell keeps what scores best against it. By the grammar, it keeps all that the rules allow.",
)  # fmt: skip


def drafter(grammar: CFG | None) -> Drafter | None:
    return partial(_readings_of, grammar) if grammar else None


def chart_choice() -> str:
    return controls.choice(CHART, CHARTS, label_visibility="collapsed")


def grammar_payload(attempt: Attempt, grammar: CFG, done: Outcome) -> str | None:
    return parse_payload(attempt.words, grammar, *_both_ways(attempt, grammar, done).textbook_chart)


def summary(attempt: Attempt, grammar: CFG, done: Outcome) -> str:
    return _both_ways(attempt, grammar, done).summary


def show_rivals(attempt: Attempt, grammar: CFG, done: Outcome) -> None:
    show_blocks(slow.run(list, _both_ways(attempt, grammar, done).rivals_scene()))


def _both_ways(attempt: Attempt, grammar: CFG, done: Outcome) -> BothWays:
    return BothWays(attempt, done, parsed(attempt.words, grammar))


def _readings_of(grammar: CFG, sentence: str) -> Sequence[Tree] | None:
    words = tuple(words_for(sentence, grammar))
    if not words or not grammar.words.issuperset(words):
        return None
    done = parsed(words, grammar)
    if done.failure:
        raise InputError(f"your grammar has these words, and no parse for them. {done.failure.explanation}")
    return [reading.tree for reading in done.readings]

"""The bridge from Parse: what the grammar alone makes of the sentence, beside what the vector chooses."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from dtk_core.base.errors import InputError
from dtk_core.charts.cky_trace import count_text
from dtk_core.decoding.attempt import Attempt
from dtk_core.experiments.textbook import Rival, against_vector, words_for
from dtk_core.trees.binarizing import debinarize
from dtk_core.trees.cfg import CFG, probability_text
from dtk_core.trees.tree import Tree
from pages.shell.safe_text import show_table
from pages.shell.state import choice_param
from pages.widgets import controls
from pages.widgets.other_readings import Drafter
from pages.work import slow
from pages.work.decoding_runs import Outcome, outcome
from pages.work.parsing_runs import parse_payload, parsed

CHART = choice_param(
    "chart", ("vector", "grammar"), "vector", "Chart",
    "By the vector, a cell keeps what scores best against it. By the grammar, it keeps all that the rules allow.",
)  # fmt: skip
_TITLES = {"vector": "By the vector", "grammar": "By the grammar"}


def drafter(grammar: CFG | None) -> Drafter | None:
    return partial(_readings_of, grammar) if grammar else None


def covering(grammar: CFG | None, attempt: Attempt) -> CFG | None:
    """The grammar if it has the sentence's words, starting from the tree's root where that is one of its labels."""
    if grammar is None or not grammar.words.issuperset(attempt.words):
        return None
    return grammar.starting_at(attempt.gold.label) if attempt.gold and attempt.gold.label in grammar.labels else grammar


def chart_choice() -> str:
    return controls.choice(CHART, _TITLES, label_visibility="collapsed")


def grammar_payload(attempt: Attempt, grammar: CFG, done: Outcome) -> str | None:
    """The textbook chart, with the vector's reading lit, and the cell where the next best parts from it."""
    trees = [reading.tree for reading in parsed(attempt.words, grammar).readings]
    found = _general(attempt, done)
    lit = found if found in trees else next(iter(trees), None)
    rival = next((tree for tree in trees if tree != lit), None)
    return parse_payload(attempt.words, grammar, "cky" if attempt.record.needs_binary else "cyk+", lit, rival)


def summary(attempt: Attempt, grammar: CFG, done: Outcome) -> str:
    allowed = parsed(attempt.words, grammar)
    count, trees = allowed.parses.count, [reading.tree for reading in allowed.readings]
    text = f"The grammar allows {count_text(count)} reading{'s' * (count != 1)}"
    if (found := _general(attempt, done)) not in trees:
        return f"{text}, and the decoder's answer is not {'among the likeliest' if count > len(trees) else 'one'}."
    rank = 1 + trees.index(found)
    if count == 1 or not grammar.has_probabilities:
        return f"{text}. The vector chose {'it' if count == 1 else f'reading {rank}'}."
    if allowed.readings[rank - 1].probability == allowed.readings[0].probability:
        return f"{text}. The vector chose reading {rank}, which the probabilities favour too."
    return f"{text}, and its probabilities favour reading 1. The vector chose reading {rank}."


def show_rivals(attempt: Attempt, grammar: CFG, done: Outcome) -> None:
    st.caption(
        f"{summary(attempt, grammar, done)} Each reading is encoded here, and its distance to the vector measured."
    )
    found, rows = _general(attempt, done), []
    for rival in _rivals(attempt, grammar):
        marks = {
            "the grammar's favourite": rival.rank == 1 and grammar.has_probabilities,
            "✓ the vector's choice": rival.tree == found,
        }
        probability = [] if rival.probability is None else [probability_text(rival.probability)]
        named = ", ".join(mark for mark, applies in marks.items() if applies)
        rows.append([rival.rank, *probability, f"{rival.distance:.0%}", named, rival.tree])
    if rows:
        show_table(["Reading", *["Probability"] * grammar.has_probabilities, "Distance", "Chosen as", "Tree"], rows)


@slow.shared(32)
def _rivals(attempt: Attempt, grammar: CFG) -> Sequence[Rival]:
    return against_vector(parsed(attempt.words, grammar).readings, outcome(attempt).encoded)


def _general(attempt: Attempt, done: Outcome) -> Tree | None:
    found = done.result.tree
    return debinarize(found) if found and attempt.record.keeps_helpers else found


def _readings_of(grammar: CFG, sentence: str) -> Sequence[Tree] | None:
    words = tuple(words_for(sentence, grammar))
    if not words or not grammar.words.issuperset(words):
        return None
    done = parsed(words, grammar)
    if done.failure:
        raise InputError(f"your grammar has these words, and no parse for them. {done.failure.explanation}")
    return [reading.tree for reading in done.readings]

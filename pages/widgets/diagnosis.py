"""Why a tree did not come back: the cause, the way to its cell, and what-if runs whose fixes can be applied."""

from collections.abc import Iterator
from typing import Literal

import streamlit as st

from dtk_core.base.memo import SizedCache
from dtk_core.course.parameters import MOST_BUDGET
from dtk_core.decoding.diagnosis import Attempt, Diagnosis, VisibleError, WhatIf, diagnose, what_if_runs
from dtk_core.render.payloads.player import PLAYER_WORDS, position_at
from dtk_core.trees.cleaning import clean_tree
from pages.shell import parameters
from pages.shell.links import open_page
from pages.shell.loans import borrow
from pages.shell.safe_text import literal
from pages.shell.state import set_values
from pages.widgets.given_vector import offer_vector
from pages.widgets.grammar_choice import offer_grammar, with_own_rules
from pages.widgets.vocabulary_choice import offer_vocabulary
from pages.work import slow
from pages.work.decoding_runs import check_size, largest_dimension, run_search

_WORDS_QUOTED = 12
# Each entry counts as 1, so this bounds their number.
_what_ifs_done = SizedCache(128)


def diagnosis_panel(attempt: Attempt, key: str, grammar_name: str | None = None) -> None:
    """With `grammar_name`, the buttons open the Decode page and hand it the attempt; without, this is that page."""
    check_size(attempt.original.width, attempt.encoder.d)
    found = _diagnosed(attempt)
    if found is None:
        st.info("Nothing failed: the tree came back exactly. Lower the vector size (d) to see it break.")
        return
    diagnosis, visible = found
    cause, what_ifs = st.columns(2, gap="large")
    with cause:
        _show_cause(attempt, diagnosis, visible)
        if attempt.record.needs_words and attempt.original.width <= PLAYER_WORDS.most:
            step: dict[str, object] = {parameters.STEP.name: f"{position_at(diagnosis.start, diagnosis.end)}_lost_gold"}
            _action("Show this cell in the chart", f"{key}-cell", attempt, step, grammar_name, "primary")
    with what_ifs:
        st.markdown("##### What if…")
        st.caption("Each answer comes from decoding again with that change.")
        rows = st.container()
        with st.spinner("Trying changes"):
            for what_if in _what_ifs(attempt):
                with rows.container(horizontal=True, vertical_alignment="center", wrap=False):
                    mark = ":blue[**✓**]" if what_if.fixes else ":orange[**✗**]"
                    st.markdown(f"{mark} **{literal(what_if.question)}**  \n{literal(what_if.answer)}", width="stretch")
                    if what_if.fix:
                        _fix_button(f"{key}-fix-{what_if.kind}", attempt, what_if.fix, grammar_name)


def _show_cause(attempt: Attempt, diagnosis: Diagnosis, visible: VisibleError) -> None:
    words = list(attempt.original.words[diagnosis.start : diagnosis.end])
    if len(words) > _WORDS_QUOTED:
        words[_WORDS_QUOTED // 2 : -_WORDS_QUOTED // 2] = ["…"]
    lost = f"**{literal(diagnosis.rule)}** was lost" if diagnosis.rule else "The right tree was lost"
    st.markdown(f"##### Cause: {diagnosis.cause.description[0].lower()}{diagnosis.cause.description[1:]}")
    st.markdown(f"{lost} {'in the cell ' * attempt.record.needs_words}over “{literal(' '.join(words))}”.")
    st.markdown(literal(diagnosis.explanation))
    st.caption(f"What shows in the result: {literal(visible.description)}")


def _fix_button(key: str, attempt: Attempt, fix: Attempt, grammar_name: str | None) -> None:
    values = parameters.link_values(fix.setup)
    if grammar_name is None and fix.grammar != attempt.grammar:
        values |= with_own_rules()
    if grammar_name is None:
        st.button("Apply", key=f"to-top-{key}", on_click=borrow, args=(values, "A what-if is applied"))
    else:
        _action("Apply", key, fix, values, grammar_name)


def _action(
    label: str,
    key: str,
    attempt: Attempt,
    values: dict[str, object],
    grammar_name: str | None,
    kind: Literal["primary", "secondary"] = "secondary",
) -> None:
    if grammar_name is None:
        st.button(label, key=f"to-top-{key}", type=kind, on_click=set_values, args=(values,))
    elif st.button(label, key=key, type=kind):
        open_page("decode", attempt_values(attempt, grammar_name) | values)


def attempt_values(attempt: Attempt, grammar_name: str) -> dict[str, object]:
    """The link values with which the Decode page repeats an attempt."""
    return {
        "tree": attempt.original,
        "clean": not clean_tree(attempt.original)[1],
        "view": "trees",
        **parameters.link_values(attempt.setup),
        **offer_grammar(attempt.grammar, grammar_name),
        **({} if attempt.record.needs_words else offer_vocabulary(attempt.vocabulary, "the run's vocabulary")),
        **(offer_vector(attempt.given, has_gold=True) if attempt.given else {}),
    }


@slow.shared(256)
def _diagnosed(attempt: Attempt) -> tuple[Diagnosis, VisibleError] | None:
    result = run_search(attempt.record.needs_words, lambda: attempt.run(progress=slow.give_way))
    diagnosis = diagnose(attempt, result, slow.give_way)
    visible = attempt.visible_error(result.tree)
    return (diagnosis, visible) if diagnosis and visible else None


def _what_ifs(attempt: Attempt) -> Iterator[WhatIf]:
    """Each answer as soon as it is known, since a long sentence takes a while."""
    answers = _what_ifs_done.get(attempt)
    if answers is not None:
        yield from answers
        return
    runs = what_if_runs(attempt, slow.give_way, largest_dimension(attempt.original.width), MOST_BUDGET)
    answers = []
    while answer := run_search(attempt.record.needs_words, lambda: next(runs, None)):
        answers.append(answer)
        yield answer
    _what_ifs_done.put(attempt, tuple(answers), 1)

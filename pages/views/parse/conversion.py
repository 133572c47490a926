"""The conversion to Chomsky normal form, rule by rule."""

from itertools import islice

import streamlit as st

from dtk_core.charts.normal_form import Conversion
from dtk_core.charts.parses import normal_form
from dtk_core.trees.cfg import CFG, Production, probability_text
from pages.shell.safe_text import show_table
from pages.work import slow

_RULES_LISTED = 200
_RESULTS_LISTED = 12


def show_conversion(grammar: CFG) -> None:
    st.caption(
        "CKY joins two cells at a time, so each rule needs two labels or one word. "
        "The trees are put back into your grammar afterwards. CYK+ needs none of this."
    )
    rows = _rows(grammar)
    if not rows:
        st.markdown("Every rule is in Chomsky normal form already.")
        return
    show_table(["Your rule", "Why it changes", "In normal form"], rows[:_RULES_LISTED])
    cut = f"These are the first {_RULES_LISTED} rules that change. " * (len(rows) > _RULES_LISTED)
    st.caption(cut or "The other rules stay as they are.")


@slow.shared(16)
def _rows(grammar: CFG) -> tuple[tuple[str, str, str], ...]:
    changed = (each for each in normal_form(grammar).conversions(_RESULTS_LISTED + 1) if each.reason)
    return tuple(_row(each) for each in islice(changed, _RULES_LISTED + 1))


def _row(conversion: Conversion) -> tuple[str, str, str]:
    results = [_text(rule) for rule in conversion.results]
    if conversion.rule.is_unary and len(results) > _RESULTS_LISTED:
        results[_RESULTS_LISTED:] = ["…"]
    return _text(conversion.rule), conversion.reason, "\n".join(results) or "nothing"


def _text(rule: Production) -> str:
    return str(rule) if rule.probability is None else f"{rule} [{probability_text(rule.probability)}]"

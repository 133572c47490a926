"""Finding failures: by group, by word or number, by length, tag or tree pattern."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.base.settings import Setting
from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.review.filters import Query, failure_rates
from dtk_core.trees.patterns import matching_trees
from pages.shell.safe_text import errors_shown
from pages.shell.state import PRIVATE, number_param, set_values, text_param
from pages.views.errors.addresses import GROUPING, GROUPINGS, VIEW
from pages.views.errors.review import Pile, chosen_pile, review
from pages.views.errors.review_actions import PILE
from pages.views.runs.opened import ON_SHOW, OpenRun, leave_if_closed
from pages.widgets import controls
from pages.work import slow

_PARSER_GROUPINGS = ("kind", "length", "arity", "tag")
_ALL = "All failures"
SEARCH = text_param(f"{PRIVATE}search", label="Find words or numbers")
PATTERN = text_param(
    f"{PRIVATE}pattern", label="Tree pattern",
    meaning="In tgrep's language, on the right tree. `A < B`: A is the parent of B. `A << B`: an ancestor. "
    "`A $ B`: a sister. `A . B`: just before. `/^VB/`: a regular expression. `!<`: not.",
)  # fmt: skip
SHORTEST = number_param(f"{PRIVATE}shortest", Setting("at least", "at least", 0, 0, 400, "Words; 0 sets no bound."))
LONGEST = number_param(f"{PRIVATE}longest", Setting("at most", "at most", 0, 0, 400, "Words; 0 sets no bound."))
TAG = text_param(f"{PRIVATE}tag", label="With your tag")
_FILTERS = (SEARCH, PATTERN, SHORTEST, LONGEST, TAG)


def focus_on(run: OpenRun, shortest: int = 0, longest: int = 0) -> None:
    """Set the page to this run's failures, with no other filter in the way."""
    lengths = {SHORTEST.name: shortest, LONGEST.name: longest}
    set_values({it.name: it.default for it in _FILTERS} | lengths | {VIEW.name: "failures"})
    ON_SHOW.set(run.key)
    PILE.of("failures").set("")


@st.fragment
def show(run: OpenRun) -> None:
    leave_if_closed(run)
    with errors_shown():
        findings, notes = run.findings, run.notes
        is_one_sentence = run.share is not None and run.share.sentence is not None
        row, faults = st.container(horizontal=True, vertical_alignment="center", key="errors-filters"), st.container()
        matches = None
        if not is_one_sentence:
            with row:
                _filter_controls(sorted({tag for note in notes.values() for tag in note.tags}))
            with faults, errors_shown():
                matches = _matches(run)
        groupings = {name: title for name, title in GROUPINGS.items() if run.setup or name in _PARSER_GROUPINGS}
        by = GROUPING.get() if GROUPING.get() in groupings else "kind"
        failed = [index for index, result in findings.results.items() if not result.exact]
        exact = [index for index, result in findings.results.items() if result.exact]
        piles = [Pile(_ALL, run, failed, exact if matches is not None or is_one_sentence or not failed else [])]
        piles += [Pile(each.name, run, each.failed, each.exact) for each in findings.groups(by, notes)]
        if matches is not None:
            chosen = chosen_pile("failures", piles)
            counted = chosen.failed if by in ("cause", "kind", "visible", "rule") else failed
            rates = failure_rates(matches, counted, findings.results)
            what = "Wrong" if counted is failed or chosen is piles[0] else "Wrong in this way"
            row.markdown(f"{what}: **the matches, {rates[0]}**; the rest, {rates[1]}", width="stretch")
            piles = [pile.among(matches) for pile in piles]
        elif not is_one_sentence:
            row.caption("Click a group for its sentences, and go through them with ← and →.", width="stretch")
        query = [param.get() for param in _FILTERS]
        review("failures", piles[:1] if is_one_sentence else piles, {} if is_one_sentence else groupings, by, query)


def _filter_controls(tags: Sequence[str]) -> None:
    controls.text_box(
        SEARCH, width=250, placeholder="Find words, or #12", label_visibility="collapsed", icon=":material/search:",
        type="search",
    )  # fmt: skip
    controls.text_box(
        PATTERN, width=250, placeholder="Tree pattern, such as NP < PP", label_visibility="collapsed",
        icon=":material/account_tree:", type="search",
    )  # fmt: skip
    in_use = sum(param.get() != param.default for param in (SHORTEST, LONGEST, TAG))
    if panel := controls.panel(f"More filters ({in_use})" if in_use else "More filters", "errors-more-filters"):
        with panel.container(width=380):
            with st.container(horizontal=True):
                controls.number_box(SHORTEST, label="Words, at least")
                controls.number_box(LONGEST, label="Words, at most")
            options = list(dict.fromkeys(["", *tags, TAG.get()]))
            controls.choice(TAG, {"": "Any, or none"}, "menu", options=options)
            st.caption(f"**Tree patterns.** {PATTERN.meaning}")
            st.button("Clear all filters", on_click=set_values, args=({it.name: it.default for it in _FILTERS},))


def _matches(run: OpenRun) -> set[int] | None:
    """None where nothing is asked."""
    query, pattern = Query(SEARCH.get(), SHORTEST.get(), LONGEST.get(), TAG.get()), PATTERN.get().strip()
    if not query and not pattern:
        return None
    findings = run.findings
    matches = query.select({index: findings.sentences[index] for index in findings.results}, run.notes)
    return matches & _fitting(pattern, tuple(findings.sentences)) if pattern else matches


@slow.shared(16)
def _fitting(pattern: str, sentences: tuple[Sentence, ...]) -> frozenset[int]:
    return frozenset(matching_trees(pattern, (sentence.tree for sentence in sentences), slow.give_way))

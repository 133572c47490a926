"""Finding failures: by group, by word or number, by length, tag or tree pattern."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from dtk_core.base.settings import Setting
from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.review.filters import Query, failure_rates
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.sampling import Sampling, tagged_among
from dtk_core.trees.patterns import matching_trees, pattern_remarks
from pages.shell.safe_text import as_sentence, errors_shown, literal
from pages.shell.state import PRIVATE, number_param, set_values, text_param
from pages.views.errors.addresses import GROUPING, GROUPINGS, VIEW
from pages.views.errors.review import Pile, chosen_pile, review
from pages.views.errors.review_state import PILE
from pages.views.errors.systems import SEED, SIZE, sampling
from pages.views.runs.opened import ON_SHOW, OpenRun, leave_if_closed
from pages.widgets import controls
from pages.work import slow

_PARSER_GROUPINGS = ("kind", "length", "arity", "tag")
_ALL, _SAMPLE = "All failures", "Random sample"
SEARCH = text_param(f"{PRIVATE}search", label="Find words or numbers")
PATTERN = text_param(
    f"{PRIVATE}pattern", label="Tree pattern",
    meaning="In tgrep's language, on the gold tree. `A < B`: A is the parent of B. `A << B`: an ancestor. "
    "`A $ B`: a sister. `A . B`: just before. `/^VB/`: a regular expression. `!<`: not.",
)  # fmt: skip
SHORTEST = number_param(f"{PRIVATE}shortest", Setting("at least", "at least", 0, 0, 400, "In words. 0 means no limit."))
LONGEST = number_param(f"{PRIVATE}longest", Setting("at most", "at most", 0, 0, 400, "In words. 0 means no limit."))
TAG = text_param(f"{PRIVATE}tag", label="With your error tag")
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
        failed = [index for index, result in findings.results.items() if not result.exact]
        exact = [index for index, result in findings.results.items() if result.exact]
        if run.share is not None and run.share.sentence is not None:
            review("failures", run, None, [Pile(_ALL, failed, exact)])
            return
        row, faults = st.container(horizontal=True, vertical_alignment="center", key="errors-filters"), st.container()
        sample = _sample(findings, sampling())
        is_sampling, matches = PILE.of("failures").get() == _SAMPLE and bool(sample), None
        progress = f"{len(tagged_among(sample, notes)):,} of {len(sample):,} tagged"
        if is_sampling:
            with row:
                _sample_controls(progress)
        else:
            with row:
                _filter_controls(sorted({tag for note in notes.values() for tag in note.all_tags}))
            with faults, errors_shown():
                matches = _matches(run)
        groupings = {name: title for name, title in GROUPINGS.items() if _can_group(findings, name)}
        by = GROUPING.get() if GROUPING.get() in groupings else "kind"
        piles = [Pile(_ALL, failed, exact if matches is not None or not failed else [])]
        piles += [Pile(each.name, each.failed, each.exact) for each in findings.groups(by, notes)]
        if matches is not None:
            chosen = chosen_pile("failures", piles)
            counted = chosen.failed if by in ("cause", "kind", "visible", "rule", "relation") else failed
            rates = failure_rates(matches, counted, findings.results)
            what = "fail" if counted is failed or chosen is piles[0] else "fail this way"
            row.markdown(f"**Matches that {what}: {rates[0]}.** The rest: {rates[1]}.", width="stretch")
            piles = [pile.among(matches) for pile in piles]
        else:
            piles.insert(1, Pile(_SAMPLE, sample, count=progress))
            if not is_sampling:
                row.caption("Click a group for its sentences, and go through them with ← and →.", width="stretch")
        review("failures", run, None, piles, groupings, by, [param.get() for param in (*_FILTERS, SIZE, SEED)])


def _can_group(findings: Findings, by: str) -> bool:
    return findings.has_arcs if by == "relation" else findings.setup is not None or by in _PARSER_GROUPINGS


@lru_cache(16)
def _sample(findings: Findings, how: Sampling) -> list[int]:
    return how.draw(findings)


def _sample_controls(progress: str) -> None:
    for title, param in (("Size", SIZE), ("Seed", SEED)):
        st.text(title, width="content")
        controls.number_box(param, width=130, label_visibility="collapsed")
    st.caption(
        f"**{progress}.** Give each an error tag. Figures then has each tag's share of all failures.", width="stretch"
    )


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
    if not pattern:
        return matches
    fitting, remarks = _fitting(pattern, tuple(findings.sentences))
    if remarks:
        st.caption(literal(as_sentence("; ".join(remarks))))
    return matches & fitting


@slow.shared(16)
def _fitting(pattern: str, sentences: tuple[Sentence, ...]) -> tuple[frozenset[int], list[str]]:
    trees = [sentence.tree for sentence in sentences]
    return frozenset(matching_trees(pattern, trees, slow.give_way)), pattern_remarks(pattern, trees)

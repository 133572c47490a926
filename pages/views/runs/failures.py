"""From a bar to its sentences, and from a sentence to its trees, its cause and its notes."""

from collections.abc import Sequence

import streamlit as st

from dtk_core.experiments.reconstruction.breakdown import Group, break_down, compare_runs
from dtk_core.experiments.reconstruction.plan import tree_from
from dtk_core.experiments.reconstruction.results import Evaluation, Note
from dtk_core.experiments.reconstruction.summary import MEASURES, Summary
from dtk_core.render.plots.reconstruction import group_bars
from pages.shell.safe_text import errors_shown, literal, show_table
from pages.shell.state import choice_param
from pages.views.runs.picking import pick, remember, remembered, widget_key
from pages.views.runs.settings import is_within_budget
from pages.views.runs.shelf import RunId, shelf
from pages.widgets import controls
from pages.widgets.diagnosis import diagnosis_panel
from pages.widgets.tree_view import is_dark, show_comparison, show_plot
from pages.work import slow

_GROUPINGS = {
    "cause": "Cause", "visible": "Visible error", "length": "Length", "arity": "Arity", "rule": "Rule",
    "tag": "Your tags",
}  # fmt: skip
GROUPING = choice_param(
    "errors_by", tuple(_GROUPINGS), "cause", "Failures by",
    "The cause is where the right tree was first lost, and the rule is the one lost there. The visible error is how "
    "the result differs. Arity is the number of children of a tree's widest node.",
)  # fmt: skip
_BARS, _PAGE, _WORDS_LISTED = 12, 100, 16


def show_failures(run_id: RunId, evaluation: Evaluation) -> None:
    run = run_id[1]
    bars, listing = st.columns(2, gap="large")
    with bars:
        by = controls.choice(GROUPING, _GROUPINGS)
        groups = slow.run(break_down, evaluation.plan.sentences, evaluation.runs[run], by, evaluation.notes)
        if not groups:
            hint = "Tag a sentence under its trees, and it is counted here." if by == "tag" else "Nothing failed."
            st.info(hint)
            return
        place = f"{run_id}-{by}"
        names = [group.name for group in groups]
        worst = max(groups, key=lambda group: len(group.failed)).name
        group = groups[names.index(remembered(f"group-{place}", names, worst))]
        _bars(groups, group, place)
    with listing:
        titles = {each.name: f"{each.name} ({len(each.failed)} failed)" for each in groups}
        pick(st.selectbox, "Sentences of", f"group-{place}", titles, worst)
        index = _sentence_list(evaluation, run, group.failed + group.exact, f"{place}-{group.name}")
    show_sentence(evaluation, run, index)


def show_changes(run_id: RunId, evaluation: Evaluation) -> None:
    titles = {other: title for other, title in shelf().run_titles().items() if other != run_id}
    if not titles:
        st.info("Change a setting and run again. This tab then shows what that fixed, and what it broke.")
        return
    number, other_run = pick(st.selectbox, "Compared with the run", f"other-{run_id}", titles)
    other = shelf().with_notes(shelf().evaluations[number])
    changes = compare_runs(other, other_run, evaluation, run_id[1])
    shared = changes.fixed + changes.broken + changes.still_failing + changes.still_exact
    if not shared:
        st.info("These two runs have no sentence in common.")
        return
    figures, listing = st.columns(2, gap="large")
    with figures:
        before = Summary(other.runs[other_run][index] for index, _ in shared)
        after = Summary(evaluation.runs[run_id[1]][index] for _, index in shared)
        rows = [(title, f"{before.rate(name):.1%}", f"{after.rate(name):.1%}") for name, title in MEASURES.items()]
        causes = dict.fromkeys([*before.causes, *after.causes])
        rows += [(cause.description, str(before.causes[cause]), str(after.causes[cause])) for cause in causes]
        show_table([f"On {len(shared):,} shared sentences", "That run", "This run"], rows)
        chance = "under 0.1%" if changes.chance < 0.001 else f"{changes.chance:.1%}"
        unshared = f" {changes.unshared:,} sentences are in only one of the runs." if changes.unshared else ""
        st.caption(f"Two equally good settings would differ this much {chance} of the time (McNemar's test).{unshared}")
    with listing:
        kinds = {"Fixed": changes.fixed, "Broke": changes.broken, "Still failing": changes.still_failing}
        counts = {name: f"{name}: {len(pairs):,}" for name, pairs in kinds.items()}
        place = f"changes-{run_id}-{number}-{other_run}"
        first = next((name for name in kinds if kinds[name]), None)
        kind = pick(st.segmented_control, "In this run", place, counts, first, required=True)
        if not kinds[kind]:
            st.caption("No such sentence.")
            return
        # A fixed sentence is shown as it failed before.
        failing, run, side = (other, other_run, 0) if kind == "Fixed" else (evaluation, run_id[1], 1)
        index = _sentence_list(failing, run, [pair[side] for pair in kinds[kind]], f"{place}-{kind}")
    show_sentence(failing, run, index, ", as it failed in that run" * (kind == "Fixed"))


def show_sentence(evaluation: Evaluation, run: int, index: int, aside: str = "") -> None:
    sentence, result = evaluation.plan.sentences[index], evaluation.runs[run][index]
    attempt = evaluation.plan.setups[run].attempt(sentence.tree, evaluation.plan.grammar)
    with st.container(border=True, key="errors-sentence"):
        place = f"({sentence.source}, line {sentence.line:,})" if sentence.source and sentence.line else ""
        st.markdown(f"**Sentence {index + 1:,}{aside}** {literal(place)}")
        # The trees and notes are drawn first, since the what-if runs above them take a while.
        cause = st.container()
        with errors_shown():
            found = attempt.expected if result.exact else tree_from(result.found) if result.found else None
            show_comparison(attempt.expected, found, "errors")
        _note_boxes(sentence.text)
        with cause, errors_shown():
            if result.diagnosis is None:
                st.markdown("It came back exactly.")
            elif not is_within_budget(evaluation.plan.setups[run]):
                st.markdown(f"**{result.diagnosis.cause.description}.** {literal(result.diagnosis.explanation)}")
                st.caption("This run's budget is above the app's limit, so it cannot be replayed here.")
            else:
                diagnosis_panel(attempt, "errors", "the run's grammar")


def _bars(groups: Sequence[Group], chosen: Group, place: str) -> None:
    shown, key = groups[: _BARS + 1 if len(groups) == _BARS + 1 else _BARS], f"bars-{widget_key(place + chosen.name)}"

    def follow_click() -> None:
        for point in st.session_state[key].selection.points[:1]:
            remember(f"group-{place}", shown[point["point_index"]].name)

    figure = group_bars(shown, shown.index(chosen) if chosen in shown else -1, is_dark())
    with st.container(key="errors-bars"):
        show_plot(figure, key, on_select=follow_click, selection_mode="points", config={"displayModeBar": False})
    more = f" The menu has {len(groups) - len(shown):,} more." if len(groups) > len(shown) else ""
    st.caption(f"Click a bar for its sentences.{more}")


def _sentence_list(evaluation: Evaluation, run: int, indexes: Sequence[int], place: str) -> int:
    if len(indexes) > _PAGE:
        pages = {at: f"{at + 1:,} to {min(at + _PAGE, len(indexes)):,}" for at in range(0, len(indexes), _PAGE)}
        start = pick(st.selectbox, "Part of the list", f"page-{place}", pages)
        indexes = indexes[start : start + _PAGE]

    def title(index: int) -> str:
        words = evaluation.plan.sentences[index].tree.words
        text = " ".join(words[:_WORDS_LISTED]) + " …" * (len(words) > _WORDS_LISTED)
        return literal(f"{index + 1}. {text}" + " (exact)" * evaluation.runs[run][index].exact)

    with st.container(height=210 if len(indexes) > 6 else "content", border=True, key="errors-list"):
        titles = {index: title(index) for index in indexes}
        return pick(st.radio, "Sentence", f"sentence-{place}", titles, label_visibility="collapsed")


def _note_boxes(tree_text: str) -> None:
    notes, key = shelf().notes, widget_key(f"{shelf().notes_opened} {tree_text}")
    tags_key, text_key = f"tags-{key}", f"note-{key}"

    def store() -> None:
        tags = dict.fromkeys(filter(None, map(str.strip, st.session_state[tags_key].split(","))))
        notes[tree_text] = Note(tuple(tags), st.session_state[text_key])
        if notes[tree_text] == Note():
            del notes[tree_text]

    note = notes.get(tree_text, Note())
    tags, text = st.columns([1, 2])
    tags.text_input(
        "Your tags", ", ".join(note.tags), key=tags_key, on_change=store, placeholder="Any words, with commas between"
    )
    text.text_area("Your note", note.text, key=text_key, on_change=store, height=68)

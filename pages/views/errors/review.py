"""One screen for going through sentences: their groups, their list, the two trees, and the tags and note."""

import json
from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import streamlit as st

from dtk_core.experiments.reconstruction.results import Note
from dtk_core.experiments.review.findings import Findings
from dtk_core.render.payloads.player import PLAYER_WORDS
from dtk_core.render.trees.case import case_figures, verdict_lines
from dtk_core.store.notes import NOTE_CHARACTERS, TAG_CHARACTERS
from pages.shell.assets import asset_text, component_style
from pages.views.errors.review_actions import (
    IS_WHOLE,
    LINE,
    PILE,
    SENTENCE,
    WORKED_ON,
    answer,
    follow_request,
    tags_by_key,
    take_actions,
)
from pages.views.runs.opened import OpenRun
from pages.work.stored_runs import is_within_budget

_ROWS, _BARS, _CHARACTERS_LISTED = 60, 40, 90
_AROUND = (0, 1, -1, 2)
"""The neighbours that are sent ahead, so that Next and Previous need not wait for the server."""


@dataclass(frozen=True)
class Pile:
    """Sentences by their index in a run."""

    name: str
    run: OpenRun
    failed: Sequence[int]
    exact: Sequence[int] = ()

    def among(self, indexes: Collection[int]) -> "Pile":
        failed, exact = ([index for index in side if index in indexes] for side in (self.failed, self.exact))
        return replace(self, failed=failed, exact=exact)


def chosen_pile(key: str, piles: Sequence[Pile]) -> Pile:
    return next((pile for pile in piles if pile.name == PILE.of(key).get()), piles[0])


def review(
    key: str, piles: Sequence[Pile], groupings: Mapping[str, str], grouping: str = "", query: object = None
) -> None:
    """`query` stands for the filters in use."""
    pile = chosen_pile(key, piles)
    run, order = pile.run, [*pile.failed, *pile.exact]
    findings, notes = run.findings, run.notes
    # Where the sentence on show is not in this pile, the next one that is.
    wanted = SENTENCE.get()
    index = wanted[1] if wanted[0] == run.key else 0
    view = (PILE.of(key).get(), grouping, query)
    if WORKED_ON.get() == [run.key, index, view] and index not in order:
        # A tag has taken it out of this pile. It stays until the visitor moves on, as their next key is meant for it.
        order.insert(bisect(pile.failed, index), index)
    at = order.index(index) if index in order else next((at for at, it in enumerate(pile.failed) if it > index), 0)
    first = max(0, min(at // (_ROWS // 2) * (_ROWS // 2) - _ROWS // 4, len(order) - _ROWS))
    near = [order[at + step] for step in _AROUND if 0 <= at + step < len(order)]
    data = {
        "run": run.key,
        "readOnly": run.share is not None,
        "groupings": groupings,
        "grouping": grouping,
        "piles": [[it.name, len(it.failed), len(it.exact)] for it in piles if it is pile or it.failed or it.exact][
            :_BARS
        ],
        "pile": pile.name,
        "total": len(order),
        "first": first,
        "rows": [_row(findings, each, notes.get(each, Note())) for each in order[first : first + _ROWS]],
        "at": at,
        "cases": {each: _case(run, each, pile.name) for each in near},
        "tags": [] if run.share else tags_by_key(),
        "isWhole": IS_WHOLE.get(),
        "limits": {"note": NOTE_CHARACTERS.most, "tag": TAG_CHARACTERS.most},
        **answer(),
    }
    component = st.components.v2.component(
        "dtk_review",
        html=asset_text("review/review.html"),
        css=component_style("figure/marks.css", "review/review.css"),
        js=asset_text(
            "review/outbox.js", "review/listing.js", "review/sentence.js", "review/notes.js", "review/review.js"
        ),
    )
    name = f"review-{key}"
    component(key=name, data=json.dumps(data), on_actions_change=lambda: take_actions(name, key, run, order, view))
    follow_request(run)


def _row(findings: Findings, index: int, note: Note) -> dict[str, object]:
    """With all that tagging needs, so that no key has to wait for the sentence's trees."""
    sentence = findings.sentences[index]
    return {
        "index": index,
        "wording": sentence.wording[:_CHARACTERS_LISTED],
        "isExact": findings.results[index].exact,
        "tree": sentence.text,
        "tags": note.tags,
        "note": note.text,
    }


def _case(run: OpenRun, index: int, pile: str) -> dict[str, Any]:
    sentence, result = run.findings.sentences[index], run.findings.results[index]
    *chosen, line = LINE.get()
    can_replay = bool(result.diagnosis and run.setup and is_within_budget(run.setup))
    return {
        **_drawn(run.findings, index, line if chosen == [run.key, index] else pile, IS_WHOLE.get()),
        "wording": sentence.wording,
        "place": f"{sentence.source}, line {sentence.line:,}" if sentence.source and sentence.line else "",
        "hasCause": result.diagnosis is not None,
        "canReplay": can_replay,
        "hasChart": can_replay and sentence.width <= PLAYER_WORDS.most,
        "isWordless": run.setup is not None and not run.setup.record.needs_words,
    }


@lru_cache(64)
def _drawn(findings: Findings, index: int, line: int | str, is_whole: bool) -> Mapping[str, Any]:
    """Around one line of the verdict, given by its place or its heading."""
    case = findings.case(index)
    lines = verdict_lines(findings.results[index], case)
    at = next((at for at, each in enumerate(lines) if line in (at, each.heading)), 0)
    figures, legend = case_figures(case, findings.sides, None if is_whole else lines[at].stretch)
    part = ", close up" * bool(lines[at].stretch and not is_whole and not case.word_changes)
    trees = [(side + part, it.svg, it.width, it.height) for side, it in zip(findings.sides, figures, strict=False)]
    return {"trees": trees, "legend": legend, "lines": lines, "line": at}

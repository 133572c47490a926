"""One screen for going through sentences: their groups, their list, their trees, and the error tags and notes."""

import json
from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

import streamlit as st

from dtk_core.experiments.reconstruction.plan import Sentence
from dtk_core.experiments.review.findings import Findings
from dtk_core.experiments.review.notes import Note, tree_key
from dtk_core.experiments.systems.comparison import SystemComparison
from dtk_core.render.payloads.player import PLAYER_WORDS
from dtk_core.render.trees.case import Line, MarkedTrees, SentenceView
from dtk_core.store.notes import NOTE_CHARACTERS, TAG_CHARACTERS
from pages.shell.assets import asset_text, component_style
from pages.views.errors.review_actions import answer, follow_request, tags_by_key, take_actions
from pages.views.errors.review_state import IS_WHOLE, LINE, PILE, WORKED_ON, sentence_on_show
from pages.views.runs.opened import OpenRun
from pages.work.stored_runs import is_within_budget

_ROWS, _BARS, _CHARACTERS_LISTED = 60, 40, 90
_AROUND = (0, 1, -1, 2)
"""The neighbours that are sent ahead, so that Next and Previous need not wait for the server."""


@dataclass(frozen=True)
class Pile:
    """Sentences by their index in a run."""

    name: str
    failed: Sequence[int]
    exact: Sequence[int] = ()
    remark: str = ""
    """Shown after the name."""
    count: str = ""
    """Shown in place of the number of sentences."""

    def among(self, indexes: Collection[int]) -> "Pile":
        failed, exact = ([index for index in side if index in indexes] for side in (self.failed, self.exact))
        return replace(self, failed=failed, exact=exact)


def chosen_pile(key: str, piles: Sequence[Pile]) -> Pile:
    usual = next((pile for pile in piles if pile.failed or pile.exact), piles[0])
    return next((pile for pile in piles if pile.name == PILE.of(key).get()), usual)


def review(
    key: str,
    run: OpenRun,
    comparison: SystemComparison | None,
    piles: Sequence[Pile],
    groupings: Mapping[str, str] | None = None,
    grouping: str = "",
    query: object = None,
) -> None:
    """Of the run alone, or of a comparison in which it comes last. `query` stands for the filters in use."""
    pile, notes = chosen_pile(key, piles), run.all_notes
    systems, labels = (comparison.systems, comparison.labels) if comparison else ((run.findings,), ())
    order, index = [*pile.failed, *pile.exact], sentence_on_show(run, key)
    view = (PILE.of(key).get(), grouping, query)
    if index is not None and WORKED_ON.get() == [run.key, index, view] and index not in order:
        # A tag has taken it out of this pile. It stays until the visitor moves on, as their next key is meant for it.
        order.insert(bisect(pile.failed, index), index)
    at = order.index(index) if index in order else _place_after(index, pile.failed)
    first = max(0, min(at // (_ROWS // 2) * (_ROWS // 2) - _ROWS // 4, len(order) - _ROWS))
    near = [order[at + step] for step in _AROUND if 0 <= at + step < len(order)]
    gaps = comparison.changes.gaps if comparison else {}

    def drawn(index: int) -> tuple[MarkedTrees, dict[str, Any]]:
        *chosen, line = LINE.get()
        return _drawn(systems, labels, index, line if chosen == [run.key, index, key] else pile.name, IS_WHOLE.get())

    shown = [it for it in piles if it is pile or it.failed or it.exact or (comparison and not it.remark)]
    data = {
        "run": run.key,
        "readOnly": run.share is not None,
        "groupings": groupings or {},
        "grouping": grouping,
        "piles": [[it.name, len(it.failed), len(it.exact), it.remark, it.count] for it in shown[:_BARS]],
        "pile": pile.name,
        "total": len(order),
        "first": first,
        "rows": [_row(systems, each, notes, gaps.get(each)) for each in order[first : first + _ROWS]],
        "at": at,
        "cases": {each: drawn(each)[1] | _facts(run, each, bool(comparison)) for each in near},
        "systems": list(zip(labels, comparison.titles, strict=True)) if comparison else [],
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
    follow_request(run, lambda index: drawn(index)[0])


def _place_after(index: int | None, failed: Sequence[int]) -> int:
    """Where the sentence on show is not in a pile, the next one that is. A ranked pile starts at its top."""
    return bisect(failed, index) % len(failed) if index is not None and failed and failed == sorted(failed) else 0


def _row(systems: Sequence[Findings], index: int, notes: Mapping[str, Note], gap: float | None) -> dict[str, object]:
    """With all that tagging needs, so that no key has to wait for the sentence's trees."""
    sentence, found = systems[0].sentences[index], [system.found_text(index) for system in systems]
    note = notes.get(sentence.text, Note()).about(*found)
    return {
        "index": index,
        "wording": sentence.wording[:_CHARACTERS_LISTED],
        "isExact": all(system.results[index].exact for system in systems),
        "gap": f"{100 * gap:+.0f}".replace("-", "−") if gap else "",
        "tree": sentence.text,
        "found": list(map(tree_key, found)),
        "notes": [{"tree": "", "error": "", "tags": note.tags, "text": note.text}, *map(asdict, note.on_trees)],
    }


def _facts(run: OpenRun, index: int, is_compared: bool) -> dict[str, Any]:
    sentence, result = run.findings.sentences[index], run.findings.results[index]
    can_replay = bool(result.diagnosis and run.setup and is_within_budget(run.setup)) and not is_compared
    return {
        "wording": sentence.wording,
        "place": f"{sentence.source}, line {sentence.line:,}" if sentence.source and sentence.line else "",
        "cosines": "" if is_compared else _cosines(sentence),
        "canReplay": can_replay,
        "hasChart": can_replay and sentence.width <= PLAYER_WORDS.most,
        "isWordless": run.setup is not None and not run.setup.record.needs_words,
    }


def _cosines(sentence: Sentence) -> str:
    """Of a run on a model's vectors."""
    named = (("Cosine to the gold vector", sentence.cosine), ("the mean vector's is", sentence.mean_cosine))
    return "; ".join(f"{title} {cosine:.2f}" for title, cosine in named if cosine is not None)


@lru_cache(64)
def _drawn(
    systems: tuple[Findings, ...], labels: tuple[str, ...], index: int, line: int | str, is_whole: bool
) -> tuple[MarkedTrees, dict[str, Any]]:
    """Around one line of the verdict, given by its place or its heading."""
    view = SentenceView(systems, index, labels)
    at = view.place_of(line)
    marked = view.marked(None if is_whole else view.lines[at])
    figures = [(panel.side, panel.figure) for panel in marked.panels]
    return marked, {
        "trees": [(side, figure.svg, figure.width, figure.height) for side, figure in figures],
        "legend": marked.legend,
        "lines": [_line(view, each) for each in view.lines],
        "line": at,
        "canCloseUp": view.can_close_up(view.lines[at]),
    }


def _line(view: SentenceView, line: Line) -> dict[str, object]:
    return {"heading": view.heading(line)} | {it: getattr(line, it) for it in ("text", "stretch", "error", "system")}
